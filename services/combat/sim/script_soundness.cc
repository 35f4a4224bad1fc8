#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/ranges.h"
#include "combat/sim/soundness.h"

namespace lairkeep::combat::sim {
namespace {

// Above any damage once it is scaled, and any result of an expression.
constexpr float kLargestValue = 1e31F;

class ScriptSoundness {
 public:
  explicit ScriptSoundness(const State& state) : state_(state), definition_(*state.definition) {}

  bool OfAll() const {
    const ScriptState& script = state_.script;
    bool bodies = true;
    ForEachBody(state_, [&](const Body& body) { bodies = bodies && Of(body); });
    return bodies && IsPoint(script.facing, 2) && state_.hazards_started >= 0 &&
           Each(state_.hazards, kMaxHazards) && Exactly(state_.characters, state_.players.size()) &&
           Exactly(script.points, definition_.points.size()) &&
           Exactly(script.variables, definition_.variables.size()) &&
           Exactly(script.part_damage, definition_.parts.size()) &&
           Each(script.delayed, kMaxDelayedEffects) && Each(script.moves, kMaxPlayers + kMaxAiActors) &&
           Each(script.remains, kMaxPlayers + kMaxSummons + 1) &&
           std::ranges::all_of(state_.lags,
                               [&](const Lag& lag) { return Each(lag.waiting, kMaxWaitingHits); }) &&
           std::ranges::all_of(state_.ais, [&](const Ai& ai) {
             return Exactly(ai.timers, CreatureOf(state_, ai).triggers.size());
           });
  }

 private:
  template <typename List>
  bool Each(const List& list, size_t most) const {
    return list.size() <= most && std::ranges::all_of(list, [&](const auto& entry) { return Of(entry); });
  }

  template <typename List>
  bool Exactly(const List& list, size_t size) const {
    return list.size() == size && Each(list, size);
  }

  template <typename... Ids>
  bool AreActors(Ids... ids) const {
    return (MayBeActor(state_, static_cast<float>(ids)) && ...);
  }

  static bool Of(float amount) { return IsSignedAmount(amount); }
  static bool Of(Vec3 point) { return IsPoint(point); }
  static bool Of(const Timer& timer) { return IsTick(timer.tick) && Within(timer.firings, 0, kMaxCount); }
  bool Of(const std::vector<Vec3>& points) const { return !points.empty() && Each(points, kMaxListEntries); }

  bool Of(const Body& body) const {
    return Within(body.speed_change, -1, kMaxScale) && IsAmount(body.own_max_health) &&
           Each(body.auras, definition_.auras.size());
  }

  bool Of(const HeldAura& held) const {
    return IsIndex(held.aura, definition_.auras) && AreActors(held.caster) &&
           Within(held.stacks, 1, kMaxCount) && held.end_tick >= 0 &&
           (held.pulse_tick == tree::kNever || definition_.auras[held.aura].every != kNone);
  }

  bool Of(const Character& character) const {
    const PlayerRules& rules = definition_.players;
    return (character.player_class == 0 || IsIndex(character.player_class, rules.classes)) &&
           Exactly(character.stats, definition_.stats.size()) &&
           character.ready_ticks.size() == rules.cooldowns.size() && IsAmount(character.damage_dealt) &&
           IsAmount(character.damage_taken) && IsAmount(character.healing_done);
  }

  bool Of(const Hazard& hazard) const {
    return IsIndex(hazard.area, definition_.areas) && hazard.causer != kNobody &&
           AreActors(hazard.causer, hazard.target, hazard.toward) && IsPoint(hazard.position) &&
           IsTick(hazard.land_tick) && IsTick(hazard.end_tick) && IsTick(hazard.pulse_tick) &&
           Within(hazard.scale, 0, kMaxScale) && Within(hazard.yaw, -180, 180) &&
           Within(hazard.climb, -kMaxScale, kMaxScale) && IsTick(hazard.hits) &&
           hazard.struck.size() <= kMaxPlayers + kMaxSummons + 1;
  }

  bool Of(const Scope& scope) const {
    return scope.self != kNobody && AreActors(scope.self, scope.subject, scope.source) &&
           IsPoint(scope.here) && IsAmount(scope.hits) && Within(scope.amount, 0, kLargestValue) &&
           std::ranges::all_of(scope.names, [](Vec3 name) { return IsPoint(name, kLargestValue); });
  }

  bool Of(const Step& step) const {
    if (!IsIndex(step.effect, definition_.effects)) return false;
    const Verb verb = definition_.effects[step.effect].verb;
    const bool counts = verb == Verb::kApply || verb == Verb::kRemove || verb == Verb::kArea;
    const bool is_signed = verb == Verb::kThreat;
    return (step.waits || verb < Verb::kLet) && Of(step.scope) && AreActors(step.who, step.other) &&
           Within(step.amount, is_signed ? -kMaxAmount : 0, counts ? kMaxFightTicks : kMaxAmount) &&
           IsTick(step.ticks) && IsPoint(step.place) && IsPoint(step.aim, 4 * kMaxCoordinate);
  }

  bool Of(const Hit& hit) const {
    return IsTick(hit.tick) && hit.causer < 0 && AreActors(hit.causer) &&
           Within(hit.damage.value_or(0), 0, kLargestValue) &&
           IsIndex(hit.attack, definition_.attacks, kNone) && IsIndex(hit.area, definition_.areas, kNone) &&
           (hit.attack != kNone || hit.area != kNone || !hit.steps.empty()) &&
           Each(hit.steps, kMaxStepsOfAHit);
  }

  bool Of(const Delayed& delayed) const {
    return IsIndex(delayed.effect, definition_.effects) &&
           Within<int64_t>(delayed.count, 0, std::ssize(definition_.effects) - delayed.effect) &&
           Of(delayed.scope);
  }

  bool Of(const ForcedMove& move) const {
    return AreActors(move.actor) && IsPoint(move.goal) && IsTick(move.end_tick);
  }

  bool Of(const Remains& remains) const {
    return remains.id != kNobody && AreActors(remains.id) && IsPoint(remains.position) &&
           IsPoint(remains.forward, 2) && Each(remains.auras, definition_.auras.size());
  }

  const State& state_;
  const Definition& definition_;
};

}  // namespace

bool IsScriptSound(const State& state) { return ScriptSoundness(state).OfAll(); }

}  // namespace lairkeep::combat::sim
