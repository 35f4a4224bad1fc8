#include "combat/sim/save_fields.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/save_points.h"
#include "combat/sim/save_script.h"

namespace lairkeep::combat::sim {
namespace {

void Store(const Body& body, saved::Body& out) {
  out.set_id(body.id);
  StorePoint(body.position, *out.mutable_position());
  out.set_health(body.health);
  out.set_max_health(body.max_health);
  out.set_dodge_end_tick(body.dodge_end_tick);
  if (body.auras.empty() && body.flags == 0) return;
  out.set_flags(body.flags);
  out.set_speed_change(body.speed_change);
  out.set_own_max_health(body.own_max_health);
  StoreAuras(body.auras, *out.mutable_auras());
}

bool Load(const saved::Body& in, Body& body) {
  body.id = in.id();
  body.health = in.health();
  body.max_health = in.max_health();
  body.dodge_end_tick = in.dodge_end_tick();
  body.flags = static_cast<uint8_t>(in.flags());
  body.speed_change = in.speed_change();
  body.own_max_health = in.own_max_health();
  body.auras = LoadAuras(in.auras());
  return LoadPoint(in.position(), body.position);
}

void Store(const Player& player, const Identity& identity, saved::Player& out) {
  Store(player, *out.mutable_body());
  out.set_player_id(identity.player_id);
  out.set_inventory_id(identity.inventory_id);
  if (!identity.wallet_inventory_id.empty()) out.set_wallet_inventory_id(identity.wallet_inventory_id);
  out.set_present(player.present);
  out.set_yaw(player.yaw);
  out.set_stride(player.stride);
  out.set_stride_tick(player.stride_tick);
  out.set_dodge_ready_tick(player.dodge_ready_tick);
  out.set_attack(player.attack);
  out.set_chain_step(player.chain_step);
  out.set_attack_ready_tick(player.attack_ready_tick);
  out.set_item_ready_tick(player.item_ready_tick);
  out.set_pending_item(player.pending_item);
  out.set_pending_use_id(player.pending_use_id);
  out.set_pending_ally(player.pending_ally);
}

bool Load(const saved::Player& in, Player& player, Identity& identity) {
  identity = {in.player_id(), in.inventory_id(), in.wallet_inventory_id()};
  player.present = in.present();
  player.yaw = in.yaw();
  player.stride = in.stride();
  player.stride_tick = in.stride_tick();
  player.dodge_ready_tick = in.dodge_ready_tick();
  player.attack = in.attack();
  player.chain_step = in.chain_step();
  player.attack_ready_tick = in.attack_ready_tick();
  player.item_ready_tick = in.item_ready_tick();
  player.pending_item = in.pending_item();
  player.pending_use_id = in.pending_use_id();
  player.pending_ally = in.pending_ally();
  return Load(in.body(), player);
}

void Store(const tree::Memory& memory, saved::Memory& out) {
  out.set_wake_tick(memory.wake_tick);
  out.set_chance_seed(memory.chance_seed);
  out.mutable_blackboard()->Add(memory.blackboard.begin(), memory.blackboard.end());
  for (const tree::NodeMemory& node : memory.nodes) {
    out.add_node_stages(static_cast<int32_t>(node.stage));
    out.add_node_start_ticks(node.start_tick);
    out.add_node_end_ticks(node.end_tick);
    out.add_node_children(node.child);
  }
  for (const tree::DecoratorMemory& decorator : memory.decorators) {
    out.add_decorator_counts(decorator.count);
    out.add_decorator_seen(decorator.seen);
  }
  out.mutable_services()->Add(memory.services.begin(), memory.services.end());
}

bool Load(const saved::Memory& in, tree::Memory& memory) {
  const int nodes = in.node_stages_size();
  if (in.node_start_ticks_size() != nodes || in.node_end_ticks_size() != nodes ||
      in.node_children_size() != nodes || in.decorator_seen_size() != in.decorator_counts_size())
    return false;
  memory.wake_tick = in.wake_tick();
  memory.chance_seed = in.chance_seed();
  memory.blackboard.assign(in.blackboard().begin(), in.blackboard().end());
  for (int node = 0; node < nodes; ++node) {
    memory.nodes.push_back({in.node_start_ticks(node), in.node_end_ticks(node),
                            static_cast<int16_t>(in.node_children(node)),
                            static_cast<tree::Stage>(in.node_stages(node))});
  }
  for (int index = 0; index < in.decorator_counts_size(); ++index)
    memory.decorators.push_back({in.decorator_counts(index), in.decorator_seen(index)});
  memory.services.assign(in.services().begin(), in.services().end());
  return true;
}

void StoreMovement(const Ai& ai, saved::Ai& out) {
  StorePoint(ai.swept.position, *out.mutable_swept_position());
  StorePoint(ai.swept.forward, *out.mutable_swept_forward());
  for (const Footprint& footprint : ai.trail) {
    out.add_trail_ticks(footprint.tick);
    StorePoint(footprint.position, *out.mutable_trail_positions());
  }
  StorePoint(ai.route.goal, *out.mutable_route_goal());
  out.set_route_within(ai.route.within);
  out.set_route_lost(ai.route.lost);
  for (const Vec3 corner : ai.route.corners) StorePoint(corner, *out.mutable_route_corners());
  StorePoint(ai.noticed_from, *out.mutable_noticed_from());
  out.set_detoured(ai.detoured);
  out.set_walks_paid_until(ai.walks_paid_until);
  out.set_looks_paid_until(ai.looks_paid_until);
}

bool LoadMovement(const saved::Ai& in, Ai& ai) {
  std::vector<Vec3> trail;
  if (!LoadPoints(in.trail_positions(), trail) || std::ssize(trail) != in.trail_ticks_size()) return false;
  for (int index = 0; index < in.trail_ticks_size(); ++index)
    ai.trail.push_back({in.trail_ticks(index), trail[index]});
  ai.route.within = in.route_within();
  ai.route.lost = in.route_lost();
  ai.detoured = in.detoured();
  ai.walks_paid_until = in.walks_paid_until();
  ai.looks_paid_until = in.looks_paid_until();
  return LoadPoint(in.swept_position(), ai.swept.position) &&
         LoadPoint(in.swept_forward(), ai.swept.forward) && LoadPoint(in.noticed_from(), ai.noticed_from) &&
         LoadPoint(in.route_goal(), ai.route.goal) && LoadPoints(in.route_corners(), ai.route.corners);
}

void Store(const Ai& ai, saved::Ai& out) {
  Store(ai, *out.mutable_body());
  StoreMovement(ai, out);
  StorePoint(ai.forward, *out.mutable_forward());
  out.set_speed(ai.speed);
  out.set_attack_node(ai.attack_node);
  out.set_attack_start_tick(ai.attack_start_tick);
  out.set_motion_node(ai.motion_node);
  out.set_interlude_end_tick(ai.interlude_end_tick);
  out.set_interlude_phase(ai.interlude_phase);
  Store(ai.memory, *out.mutable_memory());
  StorePoint(ai.home, *out.mutable_home());
  StorePoint(ai.intent_goal, *out.mutable_intent_goal());
  out.set_intent_speed(ai.intent_speed);
  out.mutable_speed_services()->Add(ai.speed_services.begin(), ai.speed_services.end());
  for (const Standing& standing : ai.standings) {
    out.add_threat(standing.threat);
    out.add_struck(standing.struck);
    out.add_marks((standing.provoked ? 1 : 0) | (standing.lured ? 2 : 0) | (standing.unreachable ? 4 : 0));
    out.add_look_ticks(standing.look_tick);
  }
  for (const Timer& timer : ai.timers) {
    out.add_timer_ticks(timer.tick);
    out.add_timer_firings(timer.firings);
  }
}

bool Load(const saved::Ai& in, Ai& ai) {
  const int players = in.threat_size();
  if (in.struck_size() != players || in.marks_size() != players || in.look_ticks_size() != players ||
      in.body().id() < kLastAddId || in.timer_ticks_size() != in.timer_firings_size())
    return false;
  for (int index = 0; index < in.timer_ticks_size(); ++index)
    ai.timers.push_back({in.timer_ticks(index), in.timer_firings(index)});
  ai.creature = CreatureIndex(in.body().id());
  ai.speed = in.speed();
  ai.attack_node = in.attack_node();
  ai.attack_start_tick = in.attack_start_tick();
  ai.motion_node = in.motion_node();
  ai.interlude_end_tick = in.interlude_end_tick();
  ai.interlude_phase = in.interlude_phase();
  ai.intent_speed = in.intent_speed();
  ai.speed_services.assign(in.speed_services().begin(), in.speed_services().end());
  for (int player = 0; player < players; ++player) {
    const int32_t marks = in.marks(player);
    ai.standings.push_back({in.threat(player), static_cast<uint16_t>(in.struck(player)), (marks & 1) != 0,
                            (marks & 2) != 0, (marks & 4) != 0, in.look_ticks(player)});
  }
  return Load(in.body(), ai) && LoadMovement(in, ai) && LoadPoint(in.forward(), ai.forward) &&
         Load(in.memory(), ai.memory) && LoadPoint(in.home(), ai.home) &&
         LoadPoint(in.intent_goal(), ai.intent_goal);
}

void Store(const Box& box, saved::Obstacle& out) {
  StorePoint(box.min, *out.mutable_min());
  StorePoint(box.max, *out.mutable_max());
}

bool Load(const saved::Obstacle& in, Box& box) {
  return LoadPoint(in.min(), box.min) && LoadPoint(in.max(), box.max);
}

void Store(const Award& award, saved::Award& out) {
  out.set_player(award.player);
  out.set_item(award.item);
  out.set_quantity(award.quantity);
}

void Store(const Lag& lag, saved::Lag& out) {
  out.set_stamps(lag.stamps);
  out.set_last_stamp(lag.last_stamp);
  for (const Hit& hit : lag.waiting) StoreHit(hit, *out.add_waiting());
}

bool Load(const saved::Lag& in, Lag& lag) {
  lag = {in.stamps(), in.last_stamp()};
  return std::all_of(in.waiting().begin(), in.waiting().end(),
                     [&](const saved::Hit& hit) { return LoadHit(hit, lag.waiting.emplace_back()); });
}

void Store(const Refusals& refusals, saved::Refusals& out) {
  out.set_player(refusals.player);
  out.set_cause(refusals.cause);
  out.set_count(refusals.count);
}

}  // namespace

saved::Fight StoreFields(const State& state) {
  saved::Fight out;
  out.set_rules_version(state.rules.version);
  out.set_definition_hash(state.definition->hash);
  out.set_encounter_id(state.encounter_id);
  out.set_boss_id(state.boss_id);
  out.set_clock(state.clock);
  out.set_player_inputs(state.player_inputs);
  out.set_external_movement(state.external_movement);
  out.set_show_ai(state.show_ai);
  out.set_tick(state.tick);
  out.set_status(state.status);
  out.set_phase(state.phase);
  out.set_reset_tick(state.reset_tick);
  out.set_wipe_tick(state.wipe_tick);
  out.set_past_leash(state.past_leash);
  out.set_random(state.random.state);
  out.set_event_digest(state.event_digest);
  out.set_sequence(state.sequence);
  out.set_commands(state.commands);
  out.set_item_uses(state.item_uses);
  out.set_summoned(state.summoned);
  out.set_rewind_ticks(state.rewind_ticks);
  out.set_awaits_pull(state.awaits_pull);
  out.set_returning(state.returning);
  out.set_paused_on_request(state.paused_on_request);
  out.set_pause_after_ms(state.pause_after_ms);
  out.set_awaits_spawn(state.awaits_spawn);
  out.set_hazards_started(state.hazards_started);
  out.set_party_inventory_id(state.party_inventory_id);
  out.set_party_owner_id(state.party_owner_id);
  const bool scripted = state.definition->uses.formulas;
  if (scripted) StoreScript(state.script, *out.mutable_script());
  if (state.siege) {
    out.mutable_siege()->set_first_hurt_tick(state.siege->first_hurt_tick);
    out.mutable_siege()->set_last_hurt_tick(state.siege->last_hurt_tick);
  }
  for (const Lag& lag : state.lags) Store(lag, *out.add_lags());
  for (const Refusals& refusals : state.refusals) Store(refusals, *out.add_refusals());
  for (const Box& box : state.obstacles) Store(box, *out.add_obstacles());
  for (const Player& player : state.players) {
    saved::Player& entry = *out.add_players();
    Store(player, state.identities[PlayerIndex(player.id)], entry);
    if (scripted) StoreCharacter(state.characters[PlayerIndex(player.id)], *entry.mutable_character());
  }
  for (const Ai& ai : state.ais) Store(ai, *out.add_ais());
  for (const Hazard& hazard : state.hazards) StoreHazard(hazard, *out.add_hazards());
  for (const Award& award : state.awards) Store(award, *out.add_awards());
  return out;
}

bool LoadFields(const saved::Fight& message, State& state) {
  state.rules.version = message.rules_version();
  state.encounter_id = message.encounter_id();
  state.boss_id = message.boss_id();
  state.clock = static_cast<v1::Clock>(message.clock());
  state.player_inputs = message.player_inputs();
  state.external_movement = message.external_movement();
  state.show_ai = message.show_ai();
  state.tick = message.tick();
  state.status = static_cast<v1::EncounterStatus>(message.status());
  state.phase = message.phase();
  state.reset_tick = message.reset_tick();
  state.wipe_tick = message.wipe_tick();
  state.past_leash = message.past_leash();
  state.random.state = message.random();
  state.event_digest = message.event_digest();
  state.sequence = message.sequence();
  state.commands = message.commands();
  state.item_uses = message.item_uses();
  state.summoned = message.summoned();
  state.rewind_ticks = message.rewind_ticks();
  state.awaits_pull = message.awaits_pull();
  state.returning = message.returning();
  state.paused_on_request = message.paused_on_request();
  state.pause_after_ms = message.pause_after_ms();
  if (message.has_siege())
    state.siege = {message.siege().first_hurt_tick(), message.siege().last_hurt_tick()};
  state.awaits_spawn = message.awaits_spawn();
  state.hazards_started = message.hazards_started();
  state.party_inventory_id = message.party_inventory_id();
  state.party_owner_id = message.party_owner_id();
  for (const saved::Refusals& in : message.refusals())
    state.refusals.push_back({in.player(), in.cause(), in.count()});
  bool whole = !message.has_script() || LoadScript(message.script(), state.script);
  for (const saved::Lag& in : message.lags()) whole &= Load(in, state.lags.emplace_back());
  for (const saved::Obstacle& in : message.obstacles()) whole &= Load(in, state.obstacles.emplace_back());
  for (const saved::Player& in : message.players()) {
    whole &= Load(in, state.players.emplace_back(), state.identities.emplace_back());
    state.characters.push_back(LoadCharacter(in.character()));
  }
  for (const saved::Ai& in : message.ais()) whole &= Load(in, state.ais.emplace_back());
  for (const saved::Hazard& in : message.hazards()) whole &= LoadHazard(in, state.hazards.emplace_back());
  for (const saved::Award& in : message.awards())
    state.awards.push_back({in.player(), in.item(), in.quantity()});
  return whole;
}

}  // namespace lairkeep::combat::sim
