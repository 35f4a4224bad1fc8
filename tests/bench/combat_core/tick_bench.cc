// What a fight costs: the time and allocations of a tick, and the bytes of its state. Run it from the
// project's root, from a release build.
#include <benchmark/benchmark.h>
#include <malloc.h>

#include <chrono>
#include <cstdlib>
#include <new>

#include "absl/strings/str_cat.h"
#include "combat/sim/actors.h"
#include "combat/sim/portable_math.h"
#include "tests/combat/harness/arena.h"
#include "tests/combat/harness/costly.h"
#include "tests/combat/harness/layouts.h"
#include "tests/support/proto.h"

namespace {

int64_t allocations = 0;

}  // namespace

// The standard library's operator delete calls free, so it still matches. GCC warns if it can see that.
[[gnu::noinline]] void* operator new(size_t size) {
  ++allocations;
  void* memory = std::malloc(size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

namespace lairkeep::combat::test {
namespace {

using lairkeep::test::Ordeal;
using lairkeep::test::Parse;

constexpr int kWarmUpTicks = 200;

// Five times a second.
constexpr int64_t kTicksPerInput = 6;
constexpr int kDegreesPerStep = 6;
constexpr int kStepsPerLap = 360 / kDegreesPerStep;

std::string PlayerId(int64_t index) { return absl::StrCat("player-of-a-usual-length-", index); }

struct Level {
  int obstacles = 0;
  float lap_radius = 220;
};

void Place(int64_t index, int step, const Level& level, v1::Vector& where) {
  const Vec3 position =
      sim::Heading(static_cast<float>(index * 137 + int64_t{step} * kDegreesPerStep)) * level.lap_radius;
  where.set_x(position.x);
  where.set_y(position.y);
}

// What the party does: all run round the place where the boss starts, and each hits it every 0.8 seconds,
// lightly enough for the fight to last.
std::vector<v1::Command> Lap(int64_t players, const Level& level) {
  std::vector<v1::Command> lap(kStepsPerLap);
  for (int step = 0; step < kStepsPerLap; ++step) {
    lap[step].set_kind(v1::COMMAND_KIND_INPUTS);
    for (int64_t index = 0; index < players; ++index) {
      v1::Input& pose = *lap[step].add_inputs();
      pose.set_kind(v1::INPUT_KIND_POSE);
      pose.set_actor_id(PlayerId(index));
      Place(index, step, level, *pose.mutable_position());
      if ((index + step) % 4 != 0) continue;
      v1::Input& hit = *lap[step].add_inputs();
      hit.set_kind(v1::INPUT_KIND_DAMAGE);
      hit.set_actor_id(PlayerId(index));
      hit.set_target_id("boss");
      hit.set_amount(1);
    }
  }
  return lap;
}

// Gives the allocations of the tick itself. Applying inputs allocates their verdicts.
int64_t Advance(Fight& fight, const std::vector<v1::Command>& lap, Events& events) {
  if (fight.tick() % kTicksPerInput == 0) {
    benchmark::DoNotOptimize(fight.Apply(lap[fight.tick() / kTicksPerInput % kStepsPerLap], events).value());
  }
  const int64_t before = allocations;
  fight.Tick(events);
  return allocations - before;
}

// The players have the health to stay in the boss's reach.
Fight StartFight(const std::shared_ptr<const Definition>& boss, int64_t players, int64_t seed,
                 v1::Setup setup, const Level& level) {
  setup.set_encounter_id(absl::StrCat("encounter-of-a-usual-length-", seed));
  setup.set_seed(seed);
  for (int64_t index = 0; index < players; ++index) {
    v1::Player& player = *setup.add_players();
    player.set_player_id(PlayerId(index));
    player.set_inventory_id(absl::StrCat("inventory-of-a-usual-length-", index));
    player.set_health(1e12F);
    Place(index, 0, level, *player.mutable_position());
  }
  return Fight::Create(boss, setup).value();
}

// A third of the raids go to each phase, and run until all its timers are under way.
void SpreadOverPhases(Fight& fight, int64_t seed, const std::vector<v1::Command>& lap, Events& events) {
  const auto run = [&](int64_t ticks) {
    for (; ticks > 0; --ticks, events.Clear()) Advance(fight, lap, events);
  };
  const auto hurt = [&](const std::string& target, int amount) {
    benchmark::DoNotOptimize(
        fight
            .Apply(Parse<v1::Command>(
                       absl::StrCat("kind: COMMAND_KIND_INPUTS inputs {kind: INPUT_KIND_DAMAGE target_id: '",
                                    target, "' amount: ", amount, "}")),
                   events)
            .value());
    run(1);
  };
  if (seed % 3 > 0) hurt("boss", 30'000);
  for (int add = 1; add <= 3 && seed % 3 == 2; ++add) hurt(absl::StrCat("boss/bellows-", add), 10'000);
  run(300 + seed * 7 % 900);
}

// Each iteration ticks the next fight, as a host would, so a fight is out of the cache when its turn comes.
void Tick(benchmark::State& state, const std::string& boss_id, Level level = {}) {
  const auto boss = DefinitionOf(BossFile(boss_id));
  const std::vector<v1::Command> lap = Lap(state.range(1), level);
  // Each fight has one of these.
  std::vector<v1::Setup> arenas(100);
  for (uint64_t seed = 0; seed < arenas.size(); ++seed)
    arenas[seed] = Parse<v1::Setup>(Obstacles(lairkeep::test::Scatter(seed, level.obstacles, 3000, 400)));
  Events events;
  std::vector<Fight> fights;
  const size_t heap_before = mallinfo2().uordblks;
  for (int64_t seed = 0; seed < state.range(0); ++seed) {
    Fight& fight =
        fights.emplace_back(StartFight(boss, state.range(1), seed, arenas[seed % arenas.size()], level));
    for (int tick = 0; tick < kWarmUpTicks + seed % kWarmUpTicks; ++tick, events.Clear())
      Advance(fight, lap, events);
    if (boss_id == "orrun") SpreadOverPhases(fight, seed, lap, events);
  }
  const auto heap = static_cast<double>(mallinfo2().uordblks - heap_before);

  int64_t allocated = 0;
  int64_t wounds = 0;
  size_t emitted = 0;
  size_t next = 0;
  for ([[maybe_unused]] auto iteration : state) {
    allocated += Advance(fights[next], lap, events);
    for (const auto& event : events.list)
      wounds += event.kind == v1::EVENT_KIND_DAMAGE && sim::IsPlayer(event.target);
    emitted += events.list.size();
    events.Clear();
    if (++next == fights.size()) next = 0;
  }
  const auto mean = [](auto total) {
    return benchmark::Counter(static_cast<double>(total), benchmark::Counter::kAvgIterations);
  };
  state.counters["allocations"] = mean(allocated);
  state.counters["events"] = mean(emitted);
  state.counters["player_wounds"] = mean(wounds);
  state.counters["heap_bytes"] = heap / static_cast<double>(fights.size());
  state.counters["save_bytes"] = static_cast<double>(fights[0].Save().size());
  if (fights[0].over()) state.SkipWithError("a fight ended, so some ticks did nothing");
}

// 63 adds are after a player who never stands still, and to whom there is no way.
void WorstLayout(benchmark::State& state) {
  Arena arena(lairkeep::test::PackBoss(), OnFloor("ann", 9000) + "boss_position {z: 100}" +
                                              Obstacles(OrdealOf(static_cast<Ordeal>(state.range(0)))));
  std::vector<v1::Command> moves;
  for (const char* y : {"0", "100"})
    moves.push_back(Parse<v1::Command>(absl::StrCat(
        "kind: COMMAND_KIND_INPUTS inputs {kind: INPUT_KIND_POSE actor_id: 'ann' position {x: 9000 z: 88 y: ",
        y, "}}")));
  Events events;
  std::chrono::duration<double, std::milli> longest{};
  int64_t most_work = 0;
  for ([[maybe_unused]] auto iteration : state) {
    const auto start = std::chrono::steady_clock::now();
    benchmark::DoNotOptimize(arena.fight.Apply(moves[arena.fight.tick() % 2], events).value());
    most_work = std::max(most_work, arena.fight.Tick(events));
    events.Clear();
    longest = std::max<decltype(longest)>(longest, std::chrono::steady_clock::now() - start);
  }
  state.counters["longest_ms"] = longest.count();
  state.counters["most_work"] = static_cast<double>(most_work);
  if (arena.fight.over()) state.SkipWithError("the fight ended");
}

constexpr int kTicks = 3'000'000;

BENCHMARK_CAPTURE(Tick, grux, "grux")->ArgNames({"fights", "players"})->Args({10'000, 4})->Iterations(kTicks);
BENCHMARK_CAPTURE(Tick, among_64, "grux", Level{64})
    ->ArgNames({"fights", "players"})
    ->Args({10'000, 4})
    ->Iterations(kTicks);
BENCHMARK_CAPTURE(Tick, chase, "grux", Level{0, 1500})
    ->ArgNames({"fights", "players"})
    ->Args({10'000, 4})
    ->Iterations(kTicks);
BENCHMARK_CAPTURE(Tick, chase_among_64, "grux", Level{64, 1500})
    ->ArgNames({"fights", "players"})
    ->Args({10'000, 4})
    ->Iterations(kTicks / 3);
BENCHMARK(WorstLayout)->ArgName("layout")->DenseRange(0, 3)->Iterations(3'000);
BENCHMARK_CAPTURE(Tick, crowd, "grux")
    ->ArgNames({"fights", "players"})
    ->ArgsProduct({{200}, {10, 30, 100}})
    ->Iterations(kTicks / 15);
BENCHMARK_CAPTURE(Tick, orrun, "orrun")
    ->ArgNames({"fights", "players"})
    ->Args({10'000, 8})
    ->Iterations(kTicks);
BENCHMARK_CAPTURE(Tick, orrun_crowd, "orrun")
    ->ArgNames({"fights", "players"})
    ->ArgsProduct({{200}, {8, 25, 50, 100}})
    ->Iterations(kTicks / 15);
BENCHMARK_CAPTURE(Tick, morwen, "morwen")
    ->ArgNames({"fights", "players"})
    ->Args({10'000, 4})
    ->Iterations(kTicks);

}  // namespace
}  // namespace lairkeep::combat::test
