#include "tests/faults/rig/postgres_pair.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>

#include "common/postgres/connection.h"
#include "common/postgres/installation.h"
#include "common/postgres/private_server.h"
#include "tests/faults/rig/patience.h"
#include "tests/support/program.h"

namespace lairkeep::faults {

using test::Must;

// One data folder, and the server that runs on it.
struct PostgresPair::Node {
  explicit Node(std::string data_path)
      : path(std::move(data_path)), folder(open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {}
  ~Node() {
    server.reset();
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  // Under root the server's user may not pass through the folder's parents, so it inherits a descriptor.
  std::string inherited_path() const { return absl::StrCat("/proc/self/fd/", folder.get()); }

  const std::string path;
  const Descriptor folder;
  int port = 0;
  std::unique_ptr<Child> server;
};

PostgresPair::PostgresPair() {
  // Only for the cluster that it makes and leaves behind.
  Must(postgres::PrivateServer::Start(folder_.path()));
  password_ = Must(ReadFile(folder_ / "password", 1024));
  primary_ = std::make_unique<Node>(folder_ / "postgres");
  Launch(*primary_);
  RestoreStandby();
}

PostgresPair::~PostgresPair() = default;

int PostgresPair::port() const { return primary_->port; }

std::string PostgresPair::Url(int port) const {
  return absl::StrCat("postgresql://lairkeep:", password_, "@127.0.0.1:", port, "/postgres");
}

bool PostgresPair::Holds(int port, const std::string& condition) const {
  const auto database = Must(postgres::Database::Parse(Url(port) + "?target_session_attrs=any"));
  const auto rows = postgres::Connection(database).Script("SELECT " + condition);
  if (absl::IsInternal(rows.status())) Must(rows.status());
  if (rows.ok() && !rows->empty() && (*rows)[0].Bool(0)) return true;
  absl::SleepFor(absl::Milliseconds(30));  // Each look costs the server a process.
  return false;
}

void PostgresPair::Await(const std::string& condition) const {
  AwaitThat("the database says " + condition, [&] { return Holds(port(), condition); });
}

void PostgresPair::CancelWaitingCommits() const {
  Await("count(pg_cancel_backend(pid)) > 0 FROM pg_stat_activity WHERE wait_event = 'SyncRep'");
}

ChildOptions PostgresPair::Command(const Node& node, std::vector<std::string> command) const {
  command[0] = absl::StrCat(Must(postgres::FindPrograms()), "/", command[0]);
  return {.command = std::move(command),
          .output_path = folder_ / "postgres.log",
          .environment = {"PGPASSWORD=" + password_},
          .account = postgres::ServerAccount(),
          .inherited_descriptor = node.folder.get(),
          .stop_signal = SIGQUIT};
}

// Both roles have the same settings, so that a promoted standby is as durable as its primary was.
void PostgresPair::Launch(Node& node) {
  node.server.reset();
  AwaitThat("PostgreSQL starts", [&] {
    // It ends at once if something else took the port first.
    if (node.server == nullptr || node.server->Wait(absl::ZeroDuration())) {
      node.port = test::FreePort();
      node.server = Must(Child::Start(Command(
          node,
          {"postgres", "-D", node.inherited_path(), absl::StrCat("--port=", node.port),
           "--listen_addresses=127.0.0.1", "--unix_socket_directories=", "--max_connections=200",
           "--synchronous_standby_names=*", "--max_wal_size=128MB", "--wal_keep_size=256MB",
           "--wal_retrieve_retry_interval=100ms",
           absl::StrCat("--primary_conninfo=host=127.0.0.1 user=lairkeep port=", replication_.port())})));
    }
    return Holds(node.port, "true");
  });
}

std::unique_ptr<PostgresPair::Node> PostgresPair::CopyPrimary() {
  const std::string path = folder_ / absl::StrCat("copy-", ++copies_);
  const std::optional<Account> account = postgres::ServerAccount();
  if (mkdir(path.c_str(), 0700) != 0 ||
      (account && chown(path.c_str(), account->user, account->group) != 0)) {
    Must(SystemError("cannot create " + path));
  }
  auto node = std::make_unique<Node>(path);
  // Streaming the log during the copy would make the copier count as the synchronous standby.
  const auto copier = Must(Child::Start(
      Command(*node, {"pg_basebackup", "--pgdata=" + node->inherited_path(), "--host=127.0.0.1",
                      absl::StrCat("--port=", port()), "--username=lairkeep", "--checkpoint=fast",
                      "--wal-method=fetch", "--no-sync", "--no-manifest"})));
  if (copier->Wait(kPatience) != 0) {
    const std::string log = Must(ReadFile(folder_ / "postgres.log", 256 << 20));
    throw std::runtime_error("pg_basebackup failed:\n" +
                             log.substr(log.size() - std::min<size_t>(log.size(), 2000)));
  }
  Must(WriteFile(path + "/standby.signal", ""));
  return node;
}

void PostgresPair::RestoreStandby() {
  replication_.Retarget(port());
  replication_.Set(test::Proxy::Mode::kPass);
  if (standby_ == nullptr) {
    standby_ = CopyPrimary();
    Launch(*standby_);
  }
  Await("sync_state = 'sync' AND state = 'streaming' FROM pg_stat_replication");
}

void PostgresPair::Crash() {
  primary_->server.reset();
  replication_.Retarget(0);
  replication_.CutAll();
}

void PostgresPair::Restart() { Launch(*primary_); }

void PostgresPair::Promote() {
  primary_ = std::move(standby_);
  // The postmaster promotes when it is signalled and finds this file, which is all that pg_ctl does.
  Must(WriteFile(primary_->path + "/promote", ""));
  primary_->server->Signal(SIGUSR1);
  Await("NOT pg_is_in_recovery()");
}

}  // namespace lairkeep::faults
