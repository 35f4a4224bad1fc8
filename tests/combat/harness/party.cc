#include "tests/combat/harness/party.h"

#include <map>

#include "combat/sim/replay.h"
#include "tests/support/expect.h"

namespace lairkeep::combat::test {
namespace {

const std::map<std::string, int64_t>& PinnedHashes() {
  static const std::map<std::string, int64_t> hashes = {
      {"grux", -7497109250074540577}, {"morwen", 3476274775613932305}, {"orrun", -1283175603569456324}};
  return hashes;
}

}  // namespace

Party::Party(Arena& arena, uint64_t seed, float skill, int potions_each, int latency_ticks)
    : arena_(arena), bots_(arena.View(), seed, skill, potions_each, latency_ticks) {}

void Party::Play(int ticks, int ticks_a_turn) {
  const auto send = [&](const v1::Command& command) {
    absl::StatusOr<Outcome> outcome = arena_.Try(command);
    if (!outcome.ok() || command.kind() != v1::COMMAND_KIND_INPUTS || arena_.fight.over()) return outcome;
    for (const v1::Verdict& verdict : outcome->verdicts) refusals_ += verdict.reason().empty() ? 0 : 1;
    return outcome;
  };
  for (; ticks > 0 && !arena_.fight.over(); ticks -= ticks_a_turn) {
    for (; observed_ < arena_.events.size(); ++observed_) bots_.Observe(arena_.events[observed_]);
    bots_.Look(arena_.fight);
    lairkeep::test::Must(bots_.Act(arena_.fight, send));
    arena_.Tick(ticks_a_turn);
  }
}

std::vector<std::string> ShippedBosses() {
  std::vector<std::string> ids;
  for (const auto& [id, hash] : PinnedHashes()) ids.push_back(id);
  return ids;
}

std::string RaidParty() {
  std::string players;
  int index = 0;
  for (const char* class_id :
       {"guardian", "guardian", "mender", "mender", "blade", "archer", "blade", "archer"}) {
    ++index;
    absl::StrAppend(&players, "players {player_id: '", class_id, index, "' inventory_id: 'bag' class_id: '",
                    class_id, "' position {x: 1500 y: ", 200 * index - 900, " z: 88}} ");
  }
  return players + "boss_position {z: 220} player_inputs: true ";
}

Arena PlayLongFight(const std::string& boss_id) {
  if (boss_id == "orrun") {
    Arena raid(BossFile(boss_id), RaidParty() + R"(seed: 20240229 boss_yaw: 37.5
        obstacles {min {x: 600 y: -90} max {x: 760 y: 170 z: 400}})");
    Party(raid, 7, 0.9F, 3, /*latency_ticks=*/3).Play(400 * 30);
    return raid;
  }
  Arena arena(BossFile(boss_id), R"(
      seed: 20240229 player_inputs: true boss_yaw: 37.5
      players {player_id: 'ann' inventory_id: 'a' position {x: 2100 y: 333}}
      players {player_id: 'bob' inventory_id: 'b' position {x: -1700 y: 901}}
      players {player_id: 'cat' health: 2000000 position {x: 150 y: -2600}}
      obstacles {min {x: 600 y: -90 z: -200} max {x: 760 y: 170 z: 400}}
      obstacles {min {x: -900 y: 300 z: -200} max {x: -750 y: 480 z: 400}}
      obstacles {min {x: 1000 y: 700 z: -200} max {x: 1020 y: 1900 z: 400}}
      obstacles {min {x: -300 y: -1300 z: -200} max {x: 900 y: -1280 z: 400}})");
  Party party(arena, 7, 0.6F, 3, /*latency_ticks=*/6);
  for (int round = 0; !arena.fight.over(); ++round) {
    if (round < 24 && arena.Actor("boss").health() < 450'000)
      arena.Input("HEAL target_id: 'boss' amount: 300000");
    for (const std::string player : {"ann", "bob", "cat"}) {
      arena.Input("REVIVE target_id: '" + player + "'");
      // They are thrown across the arena, and lie there for a while.
      if (round % 3 == 1)
        arena.Place(player, static_cast<float>(1900 - 150 * round), round % 2 == 0 ? 1500 : -1500);
      // Too near for a charge, so the boss has to walk.
      if (const v1::Vector boss = arena.Actor("boss").position(); round == 2)
        arena.Place(player, boss.x() + 700, boss.y());
    }
    if (round % 3 == 1 || round == 2) arena.Tick(240);
    if (round == 5) arena.Leave("ann");
    if (round == 6) arena.Join("ann");
    arena.Apply(R"(kind: COMMAND_KIND_RADIAL_DAMAGE radial_damage {
        origin {x: 11 y: 7} base_damage: 900 minimum_damage: 10 radius: 2500 falloff: 1.7 cues: 'rumble'})");
    party.Play(300);
  }
  return arena;
}

int64_t PinnedHash(const std::string& boss_id) { return PinnedHashes().at(boss_id); }

std::string ReplayLongFightOfRelease1(const std::string& boss_id) {
  if (boss_id == "orrun") return "";
  v1::Recording recording;
  if (!recording.ParseFromString(ReadProjectFile("tests/compatibility/long-" + boss_id + "-1.binpb")))
    return "its file is damaged";
  return lairkeep::test::Must(Replay(DefinitionOf(recording.boss_text()), recording)).divergence;
}

}  // namespace lairkeep::combat::test
