#include "combat/sim/errors.h"

#include <span>

#include "absl/strings/str_join.h"
#include "combat/sim/limits.h"
#include "combat/sim/rules.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {

using Code = absl::StatusCode;

absl::Status EncounterOver(v1::EncounterStatus status) {
  return Error(Code::kFailedPrecondition, "ENCOUNTER_OVER", "the fight has ended, with ",
               v1::EncounterStatus_Name(status));
}

absl::Status EncounterFull() {
  return Error(Code::kResourceExhausted, "ENCOUNTER_FULL", "the fight is at its limit of ", kMaxPlayers,
               " players, counting those who left");
}

absl::Status PlayerNotFound(absl::string_view player_id) {
  return Error(Code::kNotFound, "PLAYER_NOT_FOUND", "player ", Quoted(player_id), " never joined this fight");
}

absl::Status ClassNotFound(absl::string_view class_id, const std::vector<std::string>& known) {
  return Error(Code::kInvalidArgument, "CLASS_NOT_FOUND", "the boss file has no class ", Quoted(class_id),
               "; it has [", absl::StrJoin(std::span(known).first(std::min(known.size(), kMaxCues)), ", "),
               known.size() > kMaxCues ? ", ...]" : "]");
}

absl::Status ItemUseNotFound(int64_t use_id) {
  return Error(Code::kFailedPrecondition, "ITEM_USE_NOT_FOUND", "item use ", use_id, " is not pending");
}

absl::Status PlayerInputsOff() {
  return Error(Code::kPermissionDenied, "INPUT_NOT_ALLOWED", "this fight was created without player_inputs");
}

absl::Status ServerOnlyInput(v1::InputKind kind) {
  return Error(Code::kPermissionDenied, "INPUT_NOT_ALLOWED", "only a game server may send ",
               v1::InputKind_Name(kind));
}

absl::Status NotOwnActor(absl::string_view sender_id, absl::string_view actor_id) {
  return Error(Code::kPermissionDenied, "INPUT_NOT_ALLOWED", "player ", Quoted(sender_id), " may not act as ",
               Quoted(actor_id));
}

absl::Status ActorNotFound(absl::string_view actor_id) {
  return Error(Code::kNotFound, "ACTOR_NOT_FOUND", "actor ", Quoted(actor_id), " is not in the fight");
}

absl::Status ActorDead(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "ACTOR_DEAD", "actor ", Quoted(actor_id), " is dead");
}

absl::Status ActorAlive(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "ACTOR_ALIVE", "actor ", Quoted(actor_id), " is not dead");
}

absl::Status ActorUntargetable(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "ACTOR_UNTARGETABLE", "actor ", Quoted(actor_id),
               " cannot be attacked now");
}

absl::Status ActorStunned(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "ACTOR_STUNNED", "actor ", Quoted(actor_id), " is stunned");
}

absl::Status ActorSilenced(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "ACTOR_SILENCED", "actor ", Quoted(actor_id),
               " is silenced, and cannot attack");
}

absl::Status PartNotFound(absl::string_view actor_id, absl::string_view part) {
  return Error(Code::kNotFound, "PART_NOT_FOUND", "actor ", Quoted(actor_id), " has no part ", Quoted(part));
}

absl::Status ConditionNotMet(absl::string_view ability) {
  return Error(Code::kFailedPrecondition, "CONDITION_NOT_MET", "the `if` of ", Quoted(ability),
               " in the boss file is false");
}

absl::Status AttackOnlyForUser(absl::string_view name) {
  return Error(Code::kFailedPrecondition, "TARGET_NOT_ALLOWED", "attack ", Quoted(name),
               " works only on its user");
}

absl::Status NotAPlayer(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "WRONG_ACTOR_KIND", "actor ", Quoted(actor_id), " is not a player");
}

absl::Status NotAnAiActor(absl::string_view actor_id) {
  return Error(Code::kFailedPrecondition, "WRONG_ACTOR_KIND", "actor ", Quoted(actor_id),
               " is neither the boss nor an add");
}

absl::Status AttackNotFound(absl::string_view name, absl::string_view known) {
  return Error(Code::kNotFound, "ATTACK_NOT_FOUND", "the player has no attack ", Quoted(name), "; it has [",
               known, "]");
}

absl::Status OutOfReach(absl::string_view target_id, float gap, float reach) {
  return Error(Code::kFailedPrecondition, "OUT_OF_REACH", Quoted(target_id), " is ", gap,
               " cm away, and the attack reaches ", reach);
}

absl::Status Obstructed(absl::string_view what) {
  return Error(Code::kFailedPrecondition, "OBSTRUCTED", "an obstacle is in the way of the ", what);
}

absl::Status TooFast(float distance, float allowed) {
  return Error(Code::kFailedPrecondition, "TOO_FAST", "the pose is ", distance,
               " cm away, and the player's top speed allows ", allowed);
}

absl::Status NotReady(absl::string_view what, int64_t ready_tick, int64_t tick) {
  return Error(Code::kFailedPrecondition, "NOT_READY", "the player cannot ", what, " until tick ", ready_tick,
               "; this is tick ", tick);
}

absl::Status CallTooCostly() {
  return Error(Code::kResourceExhausted, "CALL_TOO_COSTLY", "the call's earlier inputs took over ",
               kMaxTickWork, " units of work; send this one again");
}

absl::Status BossReturning() {
  return Error(Code::kFailedPrecondition, "BOSS_RETURNING",
               "the boss has reset, and takes no target and no damage until it is home");
}

absl::Status EncounterPaused() {
  return Error(Code::kFailedPrecondition, "ENCOUNTER_PAUSED", "the fight is paused until ResumeEncounter");
}

absl::Status HealthFull(absl::string_view player_id) {
  return Error(Code::kFailedPrecondition, "HEALTH_FULL", "player ", Quoted(player_id),
               " has full health, so the item would do nothing");
}

absl::Status ItemOnlyForUser(absl::string_view item_id) {
  return Error(Code::kFailedPrecondition, "TARGET_NOT_ALLOWED", "item ", Quoted(item_id),
               " works only on its user, unless the boss file gives it `targets: allies`");
}

absl::Status ItemNotUsable(absl::string_view item_id) {
  return Error(Code::kFailedPrecondition, "ITEM_NOT_USABLE", "the boss file gives item ", Quoted(item_id),
               " no effect");
}

absl::Status NoInventory(absl::string_view player_id) {
  return Error(Code::kFailedPrecondition, "NO_INVENTORY", "player ", Quoted(player_id),
               " joined without an inventory_id");
}

absl::Status ItemUsePending(absl::string_view player_id) {
  return Error(Code::kFailedPrecondition, "ITEM_USE_PENDING", "player ", Quoted(player_id),
               " is still using another item");
}

absl::Status KeyNotFound(absl::string_view name) {
  return Error(Code::kNotFound, "KEY_NOT_FOUND", "the blackboard has no key ", Quoted(name));
}

absl::Status KeyValueRefused(absl::string_view name, absl::string_view problem) {
  return Error(Code::kFailedPrecondition, "KEY_VALUE_REFUSED", "key ", Quoted(name), " ", problem);
}

absl::Status LeashBroken(float leash) {
  return Error(Code::kAborted, "LEASH_BROKEN", "the boss went more than ", leash, " cm from home");
}

absl::Status BossHelpless(int32_t ticks) {
  return Error(Code::kAborted, "BOSS_HELPLESS", "players hurt the boss for ",
               static_cast<float>(ticks) / kTicksPerSecond, " s, and it could neither reach nor hurt them");
}

absl::Status TickTooCostly(int64_t tick, absl::string_view place) {
  return Error(Code::kResourceExhausted, "TICK_TOO_COSTLY", "tick ", tick, " passed the limit of ",
               kMaxTickWork, " units of work, at ", place, " of the boss file");
}

absl::Status TooManyEffects(int64_t tick, absl::string_view place) {
  return Error(Code::kResourceExhausted, "TOO_MANY_EFFECTS", "at tick ", tick, ", ", place,
               " of the boss file passed the limit of ", kMaxQueuedLists, " queued lists, ",
               kMaxDelayedEffects, " delayed effects or ", kMaxStepsOfAHit, " effects of one hit");
}

absl::Status SaveDamaged(absl::string_view problem) {
  return Error(Code::kDataLoss, "SAVE_DAMAGED", "the saved fight ", problem);
}

absl::Status FormatUnsupported(absl::string_view what, int64_t version) {
  return Error(Code::kFailedPrecondition, "FORMAT_UNSUPPORTED", "the ", what, " has format version ", version,
               ", and this release reads versions 1 to ", kNewestRules);
}

}  // namespace lairkeep::combat::sim
