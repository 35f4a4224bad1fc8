#include "combat/sim/version1.h"

#include <bit>
#include <cstring>
#include <string>
#include <type_traits>

#include "common/base/text.h"

namespace lairkeep::combat::sim::version1 {
namespace {

// This and Reader have the same calls, so that one list of fields serves both. `Stored` is a field's type in
// the bytes.
struct Writer {
  template <typename Stored, typename Value>
  void Field(const Value& value, std::type_identity_t<Stored> offset = 0) {
    auto stored = static_cast<Stored>(value);
    if (offset != 0) stored += offset;
    bytes.append(reinterpret_cast<const char*>(&stored), sizeof(stored));
  }

  template <typename List>
  void Size(const List& list) {
    Field<uint16_t>(list.size());
  }

  std::string bytes;
  bool ok = true;
};

struct Reader {
  template <typename Stored, typename Value>
  void Field(Value& value, std::type_identity_t<Stored> offset = 0) {
    Stored stored = 0;
    ok = ok && sizeof(stored) <= bytes.size();
    if (!ok) return;
    std::memcpy(&stored, bytes.data(), sizeof(stored));
    bytes.remove_prefix(sizeof(stored));
    value = static_cast<Value>(stored - offset);
  }

  template <typename List>
  void Size(List& list) {
    size_t size = 0;
    Field<uint16_t>(size);
    ok = ok && size <= bytes.size();
    if (ok) list.resize(size);
  }

  absl::string_view bytes;
  bool ok = true;
};

// With a Writer it only reads `state`.
template <typename Archive>
class Fields {
 public:
  Fields(Archive& archive, State& state) : archive_(archive), state_(state) {}

  void All() {
    Text(state_.encounter_id);
    Text(state_.boss_id);
    As<int32_t>(state_.clock);
    As<uint8_t>(state_.player_inputs, state_.external_movement);
    for (Box& box : Sized(state_.obstacles)) Points(box.min, box.max);
    As<int32_t>(state_.tick, state_.status, state_.phase, state_.reset_tick, state_.wipe_tick);
    As<uint8_t>(state_.past_leash);
    As<uint64_t>(state_.random.state, state_.event_digest);
    As<int64_t>(state_.sequence, state_.commands, state_.item_uses);
    As<int32_t>(state_.summoned);
    Sized(state_.players);
    archive_.ok &= Sized(state_.identities).size() == state_.players.size();
    for (size_t index = 0; archive_.ok && index < state_.players.size(); ++index)
      Of(state_.players[index], state_.identities[index]);
    for (Ai& ai : Sized(state_.ais)) Of(ai);
    for (Hazard& hazard : Sized(state_.hazards)) {
      As<int32_t>(hazard.area, hazard.causer);
      Points(hazard.position);
      As<int32_t>(hazard.land_tick);
      As<float>(hazard.scale);
    }
    for (Award& award : Sized(state_.awards)) {
      As<int32_t>(award.player, award.item);
      As<int64_t>(award.quantity);
    }
  }

 private:
  template <typename Stored, typename... Values>
  void As(Values&... values) {
    (archive_.template Field<Stored>(values), ...);
  }

  template <typename... Vectors>
  void Points(Vectors&... points) {
    (As<float>(points.x, points.y, points.z), ...);
  }

  template <typename List>
  List& Sized(List& list) {
    archive_.Size(list);
    return list;
  }

  void Text(std::string& text) {
    for (char& byte : Sized(text)) As<char>(byte);
  }

  void OfBody(Body& body) {
    As<int32_t>(body.id);
    Points(body.position);
    As<float>(body.max_health);
    As<double>(body.health);
    As<int32_t>(body.dodge_end_tick);
  }

  void Of(Player& player, Identity& identity) {
    Text(identity.player_id);
    Text(identity.inventory_id);
    OfBody(player);
    As<uint8_t>(player.present);
    As<float>(player.yaw, player.stride);
    As<int32_t>(player.stride_tick, player.dodge_ready_tick, player.attack_ready_tick, player.item_ready_tick,
                player.attack, player.chain_step, player.pending_item);
    As<int64_t>(player.pending_use_id);
  }

  void Of(Ai& ai) {
    const std::vector<Creature>& creatures = state_.definition->creatures;
    OfBody(ai);
    As<int32_t>(ai.creature);
    archive_.ok &= ai.creature >= 0 && ai.creature < std::ssize(creatures);
    if (!archive_.ok) return;
    Points(ai.forward, ai.home, ai.intent_goal);
    As<float>(ai.intent_speed, ai.speed);
    As<int32_t>(ai.attack_node, ai.motion_node, ai.attack_start_tick, ai.interlude_end_tick,
                ai.interlude_phase);
    // Services were numbered through all the trees.
    uint32_t earlier = 0;
    for (int32_t index = 0; index < ai.creature; ++index) earlier += creatures[index].tree.services.size();
    for (int32_t& service : Sized(ai.speed_services)) archive_.template Field<uint32_t>(service, earlier);
    for (Standing& standing : Sized(ai.standings)) {
      As<float>(standing.threat);
      As<uint16_t>(standing.struck);
    }
    Of(ai.memory, creatures[ai.creature].tree);
  }

  void Of(tree::Memory& memory, const tree::Program& program) {
    As<int32_t>(memory.wake_tick);
    As<uint64_t>(memory.chance_seed);
    for (float& value : Sized(memory.blackboard)) As<float>(value);
    archive_.ok &= Sized(memory.nodes).size() == program.nodes.size();
    for (size_t node = 0; archive_.ok && node < program.nodes.size(); ++node) {
      tree::NodeMemory& own = memory.nodes[node];
      As<uint8_t>(own.stage);
      As<int32_t>(own.start_tick);
      program.nodes[node].is_leaf() ? As<int32_t>(own.end_tick) : As<int16_t>(own.child);
    }
    for (tree::DecoratorMemory& decorator : Sized(memory.decorators)) {
      As<int32_t>(decorator.count);
      As<float>(decorator.seen);
    }
    for (int32_t& timer : Sized(memory.services)) As<int32_t>(timer);
  }

  Archive& archive_;
  State& state_;
};

}  // namespace

std::vector<uint32_t> NumberTexts(const Definition& definition) {
  std::vector<uint32_t> numbers(definition.texts.size());
  uint32_t last = 0;
  const auto number = [&](std::initializer_list<Texts> list) {
    for (const Texts texts : list) {
      for (uint32_t index = 0; index < texts.count; ++index) numbers[texts.first + index] = ++last;
    }
  };
  number({definition.players.dodge_animation});
  for (const PlayerAttack& attack : definition.players.attacks) number({attack.name, attack.cues});
  for (const Item& item : definition.players.items) number({item.name});
  for (const Texts item : definition.loot.items) number({item});
  for (const Phase& phase : definition.phases) number({phase.name, phase.pause.animation});
  for (const HitBox& box : definition.hit_boxes) number({box.name});
  for (const Area& blast : definition.areas) number({blast.name, blast.cues});
  for (const Attack& attack : definition.attacks) number({attack.name, attack.animation, attack.cues});
  for (const Creature& creature : definition.creatures) number({creature.name, creature.intro.animation});
  for (const Creature& creature : definition.creatures) {
    for (const tree::Node& node : creature.tree.nodes) {
      if (node.kind == tree::NodeKind::kTask) number({definition.tasks[node.task].animation});
    }
  }
  return numbers;
}

uint64_t DigestEvent(uint64_t digest, const Event& event, const Definition& definition) {
  const auto add = [&](uint64_t word) { digest = std::rotl((digest ^ word) * 0x9E3779B97F4A7C15, 29); };
  for (const int32_t word : {event.tick, int32_t{event.kind}, event.actor, event.target, event.end_tick}) {
    add(static_cast<uint32_t>(word));
  }
  for (const float word :
       {event.amount, event.health, event.radius, event.position.x, event.position.y, event.position.z}) {
    add(std::bit_cast<uint32_t>(word));
  }
  add(static_cast<uint64_t>(event.number));
  if (!event.name.from_command) add(definition.version1_text_numbers[event.name.first]);
  return digest;
}

uint64_t HashState(const State& state) {
  Writer writer;
  writer.Field<int32_t>(1);
  writer.Field<uint64_t>(state.definition->hash);
  Fields(writer, const_cast<State&>(state)).All();
  writer.Field<uint64_t>(StableHash(writer.bytes));
  return StableHash(writer.bytes);
}

bool ReadFields(absl::string_view bytes, State& state) {
  Reader reader{bytes};
  Fields(reader, state).All();
  state.characters.resize(state.players.size());
  for (Hazard& hazard : state.hazards) hazard.id = ++state.hazards_started;
  return reader.ok && reader.bytes.empty();
}

}  // namespace lairkeep::combat::sim::version1
