// A real PostgreSQL for tests, as a role that is no superuser. A test program starts one when first asked,
// and removes it on exit.
//
// If LAIRKEEP_TEST_DATABASE_URL is set, the tests use that database instead, one program at a time.
#pragma once

#include <string>

#include "common/postgres/connection.h"

namespace lairkeep::test {

// Somebody's database, in which the tests make and drop the schemas `inventory` and `combat`.
class BorrowedDatabase {
 public:
  // Throws if it has either schema already, since the tests did not make that one.
  explicit BorrowedDatabase(const std::string& url);
  BorrowedDatabase(const BorrowedDatabase&) = delete;
  // Leaves it as it was found.
  ~BorrowedDatabase();

  absl::Status DropSchemas() const;

 private:
  const postgres::Database database_;
};

// The URL of a database with neither schema. It may be the last call's, wiped. Call it from the test's own
// thread.
std::string NewDatabaseUrl();

// The same, with this service's schema.
postgres::Database NewDatabase(const std::string& schema);

// A database that is really new, on the program's own server whatever the environment says.
std::string NewOwnDatabaseUrl();

// Runs SQL that must succeed, and gives the first column of the first row, or "" if there is none.
std::string Sql(const postgres::Database& database, const std::string& sql);

// The port that NewDatabaseUrl()'s server listens on.
int DatabasePort();

// One setting of a connection, such as "port", or "" if it has none.
std::string SettingOf(const postgres::Database& database, const std::string& name);

// Each of these skips the rest of the test if the database is one that it cannot apply to.

// The same database, reached through another loopback port.
postgres::Database ThroughPort(const postgres::Database& database, int port);
// The same database, as a superuser.
postgres::Database AsSuperuser(const postgres::Database& database);
// For a test of what is done only with neither a pooler nor Citus.
void NeedDirectConnection(const postgres::Database& database, const std::string& why);
void NeedNoPooler(const postgres::Database& database, const std::string& why);

}  // namespace lairkeep::test
