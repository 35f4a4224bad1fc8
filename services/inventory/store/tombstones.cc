#include "inventory/store/tombstones.h"

#include "common/base/errors.h"
#include "common/base/status.h"

#define LK_NAME_HASH "sha256(convert_to(t.name, 'UTF8'))"
#define LK_INSERT_TOMBSTONES                                       \
  "INSERT INTO inventory.tombstones SELECT r.realm, " LK_NAME_HASH \
  ", t.value"                                                      \
  " FROM inventory.realms r, unnest($2::text[], $3::bigint[]) t(name, value) WHERE r.realm = $1::text"

namespace lairkeep::inventory {
namespace {

constexpr Statement kReadTombstones{
    "SELECT t.name, found.value FROM unnest($2::text[]) t(name), LATERAL (SELECT value FROM"
    " inventory.tombstones WHERE realm = $1::text AND hash = " LK_NAME_HASH " LIMIT 1) found"};
constexpr Statement kAddTombstones{LK_INSERT_TOMBSTONES};
constexpr Statement kPutTombstones{LK_INSERT_TOMBSTONES
                                   " ON CONFLICT (realm, hash) DO UPDATE SET value = excluded.value"};

absl::Status InsertTombstones(Connection& connection, const Statement& statement, const std::string& realm,
                              const Tombstones& tombstones) {
  if (tombstones.empty()) return absl::OkStatus();
  Array names = Array::OfText(), values = Array::OfBigint();
  for (const auto& [name, value] : tombstones) {
    names.Add(name);
    values.Add(value);
  }
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(statement, {realm, names, values}));
  return rows.affected() == std::ssize(tombstones) ? absl::OkStatus()
                                                   : DatabaseFault("a realm's row is missing");
}

}  // namespace

absl::StatusOr<Tombstones> ReadTombstones(Connection& connection, const std::string& realm,
                                          const Array& names) {
  Tombstones found;
  if (names.size() == 0) return found;
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadTombstones, {realm, names}));
  for (const Row row : rows) found.emplace(row.Text(0), row.Int(1));
  return found;
}

absl::Status AddTombstones(Connection& connection, const std::string& realm, const Tombstones& tombstones) {
  return InsertTombstones(connection, kAddTombstones, realm, tombstones);
}

absl::Status PutTombstones(Connection& connection, const std::string& realm, const Tombstones& tombstones) {
  return InsertTombstones(connection, kPutTombstones, realm, tombstones);
}

}  // namespace lairkeep::inventory
