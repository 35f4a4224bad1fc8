// Events as a tick makes them: plain data, with no allocation. Fight::Describe turns them into messages.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "combat/sim/vec3.h"
#include "lairkeep/combat/v1/encounter.pb.h"

namespace lairkeep::combat {

// Names an actor for good: 0 is nobody, the player at index i is i + 1, the boss is -1, and adds count down
// from there.
using ActorId = int32_t;
inline constexpr ActorId kNobody = 0;
inline constexpr ActorId kBossActor = -1;

// `count` strings in a row: among the definition's texts, or, if `from_command`, among those of Events.
struct Texts {
  uint32_t first = 0;
  uint16_t count = 0;
  bool from_command = false;
};

// A bit for each of the definition's tags.
using TagSet = uint64_t;

// What an event tells of an area that is not a blast.
struct AreaFacts {
  int32_t area = -1;  // Of the definition's.
  ActorId toward = kNobody;
  float yaw = 0;
  float climb = 0;
};

// v1::Event says what each field means.
struct Event {
  v1::EventKind kind = v1::EVENT_KIND_UNSPECIFIED;
  ActorId actor = kNobody;
  ActorId target = kNobody;
  Texts name;
  float amount = 0;
  float health = 0;
  Vec3 position;
  float radius = 0;
  int32_t end_tick = 0;
  Texts cues;
  Texts reason;
  bool interrupted = false;
  int64_t number = 0;  // The quantity, use id, status or stacks, by kind.
  TagSet tags = 0;
  Texts part;
  int32_t area_id = 0;
  AreaFacts area;
  int32_t tick = 0;
  int32_t hit_tick = 0;
  int64_t sequence = 0;
};

// A node of an AI actor's tree has started. This is no part of the fight's state, events or hash.
struct NodeRun {
  ActorId actor = kNobody;
  int32_t node = 0;
};

// Something else that a report counts, and that is likewise no part of the fight.
struct Note {
  enum class Kind : uint8_t {
    kAreaLanded,  // One that has a hint.
    kAreaFailed,  // Players did not do as its hint says. One area may fail many times.
    kAttackStarted,
    kAttackInterrupted,
    kStuck,  // The actor found no way to where it would walk.
  };

  Kind kind = Kind::kAreaLanded;
  int32_t index = 0;  // Of the area or attack.
  int32_t area_id = 0;
  ActorId actor = kNobody;
  Vec3 position;
  int32_t tick = 0;
};

// A fight appends to this. Clear and reuse one, and steady ticks allocate nothing.
struct Events {
  std::vector<Event> list;
  std::vector<std::string> texts;
  bool wants_node_runs = false;  // And notes.
  std::vector<NodeRun> node_runs;
  std::vector<Note> notes;

  void Clear() {
    node_runs.clear();
    notes.clear();
    list.clear();
    texts.clear();
  }
};

}  // namespace lairkeep::combat
