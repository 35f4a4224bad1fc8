#include "combat/sim/save.h"

#include <cmath>
#include <limits>

#include "combat/sim/actors.h"
#include "combat/sim/archive.h"
#include "combat/sim/errors.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

constexpr uint64_t kAnyBits = std::numeric_limits<uint64_t>::max();
constexpr int64_t kMaxCounter = int64_t{1} << 62;
constexpr ActorId kLastAddId = AddId(kMaxSummons, kMaxCreatures - 1);
// Above any tick that a fight can name, and low enough that two can be added.
constexpr int32_t kLatestTick = 1 << 28;

// Lists every field once. With a Writer it only reads `state`.
template <typename Archive>
class Transfer {
 public:
  Transfer(Archive& archive, State& state)
      : archive_(archive), state_(state), definition_(*state.definition) {}

  void All() {
    Settings();
    Progress();
    archive_.Size(state_.players, 0, kMaxPlayers);
    archive_.Size(state_.identities, state_.players.size(), state_.players.size());
    for (size_t index = 0; index < state_.players.size(); ++index) Of(state_.players[index], index);
    archive_.Size(state_.ais, 1, kMaxAiActors);
    for (Ai& ai : state_.ais) Of(ai);
    archive_.Size(state_.hazards, 0, kMaxHazards);
    for (Hazard& hazard : state_.hazards) Of(hazard);
    archive_.Size(state_.awards, 0, kMaxPlayers * kMaxLootItems);
    for (Award& award : state_.awards) {
      Index(award.player, 0, state_.players);
      Index(award.item, 0, definition_.loot.items);
      archive_.Field(award.quantity, 1, kMaxCounter);
    }
  }

 private:
  void Flag(bool& flag) { archive_.Field(flag, false, true); }
  void Tick(int32_t& tick) { archive_.Field(tick, 0, kLatestTick); }
  void Deadline(int32_t& tick) { archive_.Field(tick, 0, tree::kNever); }
  void Amount(float& amount) { archive_.Field(amount, 0, kMaxAmount); }

  void Name(std::string& name) {
    archive_.Text(name, kMaxIdBytes);
    archive_.Require(ValidUtf8Prefix(name) == name.size());
  }

  void Point(Vec3& point, float limit = 2 * kMaxCoordinate) {
    for (float* coordinate : {&point.x, &point.y, &point.z}) archive_.Field(*coordinate, -limit, limit);
  }

  template <typename List>
  void Index(int32_t& index, int32_t low, const List& list) {
    archive_.Field(index, low, static_cast<int32_t>(list.size()) - 1);
  }

  bool IsAiId(ActorId id) const {
    return id < 0 && id >= kLastAddId && CreatureIndex(id) < std::ssize(definition_.creatures);
  }

  void Settings() {
    Name(state_.encounter_id);
    Name(state_.boss_id);
    archive_.Field(state_.clock, v1::CLOCK_REAL_TIME, v1::CLOCK_MANUAL);
    Flag(state_.player_inputs);
    Flag(state_.external_movement);
    archive_.Size(state_.obstacles, 0, kMaxObstacles);
    for (Box& box : state_.obstacles) {
      Point(box.min);
      Point(box.max);
    }
  }

  void Progress() {
    archive_.Field(state_.tick, 0, kMaxFightTicks);
    archive_.Field(state_.status, v1::ENCOUNTER_STATUS_RUNNING, v1::ENCOUNTER_STATUS_ENDED);
    Index(state_.phase, 0, definition_.phases);
    Tick(state_.reset_tick);
    Deadline(state_.wipe_tick);
    Flag(state_.past_leash);
    archive_.Field(state_.random.state, 0, kAnyBits);
    archive_.Field(state_.event_digest, 0, kAnyBits);
    for (int64_t* counter : {&state_.sequence, &state_.commands, &state_.item_uses}) {
      archive_.Field(*counter, 0, kMaxCounter);
    }
    archive_.Field(state_.summoned, 0, kMaxSummons);
  }

  void OfBody(Body& body, ActorId lowest_id, ActorId highest_id) {
    archive_.Field(body.id, lowest_id, highest_id);
    Point(body.position);
    archive_.Field(body.max_health, std::numeric_limits<float>::denorm_min(), kMaxAmount);
    archive_.Field(body.health, 0, body.max_health);
    Tick(body.dodge_end_tick);
  }

  void Of(Player& player, size_t index) {
    Name(state_.identities[index].player_id);
    Name(state_.identities[index].inventory_id);
    const auto id = static_cast<ActorId>(index + 1);
    OfBody(player, id, id);
    Flag(player.present);
    archive_.Field(player.yaw, -180, 180);
    Amount(player.stride);
    archive_.Field(player.stride_tick, 0, state_.tick);
    for (int32_t* tick : {&player.dodge_ready_tick, &player.attack_ready_tick, &player.item_ready_tick})
      Tick(*tick);
    Index(player.attack, kNone, definition_.players.attacks);
    archive_.Field(player.chain_step, 0, kMaxListEntries);
    Index(player.pending_item, kNone, definition_.players.items);
    archive_.Field(player.pending_use_id, 0, state_.item_uses);
  }

  void Of(Ai& ai) {
    const bool is_boss = &ai == &state_.ais.front();
    OfBody(ai, is_boss ? kBossActor : kLastAddId, is_boss ? kBossActor : AddId(1, 0));
    Index(ai.creature, 0, definition_.creatures);
    archive_.Require(ai.creature == CreatureIndex(ai.id) && (ai.alive() || state_.over()));
    Point(ai.forward, 2);
    Point(ai.home);
    Point(ai.intent_goal);
    Amount(ai.intent_speed);
    archive_.Field(ai.speed, 0, kMaxCoordinate);
    TaskNode(ai, ai.attack_node, TaskKind::kAttack, TaskKind::kAttack);
    TaskNode(ai, ai.motion_node, TaskKind::kMoveTo, TaskKind::kTurnTo);
    Tick(ai.attack_start_tick);
    Tick(ai.interlude_end_tick);
    Index(ai.interlude_phase, 0, definition_.phases);
    archive_.Size(ai.speed_services, 0, definition_.services.size());
    for (int32_t& service : ai.speed_services) Index(service, 0, definition_.services);
    archive_.Size(ai.standings, state_.players.size(), state_.players.size());
    for (Standing& standing : ai.standings) {
      Amount(standing.threat);
      archive_.Field(standing.struck, 0, std::numeric_limits<uint16_t>::max());
    }
    Of(ai.memory, CreatureOf(state_, ai).tree);
  }

  void TaskNode(const Ai& ai, int32_t& node, TaskKind one, TaskKind other) {
    const std::vector<tree::Node>& nodes = CreatureOf(state_, ai).tree.nodes;
    Index(node, kNone, nodes);
    if (node == kNone) return;
    archive_.Require(nodes[node].kind == tree::NodeKind::kTask &&
                     (TaskAt(state_, ai, node).kind == one || TaskAt(state_, ai, node).kind == other));
  }

  void Of(tree::Memory& memory, const tree::Program& program) {
    Deadline(memory.wake_tick);
    archive_.Field(memory.chance_seed, 0, kAnyBits);
    archive_.Size(memory.blackboard, definition_.keys.size(), definition_.keys.size());
    for (size_t key = 0; key < definition_.keys.size(); ++key)
      Of(memory.blackboard[key], definition_.keys[key]);
    archive_.Size(memory.nodes, program.nodes.size(), program.nodes.size());
    for (int32_t node = 0; node < std::ssize(program.nodes); ++node) Of(memory.nodes[node], program, node);
    archive_.Size(memory.decorators, program.decorators.size(), program.decorators.size());
    for (tree::DecoratorMemory& decorator : memory.decorators) {
      Tick(decorator.count);
      archive_.Field(decorator.seen, -kMaxAmount, kMaxAmount);
    }
    archive_.Size(memory.services, program.services.size(), program.services.size());
    for (int32_t& timer : memory.services) Tick(timer);
  }

  void Of(float& value, const Key& key) {
    const bool is_enum = key.type == KeyType::kEnum;
    archive_.Field(value, is_enum ? 0 : -kMaxAmount,
                   is_enum ? static_cast<float>(key.values.size() - 1) : kMaxAmount);
    if (key.type != KeyType::kActor || value == 0) return;
    archive_.Require(value >= kLastAddId && value <= static_cast<float>(state_.players.size()) &&
                     value == std::floor(value) && (value > 0 || IsAiId(static_cast<ActorId>(value))));
  }

  void Of(tree::NodeMemory& own, const tree::Program& program, int32_t node) {
    archive_.Field(own.stage, tree::Stage::kIdle, tree::Stage::kRepeating);
    archive_.Field(own.start_tick, -1, state_.tick);
    const tree::Node& spec = program.nodes[node];
    if (spec.is_leaf()) return Deadline(own.end_tick);
    archive_.Field(own.child, 0, static_cast<int16_t>(spec.end - 1));
    const bool between_runs = own.stage == tree::Stage::kIdle || own.stage == tree::Stage::kRepeating;
    if (between_runs || spec.kind == tree::NodeKind::kParallel) return;
    int32_t child = node + 1;
    while (child < own.child) child = program.nodes[child].end;
    archive_.Require(child == own.child);
  }

  void Of(Hazard& hazard) {
    Index(hazard.blast, 0, definition_.blasts);
    archive_.Field(hazard.causer, kLastAddId, kBossActor);
    archive_.Require(IsAiId(hazard.causer));
    Point(hazard.position);
    Tick(hazard.land_tick);
    archive_.Field(hazard.scale, 0, kMaxScale);
  }

  Archive& archive_;
  State& state_;
  const Definition& definition_;
};

template <typename Value>
Value ReadAny(Reader& reader) {
  Value value = 0;
  reader.Field(value, std::numeric_limits<Value>::min(), std::numeric_limits<Value>::max());
  return value;
}

}  // namespace

std::string SaveState(const State& state) {
  Writer writer;
  writer.Field(kFormatVersion, 0, 0);
  writer.Field(state.definition->hash, 0, 0);
  Transfer(writer, const_cast<State&>(state)).All();
  writer.Field(StableHash(writer.bytes()), 0, 0);
  return std::move(writer.bytes());
}

absl::Status RestoreState(absl::string_view bytes, State& state) {
  if (bytes.size() < sizeof(kFormatVersion) + 2 * sizeof(uint64_t)) return SaveDamaged("is cut short");
  const absl::string_view body = bytes.substr(0, bytes.size() - sizeof(uint64_t));
  Reader trailer(bytes.substr(body.size()));
  if (ReadAny<uint64_t>(trailer) != StableHash(body)) return SaveDamaged("fails its checksum");

  Reader reader(body);
  if (const auto version = ReadAny<int32_t>(reader); version != kFormatVersion)
    return FormatUnsupported("save", version);
  if (ReadAny<uint64_t>(reader) != state.definition->hash) return SaveDamaged("belongs to another boss file");
  Transfer(reader, state).All();
  if (!reader.ok() || !reader.at_end()) return SaveDamaged("holds a value that no fight can have");
  for (const Player& player : state.players) {
    state.player_names.Add(state.identities[PlayerIndex(player.id)].player_id, player.id);
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::combat::sim
