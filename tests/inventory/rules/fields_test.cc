// An operation does what each of its fields asks, or is refused.
#include "tests/inventory/rules/world.h"

namespace lairkeep::inventory {
namespace {

using google::protobuf::FieldDescriptor;

World Furnished() {
  World world;
  world.Define(
      "item_id: 'rune' max_stack: 1 conditions { kind: CONDITION_KIND_CONTEXT key: 'fire' "
      "comparison: COMPARISON_EQUAL value: '3' }");
  world.Define("item_id: 'charm' max_stack: 5 rules { bind: BIND_ON_PICK_UP lifetime_seconds: 60 }");
  world.Given(Create("a", 3, "owner_id: 'bob'") + Add("a", 5, "potion") +
              Add("a", 8, "potion", "to_slot: 2") +
              Add("a", 4, "potion", kFire + Pair("attributes", "ice", "1")) + Add("a", 99, "ore", kMail) +
              Add("a", 25, "potion", kMail + "to_slot: 3") + Op("RESIZE", "a", "slot_count: 5") +
              Add("a", 1, "charm") + Op("SET_ACCESS", "a", "access { owner_id: 'cy' rights: RIGHT_VIEW }") +
              Create("b", 1) + Create("hand", 1, "accepted_tags: 'Item.Weapon'"));
  return world;
}

// Operations of the kind, among which each field that it reads has one to make a difference to.
std::vector<std::string> ExamplesOf(v1::OperationKind kind) {
  const std::vector<std::string> choices = {Some(13, "potion"), Some(14, "potion"), "slot: 1 quantity: 7"};
  const auto each = [&](const std::string& more) {
    return std::vector<std::string>{choices[0] + more, choices[1] + more, choices[2] + more};
  };
  switch (kind) {
    case v1::OPERATION_KIND_ADD:
      return {Some(1, "ore"), Some(1, "rune"), Some(999, "potion"), Some(1, "charm")};
    case v1::OPERATION_KIND_TRANSFER:
      return {choices[0] + "to_inventory_id: 'b'", choices[1] + "to_inventory_id: 'b'",
              "slot: 1 to_inventory_id: 'hand'", "slot: 4 to_inventory_id: 'b'",
              "slot: 1 to_inventory_id: 'b'"};
    case v1::OPERATION_KIND_MOVE:
      return {"slot: 1 to_slot: 2", choices[2], "slot: 3", "slot: 3" + kFire};
    case v1::OPERATION_KIND_SET_ATTRIBUTES:
      return each(Pair("set_attributes", "k", "v"));
    case v1::OPERATION_KIND_ADJUST_ATTRIBUTES: {
      std::vector<std::string> examples = each(" adjust_attributes { key: 'k' value: 1 }");
      examples.emplace_back("slot: 3 adjust_attributes { key: 'fire' value: -3 }");
      return examples;
    }
    case v1::OPERATION_KIND_SET_OWNER:
      return {"", "override_binding: true", "override_binding: true owner_id: 'cy'"};
    case v1::OPERATION_KIND_REMOVE:
    case v1::OPERATION_KIND_REQUIRE:
      return each("");
    case v1::OPERATION_KIND_RESIZE:
      return {"slot_count: 9"};
    default:
      return {""};
  }
}

std::vector<std::string> SettingsOf(const FieldDescriptor& field) {
  const std::string& name = field.name();
  if (name == "adjust_attributes") return {name + " { key: 'fire' value: 3 }"};
  if (name == "slot_tags") return {name + " { slot: 1 accepted_tags: 'A' }"};
  if (name == "access") return {name + " { owner_id: 'dee' rights: RIGHT_VIEW }"};
  if (name == "expires_at") return {name + ": '2027-03-01T00:00:00Z'"};
  if (field.is_map()) return {Pair(name, "fire", "3")};
  if (field.type() == FieldDescriptor::TYPE_STRING) return {name + ": 'axe'"};
  if (field.type() == FieldDescriptor::TYPE_BOOL) return {name + ": true"};
  return {name + ": 1", name + ": 2"};
}

// All that a caller could observe, or nothing if the operation is invalid.
std::optional<std::string> Observed(World world, const v1::Operation& operation) {
  if (world.Try("operations {" + operation.ShortDebugString() + "}") == kInvalid) return std::nullopt;
  std::string seen = world.status.ok() ? world.Result() : world.status.ToString();
  for (const auto& [id, bag] : world.bags) seen += bag.ShortDebugString();
  return seen;
}

bool CountsOrIsRefused(const World& world, v1::OperationKind kind, const FieldDescriptor& field) {
  bool accepted = false;
  for (const std::string& example : ExamplesOf(kind)) {
    auto plain = Parse<v1::Operation>(example);
    plain.set_kind(kind);
    plain.set_inventory_id(kind == v1::OPERATION_KIND_CREATE ? "new" : "a");
    const std::string without = Observed(world, plain).value();
    for (const std::string& setting : SettingsOf(field)) {
      v1::Operation changed = plain;
      changed.MergeFrom(Parse<v1::Operation>(setting));
      const std::optional<std::string> with = Observed(world, changed);
      if (with && *with != without) return true;
      accepted = accepted || with.has_value();
    }
  }
  return !accepted;
}

TEST(Fields, F_A1_EveryFieldOfEveryKindCountsOrIsRefused) {
  const World world = Furnished();
  const google::protobuf::Descriptor& operation = *v1::Operation::descriptor();
  for (int number = 1; number <= v1::OperationKind_MAX; ++number) {
    const auto kind = static_cast<v1::OperationKind>(number);
    for (int i = 0; i < operation.field_count(); ++i) {
      if (operation.field(i)->number() == v1::Operation::kKindFieldNumber) continue;
      EXPECT_TRUE(CountsOrIsRefused(world, kind, *operation.field(i)))
          << v1::OperationKind_Name(kind) << " ignores " << operation.field(i)->name();
    }
  }
}

TEST_F(Rules, F_A1_AClaimFollowsItsOverflow) {
  Given(Create("a", 1) + Add("a", 35, "potion", kMail) + Remove("a", 10, "potion"));
  EXPECT_EQ(Try(Op("CLAIM", "a", "overflow: OVERFLOW_REFUSE")), kFull);
  EXPECT_EQ(status.message(), R"(INVENTORY_FULL: operations[0]: "a" has room for 10 of the 25 potion)");
  Given(Op("CLAIM", "a"));
  EXPECT_EQ(Result(), "added: 10 remaining: 15");
  EXPECT_EQ(Try(Op("CLAIM", "a", kLeave)), kFull);
  Given(Op("CLAIM", "a", kMail));
  EXPECT_EQ(Result(), "remaining: 15");

  Define("item_id: 'potion' max_stack: 10 max_held: 20");
  Given(Op("RESIZE", "a", "slot_count: 3"));
  EXPECT_EQ(Try(Op("CLAIM", "a", "overflow: OVERFLOW_REFUSE")), kNotMet);
  Define("item_id: 'potion' max_stack: 10");
  EXPECT_EQ(Try(Op("CLAIM", "a", "overflow: OVERFLOW_REFUSE")), "OK");
}

TEST_F(Rules, F_A1_AGrantOntoAnOccupiedSlotMailsWhatTheTargetKeepsOut) {
  Given(Create("a", 2) + Add("a", 3, "potion") + Add("a", 1, "sword") +
        Create("hand", 1, "accepted_tags: 'Item.Weapon'") + Add("hand", 1, "axe"));
  Given(Transfer("a", "hand", "slot: 1 to_slot: 1 skip_conditions: true"));
  Given(Transfer("a", "hand", "slot: 2 to_slot: 1 skip_conditions: true"));
  EXPECT_EQ(Bag() + Bag("hand"), "[-, 1 axe][1 sword] mail [3 potion]");
}

}  // namespace
}  // namespace lairkeep::inventory
