#include "combat/sim/items.h"

#include <algorithm>

#include "combat/sim/abilities.h"
#include "combat/sim/actors.h"
#include "combat/sim/convert.h"
#include "combat/sim/damage.h"
#include "combat/sim/errors.h"
#include "combat/sim/evaluator.h"
#include "combat/sim/latency.h"
#include "combat/sim/refusals.h"
#include "combat/sim/triggers.h"
#include "common/base/status.h"

namespace lairkeep::combat::sim {
namespace {

void AnnounceRefusal(World& world, const Player& player, const std::string& reason) {
  world.Emit({.kind = v1::EVENT_KIND_ITEM_REFUSED,
              .actor = player.id,
              .name = world.definition.players.items[player.pending_item].name,
              .reason = world.Keep(reason),
              .number = player.pending_use_id});
}

Player& PatientOf(State& state, Player& user) {
  return user.pending_ally == kNobody ? user : state.players[PlayerIndex(user.pending_ally)];
}

void TakeEffect(World& world, Player& player) {
  const Item& item = world.definition.players.items[player.pending_item];
  Player& patient = PatientOf(world.state, player);
  Fire(world, {Happening::kItemUsed, player.id, player.id, item.name, 0, item.tags});
  UseAbility(world, player, item, patient.id, world.state.tick);
  float gained = 0;
  if (item.heal != kNone && patient.alive())
    gained = Heal(world, patient,
                  {player.id, item.name, {}, AmountOf(world, item.heal, player.id, patient.id), item.tags});
  player.item_ready_tick = world.state.tick + item.cooldown_ticks;
  world.Emit({.kind = v1::EVENT_KIND_ITEM_USED,
              .actor = player.id,
              .target = player.pending_ally,
              .name = item.name,
              .amount = gained,
              .health = static_cast<float>(patient.health),
              .position = patient.position,
              .number = player.pending_use_id});
}

absl::Status CheckFighting(const State& state, const Player& player) {
  if (!player.present) return ActorNotFound(NameOf(state, player.id));
  return player.alive() ? absl::OkStatus() : ActorDead(NameOf(state, player.id));
}

absl::Status CheckPatient(World& world, const Player& user, const Player& patient, const Item& item,
                          int32_t now) {
  const State& state = world.state;
  LK_RETURN_IF_ERROR(CheckAlly(state, item, patient));
  const bool only_heals =
      item.effects.count == 0 && item.heal != kNone &&
      (world.definition.terms[item.heal].op != Op::kConstant || world.definition.terms[item.heal].value > 0);
  if (state.rules.checks_item_targets() && only_heals && patient.health == patient.max_health)
    return HealthFull(NameOf(state, patient.id));
  return CheckAbility(world, user, item, item.name, patient.id, now);
}

absl::Status CanTakeEffect(World& world, Player& player) {
  State& state = world.state;
  if (state.over()) return EncounterOver(state.status);
  LK_RETURN_IF_ERROR(CheckFighting(state, player));
  return CheckPatient(world, player, PatientOf(state, player),
                      world.definition.players.items[player.pending_item], state.tick);
}

// Nobody if the item is for its user.
absl::StatusOr<ActorId> FindAlly(const State& state, const Player& user, const Item& item,
                                 const std::string& name) {
  if (name.empty() || !state.rules.checks_item_targets() || PlayerNamed(state, name) == user.id)
    return kNobody;
  if (!item.on_allies) return ItemOnlyForUser(state.definition->Text(item.name));
  const ActorId id = ActorNamed(state, name);
  if (id == kNobody) return ActorNotFound(name);
  if (!IsPlayer(id)) return NotAPlayer(name);
  return id;
}

}  // namespace

absl::StatusOr<int64_t> BeginItemUse(World& world, Player& player, const v1::Input& input, int32_t now) {
  State& state = world.state;
  const std::vector<Item>& items = world.definition.players.items;
  const auto item = std::ranges::find_if(
      items, [&](const Item& each) { return world.definition.Text(each.name) == input.item_id(); });
  const Identity& identity = state.identities[PlayerIndex(player.id)];
  if (item == items.end()) return ItemNotUsable(input.item_id());
  if (identity.inventory_id.empty()) return NoInventory(identity.player_id);
  if (player.pending_item != kNone) return ItemUsePending(identity.player_id);
  if (now < player.item_ready_tick) return NotReady("use an item", player.item_ready_tick, now);
  LK_ASSIGN_OR_RETURN(const ActorId ally, FindAlly(state, player, *item, input.target_id()));
  LK_RETURN_IF_ERROR(
      CheckPatient(world, player, ally == kNobody ? player : state.players[PlayerIndex(ally)], *item, now));
  player.pending_item = static_cast<int32_t>(item - items.begin());
  player.pending_ally = ally;
  player.pending_use_id = ++state.item_uses;
  return player.pending_use_id;
}

absl::StatusOr<Outcome> SettleItemUse(World& world, const v1::Command& command) {
  const auto player = std::ranges::find_if(world.state.players, [&](const Player& each) {
    return each.pending_item != kNone && each.pending_use_id == command.use_id();
  });
  if (player == world.state.players.end()) return ItemUseNotFound(command.use_id());

  const bool consumed = command.kind() == v1::COMMAND_KIND_ITEM_CONSUMED;
  if (consumed) {
    FlushHits(world, player->id);
    if (player->fighting()) FlushHits(world, player->pending_ally);
  }
  v1::Verdict verdict =
      VerdictFor(consumed ? CanTakeEffect(world, *player) : absl::AbortedError(command.reason()));
  verdict.set_use_id(command.use_id());
  const bool applies = verdict.kind() == v1::VERDICT_KIND_ACCEPTED;
  if (!world.state.over()) {
    if (applies) {
      TakeEffect(world, *player);
    } else {
      AnnounceRefusal(world, *player, verdict.reason());
      CountRefusal(world.state, player->id, verdict);
    }
    player->pending_item = kNone;
  }
  return Outcome{.verdicts = {std::move(verdict)}, .refund = consumed && !applies};
}

void RefusePendingItems(World& world) {
  for (const Player& player : world.state.players) {
    if (player.pending_item == kNone) continue;
    AnnounceRefusal(world, player, std::string(EncounterOver(world.state.status).message()));
  }
}

}  // namespace lairkeep::combat::sim
