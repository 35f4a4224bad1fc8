// Each service has a schema of its name, built by the numbered files in migrations/<schema>/. A program's
// version of a schema is the number of files that it has for it.
//
// Programs without a file refuse a schema that has it, even as they run, unless the file says that they can
// go on:
//   UPDATE inventory.migrations SET oldest_program = 1 WHERE version = 2;
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "common/embedded/files.h"
#include "common/postgres/database.h"

namespace lairkeep::postgres {

struct SchemaChange {
  int from_version = 0;
  int to_version = 0;
  // Handed to Citus by this call.
  int distributed_tables = 0;
};

// A migration's version is its place in this list, from 1.
std::vector<EmbeddedFile> MigrationFiles(const std::string& schema);

// Applies the missing migrations, all or none, and distributes the tables if the database has Citus. Several
// processes may run it at once. It needs only the right to create a schema, or to own this one.
absl::StatusOr<SchemaChange> Migrate(const Database& database, const std::string& schema);

// OK if this binary can serve the schema; otherwise the error says what to run.
absl::Status CheckSchema(const Database& database, const std::string& schema);

// The same, as a program with these files would do it.
absl::StatusOr<SchemaChange> Migrate(const Database& database, const std::string& schema,
                                     const std::vector<EmbeddedFile>& files);
absl::Status CheckSchema(const Database& database, const std::string& schema,
                         const std::vector<EmbeddedFile>& files);

}  // namespace lairkeep::postgres
