#include "combat/sim/anonymizer.h"

#include "combat/sim/replay.h"
#include "tests/combat/sim/common.h"

namespace lairkeep::combat::test {
namespace {

using testing::Not;

// A player "zelda" who is named in every way that a fight can name one.
Arena FightWithZelda(int32_t rules_version) {
  Arena arena(Grux(), "player_inputs: true" + At("zelda", 200) + At("bob", 900), rules_version);
  arena.Tick(200).Input("ATTACK name: 'heavy'", "zelda");
  arena.Input("SET_BLACKBOARD name: 'target' target_id: 'zelda'");
  arena.Apply(
      "kind: COMMAND_KIND_JOIN replaces_inventory: true player {player_id: 'zelda' inventory_id: 'satchel'}");
  arena.Input("USE_ITEM actor_id: 'zelda' item_id: 'potion'");
  arena.Apply(R"(kind: COMMAND_KIND_ITEM_REFUSED use_id: 1 reason: 'NOT_ENOUGH: "satchel" has none')");
  arena.Input("USE_ITEM actor_id: 'zelda' item_id: 'potion'");
  arena.Leave("zelda");
  arena.Apply("kind: COMMAND_KIND_ITEM_CONSUMED use_id: 2");
  arena.Tick(40).Join("zelda");
  for (const std::string spared : {"causer_id", "ignore_ids"})
    arena.Apply("kind: COMMAND_KIND_RADIAL_DAMAGE radial_damage {radius: 5000 base_damage: 1 " + spared +
                ": 'zelda'}");
  arena.Tick(40);
  return arena;
}

// As it is stored: the opening, a part for each command and each checkpoint, and the result.
std::vector<v1::Recording> PartsOf(const v1::Recording& recording) {
  std::vector<v1::Recording> parts = {recording};
  parts[0].clear_commands();
  parts[0].clear_checkpoints();
  parts[0].clear_result();
  for (const v1::RecordedCommand& command : recording.commands())
    *parts.emplace_back().add_commands() = command;
  for (const v1::Checkpoint& checkpoint : recording.checkpoints())
    *parts.emplace_back().add_checkpoints() = checkpoint;
  if (recording.has_result()) *parts.emplace_back().mutable_result() = recording.result();
  return parts;
}

v1::Recording Scrubbed(const v1::Recording& recording, const std::string& player_id) {
  Anonymizer anonymizer(player_id, "nobody-1");
  anonymizer.Learn(recording);
  const auto definition = DefinitionOf(recording.boss_text());
  v1::Recording merged;
  for (v1::Recording& part : PartsOf(recording)) {
    anonymizer.ScrubNextPart(definition, part);
    merged.MergeFrom(part);
  }
  return merged;
}

absl::StatusOr<Fight> Rebuild(std::shared_ptr<const Definition> definition, const v1::Recording& recording) {
  Rebuilder rebuilder(std::move(definition));
  for (const v1::Recording& part : PartsOf(recording)) LK_RETURN_IF_ERROR(rebuilder.Add(part));
  return rebuilder.fight();
}

TEST(Anonymizer, F_L3_NoIdIsLeftAndTheFightReplaysAndGoesOn) {
  for (int32_t version = 1; version <= kNewestRules; ++version) {
    Arena arena = FightWithZelda(version);
    const std::string save = arena.fight.Save();
    v1::Encounter view = arena.View();
    arena.Tick(40).Damage("boss", 1e9, "zelda");
    Anonymizer anonymizer("zelda", "nobody-1");
    anonymizer.Learn(arena.Recording());

    const v1::Recording recording = Scrubbed(arena.Recording(), "zelda");
    const std::string scrubbed_save = Must(anonymizer.ScrubSave(arena.definition, save));
    EXPECT_TRUE(anonymizer.Scrub(view));
    EXPECT_FALSE(anonymizer.Scrub(view));
    for (v1::Event& event : arena.events) anonymizer.Scrub(event);
    const std::string all =
        recording.SerializeAsString() + scrubbed_save + view.SerializeAsString() + Bytes(arena.events);
    for (const char* id : {"zelda", "satchel"}) EXPECT_THAT(all, Not(HasSubstr(id)));
    EXPECT_EQ(recording.result().loot(1).inventory_id(), "bob-bag");
    EXPECT_THAT(arena.All(EVENT_KIND_ITEM_REFUSED).at(0).reason(), testing::StartsWith("NOT_ENOUGH: "));

    EXPECT_EQ(Must(Replay(arena.definition, recording)).divergence, "");
    Fight fight = Must(Fight::Restore(arena.definition, scrubbed_save));
    PlayTheRest(fight, recording);
    EXPECT_EQ(fight.Result().DebugString(), recording.result().DebugString());
  }
}

TEST(Anonymizer, F_L3_ARecordingOfRelease1StillReplays) {
  const v1::Recording before = FormatOneRecording();
  const v1::Recording after = Scrubbed(before, before.setup().players(0).player_id());
  EXPECT_EQ(after.setup().players(0).player_id(), "nobody-1");
  EXPECT_NE(after.result().checkpoint().hash(), before.result().checkpoint().hash());
  EXPECT_EQ(Must(Replay(DefinitionOf(after.boss_text()), after)).divergence, "");
}

TEST(Anonymizer, ARecordingThatDivergedIsScrubbedAndStillDiverges) {
  v1::Recording recording = FightWithZelda(1).Recording();
  recording.mutable_checkpoints(3)->set_hash(1);
  recording = Scrubbed(recording, "zelda");
  EXPECT_THAT(recording.SerializeAsString(), Not(HasSubstr("zelda")));
  EXPECT_THAT(Must(Replay(DefinitionOf(Grux()), recording)).divergence,
              HasSubstr("between ticks 90 and 120"));
}

TEST(Anonymizer, AnIdThatIsNoPlayersChangesNothing) {
  const v1::Recording recording = FightWithZelda(1).Recording();
  for (const char* id : {"boss", "", "zeld", "satchel-owner"})
    EXPECT_EQ(Scrubbed(recording, id).DebugString(), recording.DebugString());
}

TEST(Rebuild, F_S2_GivesTheSaveOfTheResultOrElseOfTheLastCheckpoint) {
  for (int32_t version = 1; version <= kNewestRules; ++version) {
    Arena arena = FightWithZelda(version);
    EXPECT_TRUE(Must(Rebuild(arena.definition, arena.Recording())).Save() == arena.fight.Save());
    v1::Recording recording = arena.Tick(20).Recording();
    recording.clear_result();
    EXPECT_TRUE(Must(Rebuild(arena.definition, recording)).Save() == arena.fight.Save());
    recording.mutable_commands(0)->set_tick(199);
    EXPECT_EQ(Verdict(Rebuild(arena.definition, recording)), "DATA_LOSS SAVE_DAMAGED");
    recording.clear_commands();
    EXPECT_THAT(Rebuild(arena.definition, recording).status().ToString(), HasSubstr("commands are missing"));
    recording.clear_checkpoints();
    EXPECT_EQ(Must(Rebuild(arena.definition, recording)).tick(), 0);
  }
}

}  // namespace
}  // namespace lairkeep::combat::test
