#include "combat/sim/soundness.h"

#include <algorithm>
#include <cmath>

#include "combat/sim/actors.h"
#include "combat/sim/ranges.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

constexpr int64_t kMaxCounter = int64_t{1} << 62;

bool IsCounter(int64_t count) { return Within(count, 0, kMaxCounter); }
bool IsName(const std::string& name) {
  return name.size() <= kMaxIdBytes && ValidUtf8Prefix(name) == name.size();
}

class Soundness {
 public:
  explicit Soundness(const State& state) : state_(state), definition_(*state.definition) {}

  bool OfAll() const {
    const auto each = [&](const auto& list, size_t most) {
      return list.size() <= most && std::ranges::all_of(list, [&](const auto& entry) { return Of(entry); });
    };
    return OfSettings() && OfProgress() && each(state_.obstacles, kMaxObstacles) &&
           state_.identities.size() == state_.players.size() && each(state_.identities, kMaxPlayers) &&
           each(state_.players, kMaxPlayers) && !state_.ais.empty() && each(state_.ais, kMaxAiActors) &&
           each(state_.awards, (kMaxPlayers + 1) * (kMaxLootItems + 1)) &&
           each(state_.lags, state_.players.size()) && each(state_.refusals, kMaxPlayers * kMaxRefusalCauses);
  }

 private:
  bool IsAiId(ActorId id) const {
    return id < 0 && id >= kLastAddId && IsIndex(CreatureIndex(id), definition_.creatures);
  }

  bool IsPlayerId(ActorId id) const { return IsPlayer(id) && PlayerIndex(id) < state_.players.size(); }

  bool OfSettings() const {
    return IsRulesVersion(state_.rules.version) && IsName(state_.encounter_id) && IsName(state_.boss_id) &&
           IsName(state_.party_inventory_id) && IsName(state_.party_owner_id) &&
           Within(state_.clock, v1::CLOCK_REAL_TIME, v1::CLOCK_MANUAL) &&
           Within(state_.rewind_ticks, 0, kMaxRewindTicks) &&
           Within(state_.pause_after_ms, 0, kMostPauseAfterMs);
  }

  bool OfProgress() const {
    return Within(state_.tick, 0, kMaxFightTicks) &&
           Within(state_.status, v1::ENCOUNTER_STATUS_RUNNING, v1::ENCOUNTER_STATUS_ENDED) &&
           IsIndex(state_.phase, definition_.phases) && IsTick(state_.reset_tick) && state_.wipe_tick >= 0 &&
           IsCounter(state_.sequence) && IsCounter(state_.commands) && IsCounter(state_.item_uses) &&
           Within(state_.summoned, 0, kMaxSummons) &&
           (!state_.siege || (IsTick(state_.siege->first_hurt_tick) && IsTick(state_.siege->last_hurt_tick)));
  }

  static bool Of(const Box& box) { return IsPoint(box.min) && IsPoint(box.max); }
  static bool Of(const Identity& identity) {
    return IsName(identity.player_id) && IsName(identity.inventory_id) &&
           IsName(identity.wallet_inventory_id);
  }

  static bool OfBody(const Body& body) {
    return IsPoint(body.position) && body.max_health > 0 && IsAmount(body.max_health) &&
           Within(body.health, 0, body.max_health) && IsTick(body.dodge_end_tick);
  }

  bool Of(const Player& player) const {
    return player.id == &player - state_.players.data() + 1 && OfBody(player) &&
           Within(player.yaw, -180, 180) && IsAmount(player.stride) &&
           Within(player.stride_tick, 0, state_.tick) && IsTick(player.dodge_ready_tick) &&
           IsTick(player.attack_ready_tick) && IsTick(player.item_ready_tick) &&
           IsIndex(player.attack, definition_.players.attacks, kNone) &&
           Within(player.chain_step, 0, kMaxListEntries) &&
           IsIndex(player.pending_item, definition_.players.items, kNone) &&
           Within(player.pending_use_id, 0, state_.item_uses) &&
           (player.pending_ally == kNobody || IsPlayerId(player.pending_ally));
  }

  bool Of(const Ai& ai) const {
    const bool is_boss = &ai == &state_.ais.front();
    if (!IsAiId(ai.id) || (is_boss ? ai.id != kBossActor : ai.id > AddId(1, 0))) return false;
    if (ai.creature != CreatureIndex(ai.id)) return false;
    const tree::Program& program = CreatureOf(state_, ai).tree;
    return OfBody(ai) && (ai.alive() || state_.over()) && IsPoint(ai.forward, 2) && IsPoint(ai.home) &&
           IsPoint(ai.intent_goal) && IsAmount(ai.intent_speed) && Within(ai.speed, 0, kMaxCoordinate) &&
           IsTaskNode(ai, ai.attack_node, TaskKind::kAttack, TaskKind::kAttack) &&
           IsTaskNode(ai, ai.motion_node, TaskKind::kMoveTo, TaskKind::kTurnTo) &&
           IsTick(ai.attack_start_tick) && IsTick(ai.interlude_end_tick) &&
           IsIndex(ai.interlude_phase, definition_.phases) &&
           ai.speed_services.size() <= program.services.size() &&
           std::ranges::all_of(ai.speed_services,
                               [&](int32_t index) { return IsIndex(index, program.services); }) &&
           ai.standings.size() == state_.players.size() &&
           std::ranges::all_of(ai.standings, IsAmount, &Standing::threat) && OfMemory(ai.memory, program) &&
           OfMovement(ai);
  }

  static bool OfMovement(const Ai& ai) {
    const auto is_point = [](Vec3 point) { return IsPoint(point); };
    return IsPoint(ai.noticed_from) && IsPoint(ai.swept.position) && IsPoint(ai.swept.forward, 2) &&
           IsPoint(ai.route.goal) && IsAmount(ai.route.within) &&
           std::ranges::all_of(ai.route.corners, is_point) && ai.trail.size() <= kMaxRewindTicks + 1 &&
           std::ranges::all_of(ai.trail, is_point, &Footprint::position) && IsCounter(ai.walks_paid_until) &&
           IsCounter(ai.looks_paid_until);
  }

  bool IsTaskNode(const Ai& ai, int32_t node, TaskKind one, TaskKind other) const {
    const std::vector<tree::Node>& nodes = CreatureOf(state_, ai).tree.nodes;
    if (node == kNone) return true;
    return IsIndex(node, nodes) && nodes[node].kind == tree::NodeKind::kTask &&
           (TaskAt(state_, ai, node).kind == one || TaskAt(state_, ai, node).kind == other);
  }

  bool OfMemory(const tree::Memory& memory, const tree::Program& program) const {
    if (memory.blackboard.size() != definition_.keys.size() || memory.nodes.size() != program.nodes.size() ||
        memory.decorators.size() != program.decorators.size() ||
        memory.services.size() != program.services.size())
      return false;
    for (size_t key = 0; key < definition_.keys.size(); ++key) {
      if (!IsValueOf(definition_.keys[key], memory.blackboard[key])) return false;
    }
    for (int32_t node = 0; node < std::ssize(program.nodes); ++node) {
      if (!OfNode(memory.nodes[node], program, node)) return false;
    }
    const auto is_sound = [](const tree::DecoratorMemory& decorator) {
      return IsTick(decorator.count) && IsAmount(std::abs(decorator.seen));
    };
    return memory.wake_tick >= 0 && std::ranges::all_of(memory.decorators, is_sound) &&
           std::ranges::all_of(memory.services, IsTick);
  }

  bool IsValueOf(const Key& key, float value) const {
    if (key.type == KeyType::kEnum) return Within(value, 0, static_cast<float>(key.values.size() - 1));
    if (key.type != KeyType::kActor) return IsAmount(std::abs(value));
    return MayBeActor(state_, value);
  }

  bool OfNode(const tree::NodeMemory& own, const tree::Program& program, int32_t node) const {
    if (own.stage > tree::Stage::kRepeating || !Within(own.start_tick, -1, state_.tick)) return false;
    const tree::Node& spec = program.nodes[node];
    if (spec.is_leaf()) return own.end_tick >= 0;
    if (own.child < 0 || own.child >= spec.end) return false;
    const bool between_runs = own.stage == tree::Stage::kIdle || own.stage == tree::Stage::kRepeating;
    if (between_runs || spec.kind == tree::NodeKind::kParallel) return true;
    int32_t child = node + 1;
    while (child < own.child) child = program.nodes[child].end;
    return child == own.child;
  }

  bool Of(const Lag& lag) const { return Within(lag.last_stamp, 0, state_.tick); }

  bool Of(const Refusals& refusals) const {
    return IsPlayerId(refusals.player) && IsName(refusals.cause) && IsCounter(refusals.count);
  }

  bool Of(const Award& award) const {
    return IsIndex(award.player, state_.players, kNone) &&
           IsIndex(award.item, definition_.loot.items, definition_.loot.exchange_id.empty() ? 0 : kNone) &&
           Within(award.quantity, 1, kMaxCounter);
  }

  const State& state_;
  const Definition& definition_;
};

}  // namespace

bool IsSound(const State& state) { return Soundness(state).OfAll() && IsScriptSound(state); }

}  // namespace lairkeep::combat::sim
