// What a fight can answer besides yes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat::sim {

// These fail a whole command.
absl::Status EncounterOver(v1::EncounterStatus status);
absl::Status EncounterFull();
absl::Status PlayerNotFound(absl::string_view player_id);
absl::Status ClassNotFound(absl::string_view class_id, const std::vector<std::string>& known);
absl::Status ItemUseNotFound(int64_t use_id);
absl::Status PlayerInputsOff();
absl::Status ServerOnlyInput(v1::InputKind kind);
absl::Status NotOwnActor(absl::string_view sender_id, absl::string_view actor_id);

// These are the reasons of verdicts.
absl::Status ActorNotFound(absl::string_view actor_id);
absl::Status ActorDead(absl::string_view actor_id);
absl::Status ActorAlive(absl::string_view actor_id);
absl::Status ActorUntargetable(absl::string_view actor_id);
absl::Status ActorStunned(absl::string_view actor_id);
absl::Status ActorSilenced(absl::string_view actor_id);
absl::Status PartNotFound(absl::string_view actor_id, absl::string_view part);
absl::Status ConditionNotMet(absl::string_view ability);
absl::Status AttackOnlyForUser(absl::string_view name);
absl::Status NotAPlayer(absl::string_view actor_id);
absl::Status NotAnAiActor(absl::string_view actor_id);
absl::Status AttackNotFound(absl::string_view name, absl::string_view known);
absl::Status OutOfReach(absl::string_view target_id, float gap, float reach);
absl::Status Obstructed(absl::string_view what);
absl::Status TooFast(float distance, float allowed);
absl::Status NotReady(absl::string_view what, int64_t ready_tick, int64_t tick);
absl::Status BossReturning();
absl::Status CallTooCostly();
absl::Status EncounterPaused();  // It also fails a step.
absl::Status HealthFull(absl::string_view player_id);
absl::Status ItemOnlyForUser(absl::string_view item_id);
absl::Status ItemNotUsable(absl::string_view item_id);
absl::Status NoInventory(absl::string_view player_id);
absl::Status ItemUsePending(absl::string_view player_id);
absl::Status KeyNotFound(absl::string_view name);
absl::Status KeyValueRefused(absl::string_view name, absl::string_view problem);

// These are the reasons of resets.
absl::Status LeashBroken(float leash);
absl::Status BossHelpless(int32_t ticks);

// These are the reasons of a fight's end. `place` is in the boss file.
absl::Status TickTooCostly(int64_t tick, absl::string_view place);
absl::Status TooManyEffects(int64_t tick, absl::string_view place);

// These are about saves and recordings.
absl::Status SaveDamaged(absl::string_view problem);
absl::Status FormatUnsupported(absl::string_view what, int64_t version);

}  // namespace lairkeep::combat::sim
