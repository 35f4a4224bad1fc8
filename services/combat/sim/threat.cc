#include "combat/sim/threat.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/damage.h"
#include "combat/sim/modifiers.h"
#include "combat/sim/senses.h"

namespace lairkeep::combat::sim {

float ThreatFactor(World& world, ActorId player, TagSet tags) {
  return ClassOf(world.state, player).threat * FactorOf(world, player, Quantity::kThreat, tags);
}

void AddThreat(Ai& ai, ActorId player, float amount) {
  float& threat = ai.standings[PlayerIndex(player)].threat;
  threat = std::clamp(threat + amount, 0.0F, kMaxAmount);
}

void ChangeThreat(World& world, ActorId player, ActorId holder, Manner manner, float amount) {
  Ai* ai = FindAi(world.state, holder);
  if (ai == nullptr || !ai->alive() || !IsPlayer(player) || !CheckHurtable(world.state, holder).ok()) return;
  Standing& standing = ai->standings[PlayerIndex(player)];
  if (manner == Manner::kUsual) return AddThreat(*ai, player, amount);
  if (manner != Manner::kTaunt) {
    standing.threat =
        std::clamp(manner == Manner::kScale ? standing.threat * amount : amount, 0.0F, kMaxAmount) + 0.0F;
    return;
  }
  // Level with the top is enough, as a challenger needs a margin.
  world.work.Charge(ai->standings.size());
  standing.threat = std::ranges::max(ai->standings, {}, &Standing::threat).threat;
  standing.provoked = true;
  if (world.state.players[PlayerIndex(player)].exposed())
    Remember(world, *ai, kTargetKey, static_cast<float>(player));
}

}  // namespace lairkeep::combat::sim
