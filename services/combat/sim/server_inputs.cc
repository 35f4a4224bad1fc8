#include "combat/sim/server_inputs.h"

#include <algorithm>
#include <cmath>

#include "combat/sim/actors.h"
#include "combat/sim/convert.h"
#include "combat/sim/damage.h"
#include "combat/sim/errors.h"
#include "combat/sim/forced_moves.h"
#include "combat/sim/latency.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/motion.h"
#include "combat/sim/parts.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/senses.h"
#include "common/base/status.h"

namespace lairkeep::combat::sim {
namespace {

TagSet KnownTags(const Definition& definition, const v1::Input& input) {
  TagSet tags = 0;
  for (const std::string& name : input.tags()) {
    const auto tag = std::ranges::find(definition.tags, name);
    if (tag != definition.tags.end()) tags |= TagSet{1} << (tag - definition.tags.begin());
  }
  return tags;
}

absl::Status Damage(World& world, Body& victim, const v1::Input& input, Blow blow) {
  LK_RETURN_IF_ERROR(CheckTargetable(world.state, victim));
  if (!input.part().empty()) {
    LK_ASSIGN_OR_RETURN(blow.part, FindPart(world.state, victim.id, input.part()));
  }
  blow.tags = KnownTags(world.definition, input);
  blow.amount = ModifiedDamage(world, blow.causer, victim.id, blow.tags,
                               blow.amount * ShareOf(world.definition, blow.part, blow.tags));
  Hurt(world, victim, blow);
  return absl::OkStatus();
}

absl::StatusOr<float> ValueFor(const State& state, const Key& key, const v1::Input& input) {
  const float amount = FromMessage(input.amount());
  if (key.type == KeyType::kBool) return amount != 0 ? 1.0F : 0.0F;
  if (key.type == KeyType::kActor) {
    if (input.target_id().empty()) return 0.0F;
    const Body* body = FindBody(state, ActorNamed(state, input.target_id()));
    if (body == nullptr) return ActorNotFound(input.target_id());
    if (!body->alive()) return ActorDead(input.target_id());
    return static_cast<float>(body->id);
  }
  const auto count = static_cast<float>(key.values.size());
  if (key.type == KeyType::kEnum && (amount < 0 || amount >= count || amount != std::floor(amount))) {
    return KeyValueRefused(key.name,
                           absl::StrCat("takes a whole number from 0 to ", count - 1, ", not ", amount));
  }
  return amount;
}

}  // namespace

absl::Status PlaceActor(World& world, const v1::Input& input) {
  const ActorId id = ActorNamed(world.state, input.actor_id());
  if (id == kNobody) return ActorNotFound(input.actor_id());
  State& state = world.state;
  if (IsPlayer(id)) {
    Player& player = state.players[PlayerIndex(id)];
    if (player.is(kCarried)) StopForcedMove(world, player);
    player.position = FromMessage(input.position());
    player.yaw = WrapYaw(FromMessage(input.yaw()));
    return absl::OkStatus();
  }
  Ai& ai = *FindAi(state, id);
  StopForcedMove(world, ai);
  Displace(state, ai, FromMessage(input.position()), state.tick + 1);
  ai.forward = Heading(FromMessage(input.yaw()));
  // Unless the game server moves the actor, this is a teleport, and hits nobody on the way.
  if (!state.external_movement) ai.swept = {ai.position, ai.forward};
  return absl::OkStatus();
}

absl::Status ChangeHealth(World& world, const v1::Input& input) {
  const bool has_target = !input.target_id().empty();
  const std::string& name = has_target ? input.target_id() : input.actor_id();
  Body* body = FindBody(world.state, ActorNamed(world.state, name));
  if (body == nullptr) return ActorNotFound(name);
  // The causer may have left while its arrow was in the air. That costs it only the credit.
  const ActorId causer = has_target ? ActorNamed(world.state, input.actor_id()) : kNobody;
  const float amount = FromMessage(input.amount());

  FlushHits(world, body->id);
  if (input.kind() == v1::INPUT_KIND_REVIVE) {
    if (body->alive()) return ActorAlive(name);
    Revive(world, *body, {.causer = causer, .amount = amount});
    return absl::OkStatus();
  }
  if (!body->alive()) return ActorDead(name);
  const Blow blow{.causer = causer, .name = world.Keep(input.name()), .amount = amount};
  if (input.kind() == v1::INPUT_KIND_DAMAGE) return Damage(world, *body, input, blow);
  HealAndAnnounce(world, *body, blow);
  return absl::OkStatus();
}

absl::Status SetBlackboard(World& world, const v1::Input& input) {
  const ActorId id = input.actor_id().empty() ? kBossActor : ActorNamed(world.state, input.actor_id());
  if (id == kNobody) return ActorNotFound(input.actor_id());
  if (IsPlayer(id)) return NotAnAiActor(input.actor_id());
  const std::vector<Key>& keys = world.definition.keys;
  const auto key = static_cast<int32_t>(std::ranges::find(keys, input.name(), &Key::name) - keys.begin());
  if (key == std::ssize(keys)) return KeyNotFound(input.name());
  if (key == kPhaseKey || key == kHealthKey) return KeyValueRefused(input.name(), "is read-only");
  LK_ASSIGN_OR_RETURN(const float value, ValueFor(world.state, keys[key], input));
  if (key == kTargetKey && value != kNobody) LK_RETURN_IF_ERROR(CheckHurtable(world.state, id));
  Remember(world, *FindAi(world.state, id), key, value);
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::sim
