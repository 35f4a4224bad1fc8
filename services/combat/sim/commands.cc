#include "combat/sim/commands.h"

#include <algorithm>
#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/characters.h"
#include "combat/sim/convert.h"
#include "combat/sim/course.h"
#include "combat/sim/damage.h"
#include "combat/sim/errors.h"
#include "combat/sim/items.h"
#include "combat/sim/latency.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/player_inputs.h"
#include "combat/sim/refusals.h"
#include "combat/sim/senses.h"
#include "combat/sim/server_inputs.h"
#include "combat/sim/triggers.h"
#include "combat/sim/verbs.h"
#include "common/base/status.h"

namespace lairkeep::combat::sim {
namespace {

v1::Verdict Act(World& world, Player& player, const v1::Input& input, int32_t now) {
  if (!player.alive()) return VerdictFor(ActorDead(NameOf(world.state, player.id)));
  if (input.kind() == v1::INPUT_KIND_POSE) return MovePlayer(world, player, input);
  if (player.is(kStunned)) return VerdictFor(ActorStunned(NameOf(world.state, player.id)));
  if (input.kind() == v1::INPUT_KIND_DODGE) return VerdictFor(Dodge(world, player, now));
  if (input.kind() == v1::INPUT_KIND_ATTACK) return VerdictFor(AttackWith(world, player, input, now));
  const absl::StatusOr<int64_t> use_id = BeginItemUse(world, player, input, now);
  v1::Verdict verdict = VerdictFor(use_id.status());
  if (use_id.ok()) {
    verdict.set_kind(v1::VERDICT_KIND_PENDING);
    verdict.set_use_id(*use_id);
  }
  return verdict;
}

// `now` becomes the tick at which the input counts.
v1::Verdict ActAsPlayer(World& world, const v1::Input& input, const std::string& sender_id, int32_t& now) {
  State& state = world.state;
  const std::string& name = sender_id.empty() ? input.actor_id() : sender_id;
  const ActorId id = ActorNamed(state, name);
  if (id == kNobody) return VerdictFor(ActorNotFound(name));
  if (!IsPlayer(id)) return VerdictFor(NotAPlayer(name));
  Player& player = state.players[PlayerIndex(id)];
  const bool barred = state.paused_on_request && !sender_id.empty();
  if (!barred) now = TakeStamp(world, player, input.tick());
  v1::Verdict verdict = barred ? VerdictFor(EncounterPaused()) : Act(world, player, input, now);
  CountRefusal(state, id, verdict);
  return verdict;
}

v1::Verdict ApplyInput(World& world, const v1::Input& input, const std::string& sender_id, int32_t& now) {
  if (!sender_id.empty()) return ActAsPlayer(world, input, sender_id, now);
  switch (input.kind()) {
    case v1::INPUT_KIND_POSE:
      // Without a stamp it says nothing of the player's screen, so it leaves the player's hits waiting.
      if (const ActorId id = input.tick() == 0 ? kNobody : ActorNamed(world.state, input.actor_id());
          IsPlayer(id))
        now = TakeStamp(world, world.state.players[PlayerIndex(id)], input.tick());
      return VerdictFor(PlaceActor(world, input));
    case v1::INPUT_KIND_DAMAGE:
    case v1::INPUT_KIND_HEAL:
    case v1::INPUT_KIND_REVIVE:
      return VerdictFor(ChangeHealth(world, input));
    case v1::INPUT_KIND_SET_BLACKBOARD:
      return VerdictFor(SetBlackboard(world, input));
    default:
      return ActAsPlayer(world, input, sender_id, now);
  }
}

// Has a verdict made where it is to stay. Moving one shows in the cost of a tick.
template <typename Make>
struct InPlace {
  Make make;

  operator v1::Verdict() const { return make(); }  // NOLINT(google-explicit-constructor)
};

Outcome ApplyInputs(World& world, const v1::Command& command) {
  Outcome outcome;
  outcome.verdicts.reserve(command.inputs_size());
  const bool limited = world.state.rules.limits_work();
  for (const v1::Input& input : command.inputs()) {
    int32_t now = world.state.tick;
    if (world.state.over()) {
      outcome.verdicts.push_back(VerdictFor(EncounterOver(world.state.status)));
    } else if (limited && world.work.spent() > kMaxTickWork) {
      outcome.verdicts.push_back(VerdictFor(CallTooCostly()));
    } else {
      // Each input may take as much as a tick, so that many cheap ones never end a fight.
      if (limited) world.work.Limit(world.work.spent() + kMaxTickWork);
      outcome.verdicts.emplace_back(
          InPlace{[&] { return ApplyInput(world, input, command.sender_id(), now); }});
      if (world.unsettled || world.work.exhausted()) Settle(world);
    }
    outcome.verdicts.back().set_tick(now);
  }
  return outcome;
}

Outcome ApplyBlast(World& world, const v1::RadialDamage& blast) {
  State& state = world.state;
  const Vec3 origin = FromMessage(blast.origin());
  const Falloff falloff{FromMessage(blast.base_damage()), FromMessage(blast.minimum_damage()),
                        blast.inner_radius(), FromMessage(blast.radius()), blast.falloff()};
  Blow blow{ActorNamed(state, blast.causer_id()), world.Keep(blast.name()), world.Keep(blast.cues())};
  world.Emit({.kind = v1::EVENT_KIND_BLAST,
              .actor = blow.causer,
              .name = blow.name,
              .position = origin,
              .radius = falloff.radius});

  Outcome outcome;
  const auto hit = [&](Body& victim) {
    if (victim.id == blow.causer || !victim.alive() || !CheckTargetable(state, victim).ok()) return;
    const std::optional<float> damage = BlastDamage(world, victim, origin, falloff);
    if (!damage) return;
    const std::string name = NameOf(state, victim.id);
    if (std::find(blast.ignore_ids().begin(), blast.ignore_ids().end(), name) != blast.ignore_ids().end())
      return;
    FlushHits(world, victim.id);
    if (!victim.alive()) return;
    blow.amount = ModifiedDamage(world, blow.causer, victim.id, 0, *damage);
    const Impact impact = Hurt(world, victim, blow);
    v1::Hit& report = outcome.hits.emplace_back();
    report.set_actor_id(name);
    report.set_damage(impact < Impact::kHurt ? 0 : blow.amount);
    report.set_dodged(impact == Impact::kDodged);
    report.set_killed(impact == Impact::kKilled);
  };
  for (Ai& ai : state.ais) hit(ai);
  for (Player& player : state.players) {
    if (player.fighting()) hit(player);
  }
  return outcome;
}

absl::StatusOr<Outcome> Join(World& world, const v1::Command& command) {
  State& state = world.state;
  const v1::Player& newcomer = command.player();
  ActorId id = PlayerNamed(state, newcomer.player_id());
  const bool replaces = state.rules.rejoining_replaces_inventory() || command.replaces_inventory();
  if (id != kNobody && replaces && !newcomer.inventory_id().empty())
    state.identities[PlayerIndex(id)].inventory_id = newcomer.inventory_id();
  if (id != kNobody && !newcomer.wallet_inventory_id().empty())
    state.identities[PlayerIndex(id)].wallet_inventory_id = newcomer.wallet_inventory_id();
  if (id == kNobody) {
    if (state.players.size() == kMaxPlayers) return EncounterFull();
    LK_RETURN_IF_ERROR(AddPlayer(state, newcomer));
    id = state.players.back().id;
  } else {
    Player& known = state.players[PlayerIndex(id)];
    if (!newcomer.stats().empty() || !newcomer.equipment_inventory_ids().empty())
      SetStats(state, id, newcomer);
    if (!known.auras.empty()) Reassess(world, known);
    if (std::exchange(known.present, true)) return Outcome{};
  }
  WatchForWipe(state);
  const Player& player = state.players[PlayerIndex(id)];
  world.Emit({.kind = v1::EVENT_KIND_JOINED,
              .actor = id,
              .health = static_cast<float>(player.health),
              .position = player.position});
  if (player.alive() && !state.awaits_spawn) Fire(world, {Happening::kSpawned, id});
  return Outcome{};
}

absl::StatusOr<Outcome> Leave(World& world, const std::string& player_id) {
  const ActorId id = PlayerNamed(world.state, player_id);
  if (id == kNobody) return PlayerNotFound(player_id);
  FlushHits(world, id);
  if (std::exchange(world.state.players[PlayerIndex(id)].present, false)) {
    world.Emit({.kind = v1::EVENT_KIND_LEFT, .actor = id});
    CancelMoments(world, id);
    Forget(world, id);
    WatchForWipe(world.state);
  }
  return Outcome{};
}

Outcome SetPaused(World& world, bool paused, bool on_request) {
  world.state.paused_on_request = paused && (on_request || world.state.paused_on_request);
  const v1::EncounterStatus status = paused ? v1::ENCOUNTER_STATUS_PAUSED : v1::ENCOUNTER_STATUS_RUNNING;
  if (std::exchange(world.state.status, status) != status) {
    world.Emit({.kind = paused ? v1::EVENT_KIND_PAUSED : v1::EVENT_KIND_RESUMED});
  }
  return {};
}

absl::StatusOr<Outcome> Dispatch(World& world, const v1::Command& command) {
  const v1::CommandKind kind = command.kind();
  if (kind == v1::COMMAND_KIND_ITEM_CONSUMED || kind == v1::COMMAND_KIND_ITEM_REFUSED) {
    return SettleItemUse(world, command);
  }
  if (world.state.over()) return EncounterOver(world.state.status);
  // So that nobody gets a blow in before the boss has its first auras.
  if (world.state.awaits_spawn && kind <= v1::COMMAND_KIND_RADIAL_DAMAGE) {
    SpawnAll(world);
    Settle(world);
    if (world.state.over() && kind != v1::COMMAND_KIND_INPUTS) return Outcome{};
  }
  switch (kind) {
    case v1::COMMAND_KIND_INPUTS:
      return ApplyInputs(world, command);
    case v1::COMMAND_KIND_RADIAL_DAMAGE:
      return ApplyBlast(world, command.radial_damage());
    case v1::COMMAND_KIND_JOIN:
      return Join(world, command);
    case v1::COMMAND_KIND_LEAVE:
      return Leave(world, command.player_id());
    case v1::COMMAND_KIND_PAUSE:
    case v1::COMMAND_KIND_RESUME:
      return SetPaused(world, kind == v1::COMMAND_KIND_PAUSE, command.on_request());
    case v1::COMMAND_KIND_ABANDON:
      EndFight(world, v1::ENCOUNTER_STATUS_ABANDONED, command.reason());
      return Outcome{};
    default:
      EndFight(world, v1::ENCOUNTER_STATUS_ENDED);
      return Outcome{};
  }
}

}  // namespace

absl::StatusOr<Outcome> ApplyCommand(World& world, const v1::Command& command) {
  absl::StatusOr<Outcome> outcome = Dispatch(world, command);
  if ((world.unsettled || world.work.exhausted()) && !world.state.over()) Settle(world);
  return outcome;
}

}  // namespace lairkeep::combat::sim
