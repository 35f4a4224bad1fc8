#include "combat/sim/hash.h"

#include <bit>
#include <string>

#include "combat/sim/actors.h"
#include "combat/sim/version1.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

// A value counts under its tag, and not at all while it is 0. So a new value that takes a new tag, and is 0
// in a fight that does not use its feature, leaves that fight's hash as it was. Tags and their order are
// permanent. An entry of a list begins with a value that is never 0, so that its place counts.
class Hasher {
 public:
  explicit Hasher(uint64_t hash) : hash_(hash) {}

  // The values take the tags from `tag` up.
  template <typename... Values>
  void Add(uint64_t tag, Values... values) {
    (AddWord(tag++, WordOf(values)), ...);
  }

  // Takes three tags.
  void AddPoint(uint64_t tag, Vec3 point) { Add(tag, point.x, point.y, point.z); }

  uint64_t hash() const { return hash_; }

 private:
  static uint64_t WordOf(float value) { return std::bit_cast<uint32_t>(value); }
  static uint64_t WordOf(double value) { return std::bit_cast<uint64_t>(value); }
  template <typename Whole>
  static uint64_t WordOf(Whole value) {
    return static_cast<uint64_t>(value);
  }

  void AddWord(uint64_t tag, uint64_t word) {
    if (word == 0) return;
    for (const uint64_t part : {tag, word}) hash_ = std::rotl((hash_ ^ part) * 0x9E3779B97F4A7C15, 29);
  }

  uint64_t hash_;
};

void HashAuras(const std::vector<HeldAura>& auras, Hasher& hasher) {
  for (const HeldAura& held : auras)
    hasher.Add(120, true, held.aura, held.caster, held.stacks, held.end_tick, held.pulse_tick);
}

void HashScope(const Scope& scope, Hasher& hasher) {
  hasher.Add(900, scope.self, scope.subject, scope.source, scope.attack_tick, scope.hits, scope.amount);
  hasher.AddPoint(906, scope.here);
  for (const Vec3 name : scope.names) hasher.Add(910, true, name.x, name.y, name.z);
}

void HashHit(const Hit& hit, Hasher& hasher) {
  hasher.Add(810, true, hit.tick, hit.causer, hit.attack, hit.area, hit.damage.value_or(-1));
  for (const Step& step : hit.steps) {
    hasher.Add(820, true, step.effect, step.waits, step.who, step.other, step.amount, step.ticks);
    hasher.AddPoint(827, step.place);
    hasher.AddPoint(830, step.aim);
    HashScope(step.scope, hasher);
  }
}

void HashHazard(const Hazard& hazard, const Uses& uses, Hasher& hasher) {
  hasher.Add(600, true, hazard.area, hazard.causer, hazard.land_tick, hazard.scale);
  hasher.AddPoint(605, hazard.position);
  if (!uses.formulas) return;
  hasher.Add(608, hazard.start_tick, hazard.target, hazard.attack_tick, hazard.end_tick, hazard.pulse_tick,
             hazard.toward, hazard.yaw, hazard.climb, hazard.hits);
  for (const ActorId id : hazard.struck) hasher.Add(630, id);
}

void HashScript(const ScriptState& script, Hasher& hasher) {
  hasher.AddPoint(1000, script.facing);
  for (const std::vector<Vec3>& points : script.points) {
    hasher.Add(1003, true);
    for (const Vec3 point : points) hasher.Add(1004, true, point.x, point.y, point.z);
  }
  for (const float value : script.variables) hasher.Add(1010, true, value);
  for (const float damage : script.part_damage) hasher.Add(1020, true, damage);
  for (const Delayed& delayed : script.delayed) {
    hasher.Add(1030, true, delayed.tick, delayed.effect, delayed.count);
    HashScope(delayed.scope, hasher);
  }
  for (const ForcedMove& move : script.moves)
    hasher.Add(1040, move.actor, move.start_tick, move.end_tick, move.goal.x, move.goal.y, move.goal.z);
  for (const Remains& remains : script.remains) {
    hasher.Add(1050, remains.id);
    hasher.AddPoint(1051, remains.position);
    hasher.AddPoint(1054, remains.forward);
    HashAuras(remains.auras, hasher);
  }
}

void HashCharacter(const Character& character, Hasher& hasher) {
  hasher.Add(230, character.player_class, character.damage_dealt, character.damage_taken,
             character.healing_done);
  for (const float stat : character.stats) hasher.Add(240, true, stat);
  for (const int32_t tick : character.ready_ticks) hasher.Add(250, true, tick);
}

void HashBody(const Body& body, Hasher& hasher) {
  hasher.Add(100, body.id, body.health, body.max_health, body.dodge_end_tick);
  hasher.AddPoint(104, body.position);
  hasher.Add(107, body.flags, body.speed_change, body.own_max_health);
  HashAuras(body.auras, hasher);
}

void HashPlayer(const Player& player, const Identity& identity, Hasher& hasher) {
  HashBody(player, hasher);
  hasher.Add(200, identity.inventory_id.empty(), player.present, player.yaw, player.stride,
             player.stride_tick, player.dodge_ready_tick, player.attack, player.chain_step,
             player.attack_ready_tick, player.item_ready_tick, player.pending_item, player.pending_use_id,
             player.pending_ally);
}

void HashMemory(const tree::Memory& memory, Hasher& hasher) {
  hasher.Add(400, memory.wake_tick, memory.chance_seed);
  for (const float value : memory.blackboard) hasher.Add(403, true, value);
  for (const tree::NodeMemory& node : memory.nodes)
    hasher.Add(410, true, node.stage, node.start_tick, node.end_tick, node.child);
  for (const tree::DecoratorMemory& decorator : memory.decorators)
    hasher.Add(420, true, decorator.count, decorator.seen);
  for (const int32_t timer : memory.services) hasher.Add(430, true, timer);
}

void HashAi(const Ai& ai, Hasher& hasher) {
  HashBody(ai, hasher);
  hasher.Add(300, ai.speed, ai.attack_node, ai.attack_start_tick, ai.motion_node, ai.interlude_end_tick,
             ai.interlude_phase, ai.intent_speed);
  hasher.AddPoint(307, ai.forward);
  hasher.AddPoint(310, ai.home);
  hasher.AddPoint(313, ai.intent_goal);
  for (const int32_t service : ai.speed_services) hasher.Add(316, true, service);
  for (const Standing& standing : ai.standings) {
    hasher.Add(320, true, standing.threat, standing.struck, standing.provoked, standing.lured,
               standing.unreachable, standing.look_tick);
  }
  hasher.AddPoint(330, ai.swept.position);
  hasher.AddPoint(333, ai.swept.forward);
  hasher.AddPoint(336, ai.route.goal);
  hasher.Add(339, ai.route.within, ai.route.lost, ai.walks_paid_until, ai.looks_paid_until, ai.detoured);
  hasher.AddPoint(344, ai.noticed_from);
  for (const Vec3 corner : ai.route.corners) hasher.Add(350, true, corner.x, corner.y, corner.z);
  for (const auto& [tick, position] : ai.trail)
    hasher.Add(360, true, tick, position.x, position.y, position.z);
  for (const Timer& timer : ai.timers) hasher.Add(370, true, timer.tick, timer.firings);
  HashMemory(ai.memory, hasher);
}

}  // namespace

void HashTexts(Definition& definition) {
  definition.text_hashes.clear();
  for (const std::string& text : definition.texts) definition.text_hashes.push_back(StableHash(text));
  definition.version1_text_numbers = version1::NumberTexts(definition);
}

uint64_t DigestEvent(const State& state, const Event& event) {
  const Definition& definition = *state.definition;
  if (!state.rules.hashes_by_tag()) return version1::DigestEvent(state.event_digest, event, definition);
  Hasher hasher(state.event_digest);
  // A command's own words are left out, as they decide nothing and may name a player.
  const uint64_t name = event.name.from_command ? 0 : definition.text_hashes[event.name.first];
  hasher.Add(1, event.kind, event.tick, event.actor, event.target, name, event.amount, event.health,
             event.radius, event.end_tick, event.interrupted, event.number);
  hasher.AddPoint(12, event.position);
  hasher.Add(15, event.hit_tick, event.tags, event.area.yaw);
  return hasher.hash();
}

uint64_t HashState(const State& state) {
  if (!state.rules.hashes_by_tag()) return version1::HashState(state);
  Hasher hasher(state.definition->hash);
  hasher.Add(1, state.rules.version, state.clock, state.player_inputs, state.external_movement, state.show_ai,
             state.tick, state.status, state.phase, state.reset_tick, state.wipe_tick, state.past_leash,
             state.random.state, state.event_digest, state.sequence, state.commands, state.item_uses,
             state.summoned, state.rewind_ticks, state.awaits_pull, state.returning, state.paused_on_request,
             state.awaits_spawn, !state.party_inventory_id.empty());
  if (state.siege) hasher.Add(30, true, state.siege->first_hurt_tick, state.siege->last_hurt_tick);
  for (const Box& box : state.obstacles)
    hasher.Add(500, true, box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
  for (const Player& player : state.players) {
    HashPlayer(player, state.identities[PlayerIndex(player.id)], hasher);
    HashCharacter(state.characters[PlayerIndex(player.id)], hasher);
  }
  for (const Ai& ai : state.ais) HashAi(ai, hasher);
  for (const Hazard& hazard : state.hazards) HashHazard(hazard, state.definition->uses, hasher);
  for (const Award& award : state.awards) hasher.Add(700, true, award.player, award.item, award.quantity);
  for (const Lag& lag : state.lags) {
    hasher.Add(800, true, lag.stamps, lag.last_stamp);
    for (const Hit& hit : lag.waiting) HashHit(hit, hasher);
  }
  HashScript(state.script, hasher);
  return hasher.hash();
}

}  // namespace lairkeep::combat::sim
