#include <cstring>
#include <set>

#include "absl/strings/str_replace.h"
#include "combat/sim/hash.h"
#include "combat/sim/save.h"
#include "combat/sim/save_fields.h"
#include "common/base/text.h"
#include "tests/combat/sim/common.h"

namespace lairkeep::combat::test {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Mid-fight, with adds, hazards and an attack under way.
Arena BusyFight() {
  Arena arena(BossFile("morwen"), At("ann", 200) + At("bob", -900, 500) + Wall(2000, 2010));
  arena.Damage("boss", 1'000'000, "ann");
  arena.Await(EVENT_KIND_SUMMONED);
  arena.Await(EVENT_KIND_TELEGRAPH);
  return arena;
}

// In the raid's second phase, with a hit that waits for its dodge and every other thing that effects leave.
Arena BusyRaid() {
  Arena arena(
      absl::StrReplaceAll(BossFile("orrun"),
                          {{"\ntriggers:", R"(
triggers:
  - {event: died, of: adds, do: [{cue: gone, after: 9}, {move: {to: home, seconds: 9}, who: players}]}
  - {event: died, of: adds, do: [{apply: scorched, who: all}, {area: landing, where: players}]}
  - {event: died, of: adds, do: [{area: sweep, where: players}]}
  - {event: spawned, of: adds, do: [{apply: heat}]})"},
                           {"\nareas:", "\nareas:\n  sweep: {circle: 99, seconds: 9, do: [{damage: 1}]}"}}),
      At("ann", 200) + At("bob", -900, 500) + Wall(2000, 2010));
  arena.Damage("boss", 30'000, "ann");
  arena.Await(EVENT_KIND_SUMMONED);
  arena.Input("POSE actor_id: 'ann' tick: 1");
  arena.Damage("boss/bellows-1", 1e4);
  return arena;
}

// The bytes with a checksum that fits them, as a faulty writer would leave them.
std::string Resealed(std::string bytes) {
  const uint64_t checksum = StableHash(absl::string_view(bytes).substr(0, bytes.size() - 8));
  std::memcpy(&bytes[bytes.size() - 8], &checksum, 8);
  return bytes;
}

TEST(Saves, ACopyOfAFightGoesItsOwnWay) {
  Arena arena = BusyFight();
  const Fight copy = arena.fight;
  const std::string saved = arena.fight.Save();
  EXPECT_NE(arena.Tick().fight.Save(), saved);
  EXPECT_EQ(copy.Save(), saved);
}

TEST(Saves, DamageIsAnErrorThatSaysWhat) {
  const Arena arena = BusyFight();
  const std::string saved = arena.fight.Save();
  for (size_t index = 0; index < saved.size(); index += 7) {
    std::string flipped = saved;
    flipped[index] ^= 4;
    ASSERT_EQ(Verdict(Fight::Restore(arena.definition, flipped)), "DATA_LOSS SAVE_DAMAGED");
    ASSERT_EQ(Verdict(Fight::Restore(arena.definition, saved.substr(0, index))), "DATA_LOSS SAVE_DAMAGED");
  }
  EXPECT_THAT(Fight::Restore(DefinitionOf(Grux()), saved).status().ToString(),
              HasSubstr("another boss file"));
  EXPECT_EQ(Verdict(Fight::Restore(arena.definition, Resealed("\x7F" + saved.substr(1)))),
            "FAILED_PRECONDITION FORMAT_UNSUPPORTED");
}

void ExpectEachWrongByteRefusedOrSafe(const std::shared_ptr<const Definition>& definition,
                                      const std::string& saved) {
  int refused = 0;
  for (size_t index = 0; index < saved.size(); ++index) {
    for (const int flip : {0x01, 0xC6}) {
      std::string wrong = saved;
      wrong[index] = static_cast<char>(wrong[index] ^ flip);
      absl::StatusOr<Fight> fight = Fight::Restore(definition, Resealed(wrong));
      refused += !fight.ok();
      if (!fight.ok()) continue;
      Events events;
      v1::Encounter view;
      fight->Describe(Detail::kFull, view);
      for (int tick = 0; tick < 20; ++tick) fight->Tick(events);
      ASSERT_GE(fight->tick(), view.tick());
    }
  }
  EXPECT_GT(refused, std::ssize(saved) / 4);
}

TEST(Saves, AWrongByteUnderAGoodChecksumIsRefusedOrSafeToRun) {
  const Arena arena = BusyFight();
  ExpectEachWrongByteRefusedOrSafe(arena.definition, arena.fight.Save());
  const Arena raid = BusyRaid();
  ExpectEachWrongByteRefusedOrSafe(raid.definition, raid.fight.Save());
  ExpectEachWrongByteRefusedOrSafe(DefinitionOf(FormatOneRecording().boss_text()),
                                   ReadProjectFile("tests/compatibility/save-1.bin"));
}

TEST(Saves, OneFromALaterReleaseIsNotTakenForDamaged) {
  const Arena arena = BusyFight();
  State state{.definition = arena.definition};
  Must(sim::RestoreState(arena.fight.Save(), state));
  state.rules.version = kNewestRules + 1;
  EXPECT_EQ(Verdict(Fight::Restore(arena.definition, sim::SaveState(state))),
            "FAILED_PRECONDITION FORMAT_UNSUPPORTED");
}

// Changes a value, or the first of a list.
void Nudge(Message& message, const FieldDescriptor* field) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_FLOAT:
      if (!field->is_repeated())
        return access.SetFloat(&message, field, access.GetFloat(message, field) / 2 - 1);
      return access.SetRepeatedFloat(&message, field, 0, access.GetRepeatedFloat(message, field, 0) / 2 - 1);
    case FieldDescriptor::CPPTYPE_INT32:
      if (!field->is_repeated()) return access.SetInt32(&message, field, access.GetInt32(message, field) ^ 1);
      return access.SetRepeatedInt32(&message, field, 0, access.GetRepeatedInt32(message, field, 0) ^ 1);
    case FieldDescriptor::CPPTYPE_DOUBLE:
      return access.SetDouble(&message, field, access.GetDouble(message, field) + 1);
    case FieldDescriptor::CPPTYPE_INT64:
      return access.SetInt64(&message, field, access.GetInt64(message, field) ^ 1);
    case FieldDescriptor::CPPTYPE_UINT64:
      return access.SetUInt64(&message, field, access.GetUInt64(message, field) ^ 1);
    case FieldDescriptor::CPPTYPE_BOOL:
      return access.SetBool(&message, field, !access.GetBool(message, field));
    default:
      return access.SetString(&message, field, access.GetString(message, field) + "x");
  }
}

// Calls `check` for each field under `message`, with only that field changed.
void NudgeEach(Message& message, absl::FunctionRef<void(const std::string&)> check) {
  const google::protobuf::Reflection& access = *message.GetReflection();
  for (int index = 0; index < message.GetDescriptor()->field_count(); ++index) {
    const FieldDescriptor* field = message.GetDescriptor()->field(index);
    ASSERT_TRUE(field->is_repeated() ? access.FieldSize(message, field) > 0 : access.HasField(message, field))
        << field->full_name() << " is not saved";
    if (field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE) {
      NudgeEach(field->is_repeated() ? *access.MutableRepeatedMessage(&message, field, 0)
                                     : *access.MutableMessage(&message, field),
                check);
      continue;
    }
    // A player's id is its index.
    if (field->name() == "id") continue;
    const std::string before = message.SerializeAsString();
    Nudge(message, field);
    check(std::string(field->name()));
    ASSERT_TRUE(message.ParseFromString(before));
  }
}

TEST(Saves, EveryFieldIsReadBackAndAllThatDecidesIsHashed) {
  const Arena arena = BusyRaid();
  State busy{.definition = arena.definition};
  Must(sim::RestoreState(arena.fight.Save(), busy));
  busy.awards.push_back({0, 0, 1});
  busy.ais[0].speed_services.push_back(0);
  busy.ais[0].route.corners.push_back({});
  busy.ais[0].trail.push_back({});
  busy.siege.emplace();
  busy.identities[0].wallet_inventory_id = "wallet";
  busy.lags.at(0).waiting.at(0).damage = 1;
  busy.hazards.at(0).struck.push_back(1);
  busy.refusals.emplace_back();
  saved::Fight message = sim::StoreFields(busy);
  std::set<std::string> not_read;
  std::set<std::string> not_hashed;
  NudgeEach(message, [&](const std::string& field) {
    State state{.definition = arena.definition};
    ASSERT_TRUE(sim::LoadFields(message, state));
    if (sim::StoreFields(state).SerializeAsString() != message.SerializeAsString()) not_read.insert(field);
    if (sim::HashState(state) == sim::HashState(busy)) not_hashed.insert(field);
  });
  EXPECT_THAT(not_read, ElementsAre("definition_hash"));
  EXPECT_THAT(not_hashed, ElementsAre("area_id", "boss_id", "cause", "count", "definition_hash",
                                      "encounter_id", "hazards_started", "inventory_id", "party_owner_id",
                                      "pause_after_ms", "player", "player_id", "wallet_inventory_id"));
}

}  // namespace
}  // namespace lairkeep::combat::test
