#include "common/postgres/realm_statement.h"

#include <re2/re2.h>

namespace lairkeep::postgres {
namespace {

std::string WithRealms(std::string sql, const std::string& keys, const std::string& rows,
                       const std::string& of, const std::string& is) {
  RE2::GlobalReplace(&sql, R"(realm_keys\((\$\d+), ([^)]*)\))", keys);
  RE2::GlobalReplace(&sql, R"(realm_rows\((\$\d+), ([^)]*)\))", rows);
  RE2::GlobalReplace(&sql, R"(realm_of\((\$\d+)\))", of);
  RE2::GlobalReplace(&sql, R"(realm_is\((\$\d+)\))", is);
  return sql;
}

constexpr char kUnnestAll[] = R"(unnest(\1::text[], \2))";

}  // namespace

RealmStatement::RealmStatement(const std::string& schema, const std::string& sql)
    : one_sql_(WithRealms(
          sql, R"((SELECT \1::text, u.* FROM unnest(\2) u))",
          "(SELECT r.realm, u.* FROM " + schema + R"(.realms r, unnest(\2) u WHERE r.realm = \1::text))",
          R"(\1::text)", R"(realm = \1::text)")),
      many_sql_(WithRealms(sql, kUnnestAll, kUnnestAll, "t.realm", "true")) {}

}  // namespace lairkeep::postgres
