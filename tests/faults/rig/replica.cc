#include "tests/faults/rig/replica.h"

#include <csignal>

#include "absl/strings/match.h"
#include "tests/faults/rig/patience.h"

namespace lairkeep::faults {

void Replica::Start(std::vector<std::string> command) {
  command_ = std::move(command);
  command_.insert(command_.end(), {"--listen", "127.0.0.1:0"});
  Restart();
}

void Replica::Restart() {
  AwaitThat(name_ + " starts", [&] {
    if (program_ == nullptr) program_ = std::make_unique<test::Program>(command_);
    if (!program_->process().Wait(absl::ZeroDuration()))
      return absl::StrContains(program_->Output(), "ready: ");
    // On a starved machine its first connection can time out. Any other end is a failure.
    if (!absl::StrContains(program_->Output(), "DATABASE_UNAVAILABLE"))
      throw std::runtime_error(name_ + " did not start: " + program_->Output());
    Reap();
    return false;
  });
  const std::string ready = program_->AwaitLine("ready: ");
  port_ = std::stoi(ready.substr(ready.rfind(':') + 1));
  callers_.Retarget(port_);
}

int Replica::Reap() {
  const int exit_code = program_->AwaitExit();
  callers_.Retarget(0);  // Its port is anyone's now.
  earlier_log_ += std::exchange(program_, nullptr)->Output();
  return exit_code;
}

void Replica::Kill() {
  CheckRunning();
  Signal(SIGKILL);
  Reap();
}

void Replica::AwaitCleanExit() {
  if (const int exit_code = Reap(); exit_code != 0)
    throw std::runtime_error(absl::StrCat(name_, " exited with ", exit_code, " after SIGTERM"));
}

void Replica::CheckRunning() {
  if (program_->process().Wait(absl::ZeroDuration()))
    throw std::runtime_error(absl::StrCat(name_, " ended by itself, with ", Reap()));
}

}  // namespace lairkeep::faults
