// Statements on the rows of many realms at once. Citus can run only those that name their one realm, so each
// has two forms.
#pragma once

#include <string>

#include "common/postgres/statement.h"

namespace lairkeep::postgres {

// The realm of each row of a statement's arrays.
class RealmColumn {
 public:
  // `only` is the realm of all rows, or null if they may differ. It must outlive this.
  explicit RealmColumn(const std::string* only) : only_(only) {}

  void Add(const std::string& realm) {
    if (many()) each_.Add(realm);
  }
  bool many() const { return only_ == nullptr; }
  // NOLINTNEXTLINE(google-explicit-constructor): so that it stands in a list of parameters.
  operator Parameter() const { return many() ? Parameter(each_) : Parameter(*only_); }

 private:
  const std::string* only_;
  Array each_ = Array::OfText();
};

// Define each as a constant. Its SQL may use four more functions, whose first argument is a RealmColumn:
//
//   realm_keys($1, $2::text[]) t(realm, id)   unnests the arrays, for lookups
//   realm_rows($1, $2::text[]) t(realm, id)   the same for an INSERT; it may be empty until the realm has its
//   row realm_of($1)                              t.realm, in a condition realm_is($1) what routes an UPDATE
//   or DELETE on Citus; true of any row otherwise
class RealmStatement {
 public:
  RealmStatement(const std::string& schema, const std::string& sql);
  RealmStatement(const RealmStatement&) = delete;
  RealmStatement& operator=(const RealmStatement&) = delete;

  const Statement& For(const RealmColumn& realms) const { return realms.many() ? many_ : one_; }

 private:
  const std::string one_sql_, many_sql_;
  const Statement one_{one_sql_.c_str()}, many_{many_sql_.c_str()};
};

}  // namespace lairkeep::postgres
