// Lists of effects that run beside the trees: on a timer, or when something happens.
#pragma once

#include "combat/sim/world.h"

namespace lairkeep::combat::sim {

struct Occurrence {
  Happening happening = Happening::kPulled;
  ActorId subject = kNobody;
  ActorId source = kNobody;
  Texts name;
  float amount = 0;
  TagSet tags = 0;
  int32_t part = kNone;
};

constexpr uint32_t BitOf(Happening happening) { return uint32_t{1} << static_cast<int>(happening); }

void QueueTriggers(World& world, const Occurrence& occurrence);

// Queues each trigger whose filters it passes. Their `if` is asked when their turn comes.
inline void Fire(World& world, const Occurrence& occurrence) {
  if ((world.definition.uses.happenings & BitOf(occurrence.happening)) != 0) QueueTriggers(world, occurrence);
}

// Starts an actor's timers, and the cooldowns of its tree that have a `first`: the boss's at the pull, and an
// add's as it arrives.
void StartTimers(World& world, Ai& ai);

void QueueDueTimers(World& world, Ai& ai);

void RunTrigger(World& world, const Job& job);

// Tells the triggers of those who are here at the start, or after a reset.
void SpawnAll(World& world);

}  // namespace lairkeep::combat::sim
