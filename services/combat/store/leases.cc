#include "combat/store/leases.h"

#include "combat/store/columns.h"
#include "common/base/status.h"

#define LK_SAVED_FIGHT                                                                                   \
  "encounter_id, boss_id, boss_version, epoch, intact_epoch, skipped_to, skipped_from, revision, state," \
  " damage, " LK_IS_CLOSED ", state_ids"

namespace lairkeep::combat::store {
namespace {

constexpr Statement kReadLease{
    "SELECT lease_holder, owner_address, CASE WHEN NOT " LK_LEASE_HAS_ENDED
    " THEN (extract(epoch FROM lease_until - now()) * 1000)::bigint END, " LK_IS_CLOSED
    ", epoch, damage FROM combat.encounters" LK_THIS_FIGHT};
constexpr Statement kListUnowned{
    "SELECT realm, encounter_id FROM combat.encounters WHERE closed_at IS NULL AND " LK_LEASE_HAS_ENDED
    " ORDER BY lease_until LIMIT $1::bigint"};
constexpr Statement kLockUnlocked{
    "SELECT encounter_id FROM combat.encounters WHERE realm = $1::text AND encounter_id = ANY($2::text[])"
    " FOR UPDATE SKIP LOCKED"};
// An owner that did not hand the fight over may have announced more than it saved. $6 is the generation: the
// epochs below it that the row does not know may have been given out before a restore.
constexpr Statement kClaim{
    "UPDATE combat.encounters SET lease_holder = $3::text, owner_address = $4::text,"
    " lease_length = " LK_MILLIS("$5") ", lease_until = now() + " LK_MILLIS("$5") ","
    " lease_skew = now() - " LK_TIME("$7") ", epoch = greatest(epoch + 1, $6::bigint),"
    " intact_epoch = CASE WHEN lease_holder = '' OR $6::bigint > epoch THEN intact_epoch ELSE epoch + 1 END,"
    " skipped_to = CASE WHEN $6::bigint > epoch THEN $6::bigint ELSE skipped_to END,"
    " skipped_from = CASE WHEN $6::bigint <= epoch THEN skipped_from WHEN lease_holder = '' THEN epoch ELSE 0 END"
    " WHERE realm = $1::text AND encounter_id = ANY($2::text[]) AND NOT " LK_IS_CLOSED " AND NOT " LK_IS_RESERVED
    " AND (lease_holder IN ('', $3::text) OR " LK_MAY_BE_TAKEN("$7") ") RETURNING " LK_SAVED_FIGHT};
constexpr Statement kReadSaved{"SELECT " LK_SAVED_FIGHT " FROM combat.encounters" LK_THIS_FIGHT};

// A damaged state is left empty. Restoring it then fails for that fight alone.
SavedFight ToSavedFight(const std::string& realm, const Row& row) {
  SavedFight fight{.key = {realm, row.Text(0)},
                   .boss_id = row.Text(1),
                   .boss_version = row.Int(2),
                   .epoch = row.Int(3),
                   .history = {row.Int(4), row.Int(5), row.Int(6)},
                   .revision = row.Int(7),
                   .set_aside = !row.View(9).empty(),
                   .closed = row.Bool(10)};
  if (!MergeColumn(row, 8, fight.state).ok()) fight.state.Clear();
  if (stored::State ids; MergeColumn(row, 11, ids).ok()) fight.state.MergeFrom(ids);
  return fight;
}

}  // namespace

bool EpochHistory::Continues(int64_t epoch, int64_t sequence) const {
  const bool from_start = epoch == 1 && sequence == 0;
  return epoch >= intact && (epoch >= skipped_to || epoch == skipped_from || from_start);
}

absl::StatusOr<std::optional<Lease>> ReadLease(postgres::Connection& connection, const Key& key) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadLease, {key.realm, key.id}));
  if (rows.empty()) return std::nullopt;
  return Lease{rows[0].Text(0), rows[0].Text(1), absl::Milliseconds(rows[0].Int(2)),
               rows[0].Bool(3), rows[0].Int(4),  rows[0].Text(5)};
}

absl::StatusOr<std::map<std::string, std::vector<std::string>>> ListUnowned(postgres::Connection& connection,
                                                                            int64_t limit) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kListUnowned, {limit}));
  return IdsByRealm(rows);
}

absl::StatusOr<std::vector<SavedFight>> Claim(postgres::Connection& connection, const Owner& owner,
                                              const std::string& realm, std::vector<std::string> ids,
                                              IfLocked if_locked) {
  std::vector<SavedFight> fights;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    if (if_locked == IfLocked::kSkip) {
      LK_ASSIGN_OR_RETURN(const Rows locked, connection.Run(kLockUnlocked, {realm, TextArray(ids)}));
      ids.clear();
      for (const Row row : locked) ids.push_back(row.Text(0));
    }
    LK_ASSIGN_OR_RETURN(
        const Rows rows,
        connection.Run(kClaim, {realm, TextArray(ids), owner.id, owner.address, Millis(owner.lease),
                                connection.generation(), Micros(connection.now())}));
    for (const Row row : rows) fights.push_back(ToSavedFight(realm, row));
    return absl::OkStatus();
  }));
  return fights;
}

absl::StatusOr<std::optional<SavedFight>> ReadSaved(postgres::Connection& connection, const Key& key) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadSaved, {key.realm, key.id}));
  if (rows.empty()) return std::nullopt;
  return ToSavedFight(key.realm, rows[0]);
}

}  // namespace lairkeep::combat::store
