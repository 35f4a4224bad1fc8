#include "tests/support/operator.h"

#include <stdexcept>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "common/postgres/installation.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"
#include "tests/support/program.h"

namespace lairkeep::test {
namespace {

void Reconfigure(const postgres::Database& superuser, const std::string& change) {
  const std::string loaded = Sql(superuser, "SELECT pg_conf_load_time()");
  Sql(superuser, "ALTER SYSTEM " + change);
  Sql(superuser, "SELECT pg_reload_conf()");
  if (!Eventually([&] { return Sql(superuser, "SELECT pg_conf_load_time()") != loaded; }))
    throw std::runtime_error("the server did not take: " + change);
}

Finished RunPostgresProgram(std::vector<std::string> command) {
  command[0] = absl::StrCat(Must(postgres::FindPrograms()), "/", command[0]);
  return RunProgram(std::move(command));
}

}  // namespace

ServerSetting::ServerSetting(const postgres::Database& database, std::string name, const std::string& value)
    : superuser_(Must(postgres::Database::Parse(AsSuperuser(database).connection_string() +
                                                " target_session_attrs=any"))),
      name_(std::move(name)) {
  Reconfigure(superuser_, absl::StrCat("SET ", name_, " = '", value, "'"));
}

// NOLINTNEXTLINE(bugprone-exception-escape): later tests could not be trusted with the setting left on.
ServerSetting::~ServerSetting() { Reconfigure(superuser_, "RESET " + name_); }

Backup::Backup(postgres::Database database, const std::string& schemas) : database_(std::move(database)) {
  NeedDirectConnection(database_, "a dump is not restored in place");
  const Finished dump =
      RunPostgresProgram({"pg_dump", "--dbname=" + database_.connection_string(), "--format=custom",
                          "--schema=" + schemas, "--file=" + folder_ / "dump"});
  if (dump.exit_code != 0) throw std::runtime_error(dump.output);
}

void Backup::Restore() const {
  Finished restore;
  // It takes its locks in another order than running services do.
  const bool ended = Eventually([&] {
    restore = RunPostgresProgram({"pg_restore", "--dbname=" + database_.connection_string(), "--clean",
                                  "--single-transaction", folder_ / "dump"});
    return !absl::StrContains(restore.output, "deadlock");
  });
  if (!ended || restore.exit_code != 0) throw std::runtime_error(restore.output);
}

// Functions that come before the system's in the search path hide them.
DatabaseClock::DatabaseClock(postgres::Database database) : database_(std::move(database)) {
  Sql(database_, "CREATE SCHEMA clock; CREATE TABLE clock.shift AS SELECT interval '0' AS by");
  for (const char* name : {"now", "statement_timestamp", "clock_timestamp"}) {
    Sql(database_,
        absl::StrCat("CREATE FUNCTION clock.", name, "() RETURNS timestamptz STABLE RETURN pg_catalog.", name,
                     "() + (SELECT by FROM clock.shift)"));
  }
  Sql(database_, "ALTER DATABASE " + SettingOf(database_, "dbname") + " SET search_path = clock, pg_catalog");
}

void DatabaseClock::Shift(absl::Duration offset) const {
  Sql(database_, absl::StrCat("UPDATE clock.shift SET by = '", absl::ToInt64Seconds(offset), " seconds'"));
}

}  // namespace lairkeep::test
