#include "common/postgres/private_server.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <filesystem>
#include <fstream>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "common/base/clock.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/postgres/connection.h"
#include "common/postgres/installation.h"
#include "common/process/ports.h"

namespace lairkeep::postgres {
namespace {

// Long enough for crash recovery on a slow disk.
constexpr absl::Duration kStartTimeout = absl::Minutes(2);
constexpr absl::Duration kStartPoll = absl::Milliseconds(20);

Descriptor OpenFolder(const std::string& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

// Under root the server's user may be unable to pass through the folder's parents, such as /root. It reaches
// the folder through a descriptor that it inherits instead.
std::string PathThrough(const Descriptor& folder) { return absl::StrCat("/proc/self/fd/", folder.get()); }

// PostgreSQL's programs inherit the descriptor and its lock, so holding it proves that earlier ones are
// wholly gone.
absl::StatusOr<Descriptor> OpenOnceUnused(const std::string& path) {
  Descriptor folder = OpenFolder(path);
  if (!folder.valid()) return SystemError("cannot open " + path);
  const absl::Time deadline = SteadyNow() + kStartTimeout;
  while (flock(folder.get(), LOCK_EX | LOCK_NB) != 0) {
    if (SteadyNow() > deadline)
      return absl::FailedPreconditionError("an earlier PostgreSQL is still using " + path);
    absl::SleepFor(kStartPoll);
  }
  return folder;
}

// The initdb of a start that was killed goes on writing there for a while.
absl::Status RemoveDraft(const std::string& draft) {
  if (access(draft.c_str(), F_OK) != 0) return absl::OkStatus();
  LK_RETURN_IF_ERROR(OpenOnceUnused(draft).status());
  std::error_code error;
  std::filesystem::remove_all(draft, error);
  if (!error) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat("cannot remove ", draft, ": ", error.message()));
}

// Lets the server's user have a cluster, also one that another user made before.
absl::Status HandOver(const std::string& cluster) {
  const std::optional<Account> account = ServerAccount();
  struct stat info{};
  if (!account || (stat(cluster.c_str(), &info) == 0 && info.st_uid == account->user))
    return absl::OkStatus();
  std::error_code ignored;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(cluster, ignored)) {
    if (lchown(entry.path().c_str(), account->user, account->group) != 0)
      return SystemError("cannot use " + cluster);
  }
  return chown(cluster.c_str(), account->user, account->group) == 0 ? absl::OkStatus()
                                                                    : SystemError("cannot use " + cluster);
}

}  // namespace

absl::StatusOr<std::unique_ptr<PrivateServer>> PrivateServer::Start(
    const std::string& folder, const std::vector<std::string>& settings) {
  std::unique_ptr<PrivateServer> server(new PrivateServer(folder));
  LK_RETURN_IF_ERROR(server->LockFolder());
  LK_RETURN_IF_ERROR(server->LoadPassword());
  if (access((folder + "/postgres").c_str(), F_OK) != 0) LK_RETURN_IF_ERROR(server->CreateCluster());
  LK_RETURN_IF_ERROR(server->OpenCluster());
  LK_RETURN_IF_ERROR(server->Launch(settings));
  LK_RETURN_IF_ERROR(WriteFile(folder + "/database-url", server->Url() + "\n", 0600));
  return server;
}

std::string PrivateServer::Url(const std::string& database) const {
  return absl::StrCat("postgresql://lairkeep:", password_, "@127.0.0.1:", port_, "/", database);
}

absl::Status PrivateServer::LockFolder() {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error)
    return absl::FailedPreconditionError(absl::StrCat("cannot create ", folder_, ": ", error.message()));
  folder_lock_ = OpenFolder(folder_);
  if (!folder_lock_.valid()) return SystemError("cannot open " + folder_);
  // A process that was killed a moment ago may not be gone yet.
  for (int attempt = 0; attempt < 50; ++attempt) {
    if (flock(folder_lock_.get(), LOCK_EX | LOCK_NB) == 0) return absl::OkStatus();
    absl::SleepFor(kStartPoll);
  }
  return absl::FailedPreconditionError(
      folder_ + " is in use by another `lairkeep up`; stop it or pass another --data-dir");
}

absl::Status PrivateServer::LoadPassword() {
  const std::string path = folder_ + "/password";
  if (access(path.c_str(), F_OK) != 0 && access((folder_ + "/postgres").c_str(), F_OK) != 0) {
    LK_RETURN_IF_ERROR(WriteFile(path, RandomId(), 0600));
  }
  LK_ASSIGN_OR_RETURN(password_, ReadFile(path, 1024));
  return absl::OkStatus();
}

ChildOptions PrivateServer::Command(std::vector<std::string> command, const Descriptor& cluster) const {
  return {.command = std::move(command),
          .output_path = folder_ + "/postgres.log",
          .account = ServerAccount(),
          .inherited_descriptor = cluster.get(),
          .stop_signal = SIGINT};
}

// The cluster gets its name only when whole, so an interrupted first start leaves nothing in the way.
absl::Status PrivateServer::CreateCluster() {
  LK_ASSIGN_OR_RETURN(const std::string programs, FindPrograms());
  const std::string draft = folder_ + "/postgres.new";
  LK_RETURN_IF_ERROR(RemoveDraft(draft));
  if (mkdir(draft.c_str(), 0700) != 0) return SystemError("cannot create " + draft);
  LK_RETURN_IF_ERROR(WriteFile(draft + "/password", password_, 0600));
  LK_RETURN_IF_ERROR(HandOver(draft));
  LK_ASSIGN_OR_RETURN(const Descriptor handle, OpenOnceUnused(draft));
  const std::string path = PathThrough(handle);
  LK_ASSIGN_OR_RETURN(const auto initdb,
                      Child::Start(Command({programs + "/initdb", "--pgdata=" + path + "/data",
                                            "--username=lairkeep", "--pwfile=" + path + "/password",
                                            "--auth=scram-sha-256", "--encoding=UTF8", "--locale=C"},
                                           handle)));
  if (initdb->Wait(kStartTimeout) != 0) return Failure("initdb failed");
  if (rename((draft + "/data").c_str(), (folder_ + "/postgres").c_str()) != 0 ||
      fsync(folder_lock_.get()) != 0) {
    return SystemError("cannot create " + folder_ + "/postgres");
  }
  std::error_code ignored;
  std::filesystem::remove_all(draft, ignored);
  return absl::OkStatus();
}

absl::Status PrivateServer::OpenCluster() {
  const std::string path = folder_ + "/postgres";
  LK_ASSIGN_OR_RETURN(cluster_, OpenOnceUnused(path));
  return HandOver(path);
}

absl::Status PrivateServer::Launch(const std::vector<std::string>& settings) {
  LK_ASSIGN_OR_RETURN(const std::string version_text, ReadFile(folder_ + "/postgres/PG_VERSION", 16));
  int version = 0;
  if (!absl::SimpleAtoi(version_text, &version))
    return absl::DataLossError(folder_ + "/postgres/PG_VERSION is damaged");
  LK_ASSIGN_OR_RETURN(const std::string programs, FindPrograms(version));
  LK_ASSIGN_OR_RETURN(const ListenAddress address, ProbeListenAddress("127.0.0.1:0"));
  port_ = address.port;
  std::vector<std::string> command = {programs + "/postgres",         "-D",
                                      PathThrough(cluster_),          absl::StrCat("--port=", port_),
                                      "--listen_addresses=127.0.0.1", "--unix_socket_directories="};
  for (const std::string& setting : settings) command.push_back("--" + setting);
  LK_ASSIGN_OR_RETURN(const Database database, Database::Parse(Url()));

  // A server that was killed still blocks its successor until its own parent has reaped it: try a few times.
  const absl::Time deadline = SteadyNow() + kStartTimeout;
  for (int attempt = 0; attempt < 10; ++attempt) {
    LK_ASSIGN_OR_RETURN(process_, Child::Start(Command(command, cluster_)));
    while (!process_->Wait(kStartPoll)) {
      absl::Status status = Connection(database).Script("SELECT 1").status();
      if (status.ok()) return status;
      if (absl::StrContains(status.message(), "authentication"))
        return Failure("PostgreSQL refused the password file");
      if (SteadyNow() > deadline) return Failure("PostgreSQL did not start in time");
    }
    absl::SleepFor(absl::Milliseconds(300));
  }
  return Failure("PostgreSQL did not start");
}

absl::Status PrivateServer::Failure(const std::string& what) const {
  const std::string path = folder_ + "/postgres.log";
  std::ifstream log(path);
  std::string cause;
  for (std::string line; std::getline(log, line);) {
    if (absl::StrContains(line, "FATAL") || absl::StrContains(line, "error:")) cause = line;
  }
  return absl::FailedPreconditionError(absl::StrCat(what, ": ", cause, " (see ", path, ")"));
}

}  // namespace lairkeep::postgres
