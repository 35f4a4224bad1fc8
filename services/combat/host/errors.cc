#include "combat/host/errors.h"

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::host {

using Code = absl::StatusCode;

absl::Status EncounterNotFound(const store::Key& key) {
  return Error(Code::kNotFound, "ENCOUNTER_NOT_FOUND", "realm ", Quoted(key.realm), " has no encounter ",
               Quoted(key.id));
}

absl::Status EncounterPruned(const store::Key& key) {
  return Error(Code::kNotFound, "ENCOUNTER_PRUNED", "encounter ", Quoted(key.id),
               " ended too long ago, and is no longer kept");
}

absl::Status EncounterExists(const store::Key& key) {
  return Error(Code::kAlreadyExists, "ENCOUNTER_EXISTS", "encounter id ", Quoted(key.id),
               " has been used in realm ", Quoted(key.realm), "; each fight needs a new one");
}

absl::Status BossNotFound(absl::string_view boss_id, int64_t version) {
  return Error(Code::kNotFound, "BOSS_NOT_FOUND", "there is no ",
               version == 0 ? "" : absl::StrCat("version ", version, " of "), "boss ", Quoted(boss_id),
               "; ListBosses shows those that PutBoss has stored");
}

absl::Status StoredBossInvalid(absl::string_view boss_id, int64_t version, const absl::Status& cause) {
  return Error(Code::kFailedPrecondition, "STORED_BOSS_INVALID", "this release cannot load version ", version,
               " of boss ", Quoted(boss_id), ": ", cause.message());
}

absl::Status NotInCatalogue(absl::string_view item_id) {
  return Error(Code::kNotFound, "NOT_IN_CATALOGUE", "Inventory has no item ", Quoted(item_id),
               "; it cannot be used, and loot with it waits, until it is imported");
}

absl::Status EncounterSetAside(const store::Key& key, absl::string_view damage) {
  return Error(Code::kDataLoss, "SAVE_DAMAGED", "encounter ", Quoted(key.id),
               " can be neither loaded nor rebuilt, and takes no call but EndEncounter: ", damage);
}

bool IsSetAside(const absl::Status& status) { return TokenOf(status) == "SAVE_DAMAGED"; }

absl::Status WrongClock() {
  return Error(Code::kFailedPrecondition, "WRONG_CLOCK",
               "the service ticks this fight; only one created with CLOCK_MANUAL can be stepped");
}

absl::Status Fenced(int64_t fence, int64_t newest) {
  return Error(Code::kFailedPrecondition, "FENCED", "the call has fence ", fence,
               ", and another game server has since acquired ", newest,
               "; this one must leave the fight alone");
}

absl::Status RecordingFull(uint64_t limit_bytes) {
  return Error(Code::kResourceExhausted, "RECORDING_FULL", "the fight's recording is at its limit of ",
               limit_bytes, " bytes; it takes no write but EndEncounter");
}

absl::Status ReplayTooLong(int64_t reached_tick, absl::Duration limit) {
  return Error(Code::kResourceExhausted, "REPLAY_TOO_LONG", "in ", absl::FormatDuration(limit),
               " the replay reached only tick ", reached_tick, "; `lairkeep replay --report` shows the rest");
}

absl::Status AlreadyApplied(absl::string_view request_id) {
  return Error(Code::kAlreadyExists, "ALREADY_APPLIED", "this fight has applied request id ",
               Quoted(request_id), " before, and no longer has its answer; a new request needs a new id");
}

absl::Status RequestIdsFull(uint64_t limit) {
  return Error(Code::kResourceExhausted, "REQUEST_IDS_FULL", "the fight is at its limit of ", limit,
               " request ids from this caller; it takes no more, but with EndEncounter");
}

absl::Status TooManyEvents(uint64_t limit_bytes) {
  return Error(Code::kResourceExhausted, "TOO_MANY_EVENTS", "the fight's events passed the limit of ",
               limit_bytes, " bytes");
}

absl::Status FallingBehind(absl::Duration lag, absl::Duration limit) {
  return Error(Code::kResourceExhausted, "OVERLOADED", "this replica's fights run ",
               absl::ToInt64Milliseconds(lag), " ms late, and it takes no new one until that is under ",
               absl::FormatDuration(limit), "; try again shortly");
}

absl::Status PartyInventoryNotFound(absl::string_view inventory_id) {
  return Error(Code::kNotFound, "INVENTORY_NOT_FOUND", "the party's inventory ", Quoted(inventory_id),
               " does not exist");
}

absl::Status PlayerInventoryNotFound(absl::string_view player_id, absl::string_view inventory_id) {
  return Error(Code::kNotFound, "INVENTORY_NOT_FOUND", "player ", Quoted(player_id), " names inventory ",
               Quoted(inventory_id), ", which does not exist");
}

absl::Status InventoryNotOwned(absl::string_view player_id, absl::string_view inventory_id,
                               absl::string_view owner_id) {
  return Error(Code::kFailedPrecondition, "INVENTORY_NOT_OWNED", "inventory ", Quoted(inventory_id),
               " has owner_id ", Quoted(owner_id), ", not ", Quoted(player_id));
}

absl::Status InventoryUnavailable(absl::string_view cause) {
  return Error(Code::kUnavailable, "INVENTORY_UNAVAILABLE",
               "no result from the Inventory service: ", Printable(cause));
}

absl::Status DeliveryNotFound(const store::Key& key) {
  return Error(Code::kNotFound, "DELIVERY_NOT_FOUND", "no delivery ", Quoted(key.id), " waits in realm ",
               Quoted(key.realm), "; it may have landed");
}

absl::Status DeliveryInDoubt(absl::string_view inventory_id, absl::string_view request_id) {
  return Error(Code::kFailedPrecondition, "DELIVERY_IN_DOUBT",
               "release 1 sent it and got no answer, so it may have landed; retry it, and if Inventory has "
               "forgotten request id ",
               Printable(request_id), ", look for that in the history of inventory ", Quoted(inventory_id),
               ": discard the delivery if it is there, and force the retry if not");
}

absl::Status DeliveryDamaged() {
  return Error(Code::kDataLoss, "DELIVERY_DAMAGED",
               "the stored delivery cannot be read; mend its row and retry it, or discard it");
}

absl::Status ItemUseForgotten() {
  return Error(Code::kOutOfRange, "REQUEST_TOO_OLD", "its request id was lost with a damaged save");
}

bool IsForgotten(const absl::Status& status) { return TokenOf(status) == "REQUEST_TOO_OLD"; }

absl::Status Starting() {
  return Error(Code::kUnavailable, "STARTING", "this replica is starting; call again");
}

absl::Status NotOwner() {
  return Error(Code::kUnavailable, "NOT_OWNER",
               "the fight is moving between replicas, and nothing was applied; call again");
}

bool IsNotOwner(const absl::Status& status) { return TokenOf(status) == "NOT_OWNER"; }

absl::Status EncounterMoved() {
  return Error(Code::kUnavailable, "ENCOUNTER_MOVED", "the fight has left this replica; call again");
}

absl::Status OwnerUnreachable(absl::string_view address) {
  return Error(Code::kUnavailable, "OWNER_UNREACHABLE", "the replica that runs the fight, at ",
               Printable(address),
               ", does not answer; call again, and it is taken over once its lease runs out");
}

absl::Status SaveOverdue() { return DatabaseUnavailable("the fight is stopped until it can be saved"); }

absl::Status StillRunning() {
  return Error(
      Code::kUnavailable, "STILL_RUNNING",
      "the batch did not wait for this fight; send the entry again with its request_id to get its answer");
}

absl::Status EncounterBusy(absl::string_view cause) {
  return Error(Code::kUnavailable, "ENCOUNTER_BUSY", "the fight cannot answer in time, because ", cause);
}

}  // namespace lairkeep::combat::host
