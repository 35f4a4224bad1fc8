// What the rules work on during one tick or command.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "combat/sim/state.h"
#include "combat/sim/work.h"

namespace lairkeep::combat::sim {

// Something that waits its turn within a tick or an input.
struct Job {
  enum class Kind : uint8_t {
    kList,
    kDelayed,  // The list's one effect, whose time has come.
    kTrigger,  // The trigger `index` of scope.self.
    kHazard,   // The hazard whose id is `index`, which lands at once.
  };

  Kind kind = Kind::kList;
  EffectList list;
  Scope scope;
  int32_t index = 0;
  int32_t hit_tick = 0;
};

struct World {
  World(State& state, Events& events) : state(state), definition(*state.definition), events(events) {
    if (state.rules.limits_work()) work.Limit(kMaxTickWork);
  }

  State& state;
  const Definition& definition;
  Events& events;
  Work work;
  int64_t path_work = 0;
  int32_t hit_tick = 0;    // While a hit that has waited resolves, and while what it caused runs.
  bool resolving = false;  // Only during the first of those.
  bool in_tick = false;

  // What Settle has yet to see to.
  std::vector<Job> jobs;
  size_t jobs_taken = 0;
  int32_t next_phase = 0;
  v1::EncounterStatus ending = v1::ENCOUNTER_STATUS_UNSPECIFIED;
  bool left_remains = false;
  bool finished_hazards = false;
  bool unsettled = false;  // There may be any of those, or an actor that has died.

  // `line` is the one to name if the queue is full.
  void Queue(Job job, int32_t line);
  // Does nothing for an empty list.
  void Queue(EffectList list, const Scope& scope);

  // Something is due at this tick.
  void WakeAt(int32_t tick) { state.wake_tick = std::min(state.wake_tick, tick); }

  // The first tick that shows what is done now.
  int32_t shown_tick() const { return in_tick ? state.tick : state.tick + 1; }

  void Mark(Note note) {
    note.tick = state.tick;
    if (events.wants_node_runs) events.notes.push_back(note);
  }

  // Stamps the event with its tick and sequence.
  void Emit(Event event);

  // Keeps a command's own words for its events.
  Texts Keep(const std::string& text);
  Texts Keep(const google::protobuf::RepeatedPtrField<std::string>& texts);
};

}  // namespace lairkeep::combat::sim
