#include "common/postgres/migrations.h"

#include <gmock/gmock.h>

#include "tests/support/database.h"
#include "tests/support/expect.h"

namespace lairkeep::postgres {
namespace {

using test::Must;

// Release N has the first N files.
class Releases : public testing::Test {
 protected:
  static std::vector<EmbeddedFile> Files(int release) {
    std::vector<EmbeddedFile> files = {
        {"001", "CREATE TABLE inventory.t (a int);"},
        {"002",
         "ALTER TABLE inventory.t ADD b int; UPDATE inventory.migrations SET oldest_program = 1 WHERE "
         "version = 2;"},
        {"003", "ALTER TABLE inventory.t ADD c int; -- It says nothing of older programs."},
        {"004",
         "ALTER TABLE inventory.t ADD d int; UPDATE inventory.migrations SET oldest_program = 1 WHERE "
         "version = 4;"},
        {"005", "nonsense;"}};
    files.resize(release);
    return files;
  }
  absl::StatusOr<SchemaChange> MigrateAs(int release) {
    return Migrate(database_, "inventory", Files(release));
  }
  std::string CheckAs(int release) {
    return std::string(CheckSchema(database_, "inventory", Files(release)).message());
  }

  const Database database_ = Must(Database::Parse(test::NewDatabaseUrl()));
};

TEST_F(Releases, AnOlderProgramServesANewerSchemaThatSaysItCan) {
  Must(MigrateAs(2));
  EXPECT_EQ(CheckAs(1), "");
  EXPECT_EQ(CheckAs(2), "");
  EXPECT_THAT(CheckAs(3), testing::EndsWith("needs 3; run `lairkeep migrate`"));
  // As a rollback's migration job does.
  const SchemaChange change = Must(MigrateAs(1));
  EXPECT_EQ(std::pair(change.from_version, change.to_version), std::pair(2, 2));
}

TEST_F(Releases, AMigrationThatSaysNothingShutsOutOlderProgramsWhateverComesAfterIt) {
  Must(MigrateAs(4));
  EXPECT_EQ(CheckAs(3), "");
  const std::string refusal =
      "the inventory schema is at version 4 and needs a program that knows 3, but this one knows only 2; run "
      "a "
      "newer lairkeep";
  EXPECT_EQ(CheckAs(2), refusal);
  EXPECT_EQ(MigrateAs(2).status().message(), refusal);
}

TEST_F(Releases, AMigrationThatFailsTakesTheOthersBack) {
  Must(MigrateAs(1));
  EXPECT_THAT(std::string(MigrateAs(5).status().message()), testing::HasSubstr("005"));
  EXPECT_EQ(Must(MigrateAs(4)).from_version, 1);
}

TEST(TheTestsOwnDatabase, IsUsedWithoutASuperuser) {
  EXPECT_EQ(test::Sql(Must(Database::Parse(test::NewOwnDatabaseUrl())), "SHOW is_superuser"), "off");
}

}  // namespace
}  // namespace lairkeep::postgres
