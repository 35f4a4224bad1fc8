#include <map>
#include <set>

#include "absl/strings/str_replace.h"
#include "tests/combat/harness/layouts.h"
#include "tests/combat/harness/party.h"
#include "tests/combat/sim/common.h"

namespace lairkeep::combat::test {
namespace {

Arena FourAgainst(const std::string& boss, int seed) {
  return {BossFile(boss), absl::StrCat(At("a", 1500), At("b", 1500, 300), At("c", 1500, -300), At("d", -1500),
                                       "player_inputs: true seed: ", seed)};
}

float DamageTaken(const Arena& arena) {
  float total = 0;
  for (const v1::Event& hit : arena.All(EVENT_KIND_DAMAGE))
    total += hit.actor_id() == "boss" ? hit.amount() : 0;
  return total;
}

TEST(Bots, FourBeatGruxWithinAMinuteWithoutBreakingARule) {
  for (int seed = 1; seed <= 12; ++seed) {
    Arena arena = FourAgainst("grux", seed);
    Party party(arena, seed, 0.7F, 3);
    party.Play(55 * 30, 1 + seed % 6);
    EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_VICTORY) << seed;
    EXPECT_EQ(party.refusals(), 0) << seed;
  }
}

TEST(Bots, WalkRoundWallsWithoutBeingCorrected) {
  Arena arena(
      "{id: post, boss: {health: 1}, players: {attacks: {cut: {damage: 1, reach: 99, recovery: 1}}}, tree: "
      "{wait: 1}}",
      OnFloor("a", 1500) + "player_inputs: true boss_position {z: 100}" +
          lairkeep::test::Obstacles({{900, -700, 920, 700}, {900, -700, 1900, -680}, {900, 680, 1900, 700}}));
  Party party(arena, 1, 1, 0);
  party.Play(10 * 30);
  EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
  EXPECT_EQ(party.refusals(), 0);
}

TEST(Bots, SufferFromLatencyOnlyBeyondTheWindow) {
  const auto taken = [](int latency_ticks) {
    Arena arena = FourAgainst("grux", 1);
    Party(arena, 1, 1, 0, latency_ticks).Play(25 * 30);
    return DamageTaken(arena);
  };
  EXPECT_LT(2 * taken(6), taken(18));
}

TEST(Bots, SkillAvoidsDamage) {
  const auto taken = [](float skill) {
    Arena arena = FourAgainst("morwen", 1);
    Party(arena, 1, skill, 0).Play(60 * 30);
    return DamageTaken(arena);
  };
  EXPECT_LT(taken(1), taken(0) / 3);
}

TEST(Bots, DoNotWaitOutAnAttackThatHasNoTarget) {
  Arena arena(Dummy(R"(blasts: {boom: {damage: 1, radius: 9000}}
attacks: {boom: {seconds: 2, blasts: [{blast: boom, at: 1}]}}
tree: {attack: boom})"),
              At("a", 500) + "player_inputs: true");
  Party(arena, 1, 1, 0).Play(45);
  EXPECT_THAT(arena.All(EVENT_KIND_DODGED), SizeIs(1));
}

TEST(Bots, DrinkWhenLowUntilTheyRunOut) {
  Arena arena(Grux(),
              "player_inputs: true players {player_id: 'a' inventory_id: 'bag' health: 1e5 max_health: 1e6}");
  Party(arena, 1, 1, 2).Play(30 * 30);
  EXPECT_THAT(arena.All(EVENT_KIND_ITEM_USED), SizeIs(2));
  EXPECT_THAT(arena.All(EVENT_KIND_ITEM_REFUSED), SizeIs(1));
}

TEST(Bots, EightSkilledOnesBeatTheRaidInTheirRoles) {
  Arena arena(BossFile("orrun"), RaidParty() + "seed: 1");
  Party(arena, 1, 1, 3).Play(300 * 30);
  EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
  std::set<std::string> used;
  for (const v1::Event& action : arena.All(EVENT_KIND_ACTION_STARTED)) used.insert(action.name());
  EXPECT_THAT(used, testing::IsSupersetOf({"taunt", "kick", "mend", "rain", "cleanse", "barb"}));
  std::map<std::string, int> hammered;
  for (const v1::Event& hit : arena.All(EVENT_KIND_DAMAGE))
    hammered[hit.target_id()] += hit.name() == "hammer";
  EXPECT_GT(std::min(hammered["guardian1"], hammered["guardian2"]), 8) << "the tanks take turns";
  EXPECT_THAT(arena.All(EVENT_KIND_PART_BROKEN), SizeIs(1));
  // Only the bleeding that they started earlier meets his immunity.
  for (const v1::Event& blocked : arena.All(EVENT_KIND_BLOCKED)) EXPECT_EQ(blocked.name(), "bleeding");
}

TEST(Bots, LoseTheRaidWithNoHealerOrWhenTheyIgnoreItsMechanics) {
  for (const auto& [skill, healer] : {std::pair(1.0F, "'archer'"), {0.0F, "'mender'"}}) {
    Arena arena(BossFile("orrun"), absl::StrReplaceAll(RaidParty(), {{"'mender'", healer}}) + "seed: 1");
    Party(arena, 1, skill, 3).Play(300 * 30);
    EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_WIPE) << healer;
  }
}

TEST(Bots, LeaveAloneAnAttackThatIsRefusedAndReviveTheDead) {
  Arena arena(R"(
id: b
boss: {health: 10}
players:
  attacks:
    finisher: {damage: 900, reach: 900, recovery: 1, if: boss.health < 0.01}
    cut: {damage: 1, reach: 900, recovery: 1}
    raise: {targets: allies, reach: 100, recovery: 1, do: [revive]}
tree: {wait: 1})",
              At("a", 500) + At("b", -500) + "player_inputs: true");
  arena.Damage("b", 100);
  Party(arena, 1, 1, 0).Play(12 * 30);
  EXPECT_THAT(arena.All(EVENT_KIND_REVIVED), SizeIs(1));
  EXPECT_EQ(arena.fight.status(), v1::ENCOUNTER_STATUS_VICTORY);
}

}  // namespace
}  // namespace lairkeep::combat::test
