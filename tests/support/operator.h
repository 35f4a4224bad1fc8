// What an operator does to a database.
#pragma once

#include <string>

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

// A dump of the whole database, taken at once.
class Backup {
 public:
  explicit Backup(postgres::Database database);

  // Puts it back over what the database has now, in one transaction. Connections stay open.
  void Restore() const;

 private:
  const postgres::Database database_;
  const Scratch folder_;
};

}  // namespace lairkeep::test
