#include "combat/sim/jobs.h"

#include <utility>

#include "combat/sim/actors.h"
#include "combat/sim/adds.h"
#include "combat/sim/areas.h"
#include "combat/sim/auras.h"
#include "combat/sim/effects.h"
#include "combat/sim/phases.h"
#include "combat/sim/triggers.h"
#include "combat/sim/verbs.h"

namespace lairkeep::combat::sim {
namespace {

// By value, as the queue may grow.
void RunJob(World& world, const Job job) {
  world.hit_tick = job.hit_tick;
  switch (job.kind) {
    case Job::Kind::kList:
      RunEffects(world, job.list, job.scope);
      break;
    case Job::Kind::kDelayed:
      RunDelayedEffect(world, job.list.first, job.scope);
      break;
    case Job::Kind::kTrigger:
      RunTrigger(world, job);
      break;
    case Job::Kind::kHazard:
      LandNewArea(world, job.index);
      break;
  }
  world.hit_tick = 0;
}

}  // namespace

void RunJobs(World& world) {
  while (!world.work.exhausted()) {
    if (!world.state.summons.empty()) {
      AdmitAdds(world);
    } else if (const int32_t phase = std::exchange(world.next_phase, 0); phase > world.state.phase) {
      if (world.state.ais.front().alive()) EnterPhase(world, phase);
    } else if (world.jobs_taken < world.jobs.size()) {
      RunJob(world, world.jobs[world.jobs_taken++]);
    } else {
      return;
    }
  }
}

void RunTimers(World& world) {
  State& state = world.state;
  state.wake_tick = state.script.moves.empty() ? tree::kNever : state.tick + 1;
  ForEachBody(state, [&](Body& body) { QueueDuePulses(world, body); });
  for (Ai& ai : state.ais) QueueDueTimers(world, ai);
  QueueDueEffects(world);
  RunJobs(world);
  ForEachBody(state, [&](Body& body) { ExpireAuras(world, body); });
  RunJobs(world);
}

}  // namespace lairkeep::combat::sim
