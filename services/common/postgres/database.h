#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"

namespace lairkeep::postgres {

class Guard;

// Where a database is and how to sign in: a checked URL.
class Database {
 public:
  // Takes a postgresql:// URL or libpq's key=value form. No error repeats the password.
  static absl::StatusOr<Database> Parse(const std::string& url);

  // For libpq. It holds the password: never log it.
  const std::string& connection_string() const { return connection_string_; }

  // The same database, for writing to this schema: the connections share a Guard (guard.h). With
  // `check_storage` they do not write while the server is set to risk its commits in a crash.
  Database Serving(const std::string& schema, bool check_storage = false) const;
  // Null unless it came from Serving().
  Guard* guard() const { return guard_.get(); }

  // The same database, taken to have no pooler in front even if it looks so.
  Database WithoutPooler() const;
  bool without_pooler() const { return without_pooler_; }

 private:
  explicit Database(std::string connection_string) : connection_string_(std::move(connection_string)) {}

  std::string connection_string_;
  std::shared_ptr<Guard> guard_;
  bool without_pooler_ = false;
};

}  // namespace lairkeep::postgres
