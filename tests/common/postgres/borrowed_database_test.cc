#include <gtest/gtest.h>

#include <stdexcept>

#include "tests/support/database.h"
#include "tests/support/expect.h"

namespace lairkeep::test {
namespace {

TEST(BorrowedDatabaseTest, F_D16_TheTestsDropOnlySchemasThatTheyMade) {
  const std::string url = NewOwnDatabaseUrl();
  const postgres::Database database = Must(postgres::Database::Parse(url));
  {
    const BorrowedDatabase empty(url);
    Sql(database, "CREATE SCHEMA inventory; CREATE SCHEMA combat");
  }
  Sql(database, "CREATE SCHEMA combat; CREATE TABLE combat.precious AS SELECT 7");
  EXPECT_THROW(BorrowedDatabase{url}, std::runtime_error);
  EXPECT_EQ(Sql(database, "SELECT * FROM combat.precious"), "7");
}

}  // namespace
}  // namespace lairkeep::test
