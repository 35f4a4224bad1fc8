#include "combat/sim/adds.h"

#include <algorithm>

#include "combat/sim/actors.h"
#include "combat/sim/brain.h"
#include "combat/sim/places.h"
#include "combat/sim/portable_math.h"
#include "combat/sim/triggers.h"

namespace lairkeep::combat::sim {

Ai MakeAi(State& state, ActorId id, Vec3 position, Vec3 forward) {
  Ai ai;
  ai.id = id;
  ai.creature = CreatureIndex(id);
  const Creature& creature = CreatureOf(state, ai);
  ai.position = ai.home = position;
  ai.forward = forward;
  ai.health = ai.max_health = creature.health;
  ai.speed = creature.speed;
  ai.memory = tree::Memory(creature.tree, state.random.Next());
  ai.memory.blackboard[kPhaseKey] = static_cast<float>(state.phase);
  ai.memory.blackboard[kHealthKey] = 1;
  ai.standings.resize(state.players.size());
  ai.speed_services.reserve(1);
  ai.trail.reserve(static_cast<size_t>(state.rewind_ticks) + 1);
  ai.timers.resize(creature.triggers.size());
  if (!state.definition->uses.first_cooldowns) return ai;
  // Until StartTimers.
  for (size_t index = 0; index < creature.tree.decorators.size(); ++index)
    ai.memory.decorators[index].count = creature.tree.decorators[index].first == kNone ? 0 : kMaxFightTicks;
  return ai;
}

void Summon(World& world, const Effect& effect, const Step& step) {
  State& state = world.state;
  world.work.Charge(state.ais.size() + state.summons.size());
  const int32_t creature = effect.index;
  const auto lives = [&](const Ai& ai) { return ai.creature == creature && ai.alive(); };
  const int64_t alive = std::ranges::count_if(state.ais, lives) +
                        std::ranges::count(state.summons, creature, &Summons::creature);
  const int64_t called = std::ssize(state.summons);
  const auto count =
      std::min<int64_t>({step.ticks, effect.max_alive - alive, kMaxSummons - state.summoned - called,
                         int64_t{kMaxAiActors} - std::ssize(state.ais) - called});

  const ActorId summoner = step.scope.self;
  const Shape shape = state.definition->creatures[creature].shape;
  Vec3 place = step.place;
  if (effect.manner == Manner::kOnOwnFloor)
    place.z = LocationOf(state, summoner).value_or(Location{place}).point.z;
  const Vec3 from = CentreAt(place, shape);
  const Vec3 facing = FacingOf(state, summoner);
  for (int64_t index = 0; index < count; ++index) {
    world.work.Charge(state.obstacles.size() + state.definition->creatures[creature].tree.nodes.size());
    const Vec3 outward = Rotate(Heading(360 * static_cast<float>(index) / static_cast<float>(count)), facing);
    state.summons.push_back(
        {creature, summoner, Slide(state.obstacles, shape, from, outward * step.amount), outward});
    world.unsettled = true;
  }
}

void AdmitAdds(World& world) {
  State& state = world.state;
  for (const Summons& summons : state.summons) {
    const ActorId id = AddId(++state.summoned, summons.creature);
    Ai& add = state.ais.emplace_back(MakeAi(state, id, summons.position, summons.forward));
    world.Emit({.kind = v1::EVENT_KIND_SUMMONED,
                .actor = summons.summoner,
                .target = id,
                .name = CreatureOf(state, add).name,
                .health = add.max_health,
                .position = add.position});
    BeginInterlude(world, add, 0);
    StartTimers(world, add);
    Fire(world, {Happening::kSpawned, id, summons.summoner, CreatureOf(state, add).name});
  }
  state.summons.clear();
}

}  // namespace lairkeep::combat::sim
