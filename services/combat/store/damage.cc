#include "combat/store/damage.h"

#include "combat/store/columns.h"
#include "combat/store/state_columns.h"
#include "common/base/status.h"

// Not conditional on the epoch: a long rebuild outlasts its lease, and others would only begin it again.
#define LK_THIS_SAVE LK_THIS_FIGHT " AND revision = $3::bigint"

namespace lairkeep::combat::store {
namespace {

static_assert(v1::ENCOUNTER_STATUS_ENDED == 6 && v1::ENCOUNTER_STATUS_DAMAGED == 7, "the SQL has these");

constexpr Statement kRepair{
    "UPDATE combat.encounters SET state = $4::bytea, state_ids = $6::bytea, damage = '',"
    " status = CASE WHEN status = 7 THEN $5::bigint ELSE status END,"
    " closed_at = CASE WHEN status <> 7 THEN closed_at END" LK_THIS_SAVE};
constexpr Statement kSetAside{
    "UPDATE combat.encounters SET damage = $4::text,"
    " status = CASE WHEN closed_at IS NULL THEN 7 ELSE status END,"
    " closed_at = coalesce(closed_at, " LK_TIME("$6") "),"
    " lease_length = " LK_MILLIS("$5") ", lease_until = now() + " LK_MILLIS("$5") LK_THIS_SAVE};
constexpr Statement kEndSetAside{
    "UPDATE combat.encounters SET status = 6, epoch = epoch + 1, revision = revision + 1" LK_THIS_FIGHT
    " AND status = 7"};
constexpr Statement kReadSetAside{
    "SELECT boss_id, boss_version, clock, status, tick, epoch FROM combat.encounters" LK_THIS_FIGHT
    " AND damage <> ''"};

}  // namespace

absl::StatusOr<bool> Repair(postgres::Connection& connection, const SavedFight& saved,
                            v1::EncounterStatus status) {
  const StateColumns columns(saved.state);
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Write(kRepair, {saved.key.realm, saved.key.id, saved.revision, columns.state,
                                                 status, columns.ids}));
  return rows.affected() == 1;
}

absl::StatusOr<bool> SetAside(postgres::Connection& connection, const SavedFight& saved,
                              const std::string& damage, absl::Duration pause) {
  bool changed = false;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kSetAside, {saved.key.realm, saved.key.id, saved.revision, damage,
                                                   Millis(pause), Micros(connection.now())}));
    changed = rows.affected() == 1;
    return absl::OkStatus();
  }));
  return changed;
}

absl::StatusOr<std::optional<v1::Encounter>> EndSetAside(postgres::Connection& connection, const Key& key) {
  std::optional<v1::Encounter> encounter;
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_RETURN_IF_ERROR(connection.Run(kEndSetAside, {key.realm, key.id}).status());
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadSetAside, {key.realm, key.id}));
    if (rows.empty()) return absl::OkStatus();
    encounter.emplace().set_encounter_id(key.id);
    encounter->set_boss_id(rows[0].Text(0));
    encounter->set_boss_version(rows[0].Int(1));
    encounter->set_clock(static_cast<v1::Clock>(rows[0].Int(2)));
    encounter->set_status(static_cast<v1::EncounterStatus>(rows[0].Int(3)));
    encounter->set_tick(rows[0].Int(4));
    encounter->set_epoch(rows[0].Int(5));
    return absl::OkStatus();
  }));
  return encounter;
}

}  // namespace lairkeep::combat::store
