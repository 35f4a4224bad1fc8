// What an operator does to a database.
#pragma once

#include <string>

#include "absl/time/time.h"
#include "common/postgres/database.h"
#include "tests/support/scratch.h"

namespace lairkeep::test {

// Changes a setting of the tests' own server, for as long as it lives. Sessions that begin later have it.
class ServerSetting {
 public:
  ServerSetting(const postgres::Database& database, std::string name, const std::string& value);
  ~ServerSetting();

 private:
  const postgres::Database superuser_;
  const std::string name_;
};

// A dump of both services' schemas, or of one, taken at once.
class Backup {
 public:
  explicit Backup(postgres::Database database, const std::string& schemas = "inventory|combat");

  // Puts it back over what the database has now, in one transaction. Connections stay open.
  void Restore() const;

 private:
  const postgres::Database database_;
  const Scratch folder_;
};

// Lets a test set the clock that the database's statements read. It holds for sessions that begin later, and
// for the defaults of tables that are made later. Only for a database of the tests' own.
class DatabaseClock {
 public:
  explicit DatabaseClock(postgres::Database database);

  // From the true time.
  void Shift(absl::Duration offset) const;

  const postgres::Database& database() const { return database_; }

 private:
  const postgres::Database database_;
};

}  // namespace lairkeep::test
