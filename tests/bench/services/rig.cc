#include "tests/bench/services/rig.h"

#include <fcntl.h>

#include <filesystem>
#include <fstream>
#include <iostream>

#include "absl/time/clock.h"
#include "combat/host/bosses.h"
#include "common/base/files.h"
#include "common/postgres/migrations.h"
#include "inventory/rpc/service.h"
#include "tests/bench/services/past.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"

namespace lairkeep::bench {

using test::Must;

namespace {

std::string DatabaseName(int bags) { return absl::StrCat("bags_", bags); }

}  // namespace

Replica::Replica(std::vector<std::string> command, const std::string& database_url)
    : program_(std::move(command), {"LAIRKEEP_DATABASE_URL=" + database_url}) {
  const std::string line = program_.AwaitLine("ready: ");
  endpoint_.address = line.substr(line.rfind(' ') + 1);
}

std::string Replica::http_address() {
  const std::string line = program_.AwaitLine("HTTP and WebSocket on ");
  return line.substr(line.rfind(' ') + 1);
}

double StatusKiB(test::Program& program, const std::string& field) {
  std::ifstream status(absl::StrCat("/proc/", program.process().pid(), "/status"));
  double kib = 0;
  for (std::string word; status >> word;) {
    if (word == field && status >> kib) return kib;
  }
  throw std::runtime_error("the program has gone:\n" + program.Output());
}

Rig::Rig(std::string folder) : folder_(std::move(folder)) { Start(); }

// Durability is PostgreSQL's default: fsync, synchronous commit and full page writes are on.
void Rig::Start() {
  server_ = Must(postgres::PrivateServer::Start(folder_, {"shared_buffers=2GB", "max_wal_size=8GB"}));
}

void Rig::RestartCold() {
  Checkpoint();
  server_.reset();
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_ + "/postgres/base")) {
    const Descriptor file(open(entry.path().c_str(), O_RDONLY | O_CLOEXEC));
    if (posix_fadvise(file.get(), 0, 0, POSIX_FADV_DONTNEED) != 0)
      throw std::runtime_error("cannot drop " + entry.path().string() + " from memory");
  }
  Start();
}

void Rig::Prewarm(const std::string& url) {
  test::Sql(Must(postgres::Database::Parse(url)), R"sql(
    CREATE EXTENSION IF NOT EXISTS pg_prewarm;
    SELECT pg_prewarm('inventory.' || name)
    FROM unnest(ARRAY['history_pkey', 'outcomes_pkey', 'inventories_pkey', 'inventories']) name)sql");
}

std::string Rig::DatabaseWith(int bags) {
  const std::string name = DatabaseName(bags);
  postgres::Connection admin(Must(postgres::Database::Parse(server_->Url())), postgres::kPatient);
  if (Must(admin.Script("SELECT FROM pg_database WHERE datname = '" + name + "'")).empty()) {
    std::cerr << "Filling a database with " << bags << " bags and their history\n";
    // It gets its name only when whole.
    Must(admin.Script("DROP DATABASE IF EXISTS draft"));
    Must(admin.Script("CREATE DATABASE draft"));
    const postgres::Database database = Must(postgres::Database::Parse(server_->Url("draft")));
    for (const char* schema : {"inventory", "combat"}) Must(postgres::Migrate(database, schema));
    Must(inventory::AddDefaultContent(database));
    Must(combat::InstallDefaultBosses(database));
    WritePast(database, kRealm, bags, absl::Now() - absl::Hours(1));
    Must(admin.Script("ALTER DATABASE draft RENAME TO " + name));
    Checkpoint();
  }
  return server_->Url(name);
}

void Rig::DropDatabaseWith(int bags) {
  test::Sql(Must(postgres::Database::Parse(server_->Url())), "DROP DATABASE IF EXISTS " + DatabaseName(bags));
}

std::string Rig::EmptyDatabase(const std::string& name, const std::string& program) {
  postgres::Connection admin(Must(postgres::Database::Parse(server_->Url())), postgres::kPatient);
  for (const char* verb : {"DROP DATABASE IF EXISTS ", "CREATE DATABASE "}) Must(admin.Script(verb + name));
  const test::Finished migrated =
      test::RunProgram({program, "migrate", "--default-content", "--database-url", server_->Url(name)});
  if (migrated.exit_code != 0) throw std::runtime_error(migrated.output);
  return server_->Url(name);
}

void Rig::Checkpoint() { test::Sql(Must(postgres::Database::Parse(server_->Url())), "CHECKPOINT"); }

Replica Rig::Serve(const std::string& service, const std::string& url, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {"lairkeep", "serve", service, "--listen=127.0.0.1:0"});
  return {std::move(flags), url};
}

Replica Rig::ServeBaseline(const std::string& url) {
  return {{std::filesystem::read_symlink("/proc/self/exe"), "--serve-baseline"}, url};
}

}  // namespace lairkeep::bench
