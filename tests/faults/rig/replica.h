#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tests/support/program.h"
#include "tests/support/proxy.h"

namespace lairkeep::faults {

// One service process, with a proxy on either side. Its address outlasts its restarts. One thread, which must
// outlive the process. Failures throw.
class Replica {
 public:
  explicit Replica(std::string name) : name_(std::move(name)) {}

  const std::string& name() const { return name_; }
  std::string address() const { return callers_.address(); }
  // That of its present process, which no fault of `callers()` affects.
  std::string direct_address() const { return "127.0.0.1:" + std::to_string(port_); }

  // Clients and other services come in by this.
  test::Proxy& callers() { return callers_; }
  test::Proxy& database() { return database_; }

  // Both return once it listens.
  void Start(std::vector<std::string> command);
  void Restart();

  void Signal(int signal) { program_->process().Signal(signal); }
  void Kill();
  // After SIGTERM. Throws unless it exits with 0.
  void AwaitCleanExit();
  // Throws if it has ended by itself.
  void CheckRunning();

  // What all of its processes have printed.
  std::string Log() const { return earlier_log_ + (program_ == nullptr ? "" : program_->Output()); }

 private:
  int Reap();

  const std::string name_;
  test::Proxy callers_{0};
  test::Proxy database_{0};
  int port_ = 0;
  std::vector<std::string> command_;
  std::unique_ptr<test::Program> program_;
  std::string earlier_log_;
};

}  // namespace lairkeep::faults
