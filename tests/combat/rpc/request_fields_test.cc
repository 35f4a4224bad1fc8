// Every field of every request of both services is validated, and a repeat that changes one is not taken for
// a retry.
#include <google/protobuf/text_format.h>

#include <cmath>
#include <map>
#include <set>

#include "common/api/methods.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"
#include "tests/combat/arena/arena.h"
#include "tests/inventory/support/operations.h"
#include "tests/support/any_call.h"
#include "tests/support/batched.h"

namespace lairkeep::combat {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

// Exemptions, by name or by method and path. Any value of a bool is valid.
const std::set<std::string> kNotValidated = {
    "seed",  // Any number will do.
    // An import ignores them.
    "ImportOwners.owners.inventories.version",
    "history_from_version",
};

const std::set<std::string> kNotFingerprinted = {
    // They say where the request id is looked up.
    "realm",
    "request_id",
    "encounter_id",
    // They change nothing that is held.
    "reason",
    "public_reason",
    "source",
    "omit_inventory",
    "first_sent_unix_ms",
    // A retry may bring its guards up to date.
    "context",
    "expected_version",
    "to_expected_version",
    "expected_owner_id",
    "to_expected_owner_id",
    "fence",
    "fences",
    "ignore_unrelated_fences",
    "expected_economy_version",
    "judged_at",
    // A payment that release 1 sent without a key must be known when it is sent again with one.
    "once_key",
    // A dry run is never remembered, and a file's name only labels its diagnostics.
    "dry_run",
    "PutBoss.file_name",
};

// A request that is valid, for each method that needs a field. They run in the protos' order.
std::string ExampleOf(const std::string& method, bool of_combat) {
  const std::string bag = "inventory_id: 'ann-bag' ";
  const std::string layout =
      "slot_tags {slot: 2 accepted_tags: 'A'} access {owner_id: 'bob' rights: RIGHT_VIEW} ";
  const auto create = [&](const std::string& id) {
    return "operations {kind: OPERATION_KIND_CREATE inventory_id: '" + id + "' " + layout + "}";
  };
  const std::string gold = " {item_id: 'gold' quantity: 1} ";
  const std::string fight = "encounter_id: 'f' ";
  const std::string move = "inputs {kind: INPUT_KIND_POSE actor_id: 'ann' position {x: 200}}";
  const std::map<std::string, std::string> examples = {
      {"CreateInventory", "inventory_id: 'new' initial_items {item_id: 'gold' quantity: 1} " + layout},
      {"GetInventory", bag},
      {"ListInventories", "owner_id: 'ann'"},
      {"PickUpItem", bag + "item_id: 'gold' quantity: 1"},
      {"ConsumeItem", bag + "item_id: 'gold' quantity: 1"},
      {"MoveItem", bag + "from_slot: 1 to_slot: 5"},
      {"Transact",
       create("made") +
           "operations {kind: OPERATION_KIND_ADD inventory_id: 'ann-bag' item_id: 'gold' quantity: 99}"},
      {"BatchTransact", "transactions {request_id: 'batch' " + create("batched") + "}"},
      {"ClaimMailbox", bag},
      {"ResizeInventory", bag + "slot_count: 20"},
      {"DeleteInventory", "inventory_id: 'new'"},
      {"EraseOwner", "owner_id: 'nobody'"},
      {"WatchInventory", bag},
      {"ListChanges", bag},
      {"PutItems",
       "items {item_id: 'rune' max_stack: 1 conditions {kind: CONDITION_KIND_REQUIRED_ITEM item_id: 'gold' "
       "quantity: 1}}"},
      {"GetOutcome", "request_id: 'PickUpItem'"},
      {"GetInstance", "instance_id: 'i'"},
      {"WatchOwner", "owner_id: 'ann'"},
      {"MoveOwner", "owner_id: 'mover' to_realm: 'next'"},
      {"ImportOwners",
       "owners {owner_id: 'imp' inventories {inventory_id: 'imported' stacks {slot: 1 item_id: 'gold' "
       "quantity: 1} mailbox" +
           gold + layout + "}}"},
      {"PutEconomy", "text: 'exchanges: {gift: {rewards: [{item: gold}]}}'"},
      {"RunExchange", "exchange_id: 'gift' inventory_ids: 'ann-bag'"},
      {"CreateOffer", bag + "offer_id: 'o' give" + gold + "want" + gold},
      {"AcceptOffer", "offer_id: 'o' inventory_ids: 'buyer-bag'"},
      {"CancelOffer", "offer_id: 'unsold'"},
      {"ClaimOffer", "offer_id: 'o'"},
      {"GetOffer", "offer_id: 'o'"},
      {"ListOffers", "item_id: 'gold'"},
      {"GetSupply", "item_id: 'gold'"},
      {"RevertChanges", "dry_run: true filter {item_id: 'gold'}"},
      {"FreezeOwner", "owner_id: 'buyer' reason: 'r'"},
      {"CreateEncounter",
       absl::StrCat(
           "encounter_id: 'g' boss_id: 'orrun' players {player_id: 'ann'}", kManual,
           " obstacles {min {x: 900} max {x: 950 y: 9 z: 9}} points {name: 'perch' positions {x: 5}}")},
      {"JoinEncounter", fight + "player {player_id: 'bob'}"},
      {"LeaveEncounter", fight + "player_id: 'bob'"},
      {"EndEncounter", "encounter_id: 'g'"},
      {"PauseEncounter", fight},
      {"ResumeEncounter", fight},
      {"AcquireFence", fight},
      {"SubmitInputs", fight + move},
      {"BatchSubmitInputs", "entries {request_id: 'entry' " + fight + move + "}"},
      {"WatchEncounters", "entries {" + fight + "}"},
      {"BatchCall", of_combat ? "calls {method: 'ListBosses'}" : "calls {method: 'ListItems'}"},
      {"StepEncounter", fight + "ticks: 1 " + move},
      {"ApplyRadialDamage", fight + "base_damage: 5 radius: 100"},
      {"GetEncounter", fight},
      {"WatchEncounter", fight},
      {"ListEvents", fight},
      {"GetRecording", fight},
      {"GetReplay", fight},
      {"PutBoss", "text: '{id: imp, name: Imp, boss: {health: 5}, tree: {wait: 1}}'"},
      {"GetBoss", "boss_id: 'dummy'"},
      {"RetryDelivery", "delivery_id: 'd'"},
      {"RedirectDelivery", "delivery_id: 'd' reason: 'r' inventory_id: 'ann-bag' owner_id: 'ann'"},
      {"DiscardDelivery", "delivery_id: 'd' reason: 'r'"},
      {"ErasePlayer", "player_id: 'nobody'"}};
  if (method == "AcquireFence" && !of_combat) return "owner_id: 'ann'";
  return examples.contains(method) ? examples.at(method) : "";
}

// A value that no field should take, or else an ordinary one that no example has.
std::string ValueFor(const FieldDescriptor& field, bool bad) {
  if (field.is_map()) return "{key: 'k' value: " + ValueFor(*field.message_type()->map_value(), bad) + "}";
  switch (field.cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return bad ? "'\\000" + std::string(100'000, 'x') + "'" : "'gem'";
    case FieldDescriptor::CPPTYPE_BOOL:
      return "true";
    case FieldDescriptor::CPPTYPE_FLOAT:
      return bad ? "nan" : "2";
    default:
      return bad ? "-2000000000" : "3";
  }
}

// Has `visit` see a copy of the request for each field, with that field changed. In a list of messages, those
// are the fields of its first.
using Visit = std::function<void(const std::string& path, const FieldDescriptor& field)>;
void ChangeEachField(Message& message, const std::string& path, bool bad, const Visit& visit) {
  const google::protobuf::Reflection& reflection = *message.GetReflection();
  const std::string original = message.SerializeAsString();
  for (int i = 0; i < message.GetDescriptor()->field_count(); ++i) {
    const FieldDescriptor& field = *message.GetDescriptor()->field(i);
    const std::string here = path + "." + field.name();
    if (field.message_type() == nullptr || field.is_map()) {
      EXPECT_TRUE(google::protobuf::TextFormat::MergeFromString(field.name() + ": " + ValueFor(field, bad),
                                                                &message));
      visit(here, field);
    } else if (!field.is_repeated()) {
      ChangeEachField(*reflection.MutableMessage(&message, &field), here, bad, visit);
    } else if (reflection.FieldSize(message, &field) > 0) {
      ChangeEachField(*reflection.MutableRepeatedMessage(&message, &field, 0), here, bad, visit);
    } else {
      ADD_FAILURE() << "the example needs an entry in " << here;
    }
    message.ParseFromString(original);
  }
}

// A batch fails as its first entry does.
absl::Status StatusOfCall(const std::shared_ptr<grpc::Channel>& channel, const std::string& method,
                          const Message& request) {
  LK_ASSIGN_OR_RETURN(const auto reply, test::CallByName(channel, method, request.ShortDebugString()));
  if (const auto* batch = dynamic_cast<const inventory::v1::BatchTransactResponse*>(reply.get()))
    return test::StatusOf(batch->results(0));
  if (const auto* batch = dynamic_cast<const inventory::v1::ImportOwnersResponse*>(reply.get()))
    return test::StatusOf(batch->results(0));
  if (const auto* batch = dynamic_cast<const v1::BatchSubmitInputsResponse*>(reply.get()))
    return test::StatusOf(batch->results(0));
  if (const auto* batch = dynamic_cast<const inventory::v1::BatchCallResponse*>(reply.get()))
    return test::StatusOf(batch->replies(0));
  if (const auto* batch = dynamic_cast<const v1::BatchCallResponse*>(reply.get()))
    return test::StatusOf(batch->replies(0));
  if (const auto* batch = dynamic_cast<const v1::WatchEncountersResponse*>(reply.get()))
    return {static_cast<absl::StatusCode>(batch->updates(0).code()), batch->updates(0).message().reason()};
  return absl::OkStatus();
}

void CheckFieldsOf(const std::shared_ptr<grpc::Channel>& channel,
                   const google::protobuf::MethodDescriptor& method) {
  const std::unique_ptr<Message> request(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(method.input_type())->New());
  const bool has_id = method.input_type()->FindFieldByName("request_id") != nullptr;
  ASSERT_TRUE(google::protobuf::TextFormat::ParseFromString(
      ExampleOf(method.name(), method.file() == v1::ListBossesRequest::descriptor()->file()) +
          (has_id && method.name() != "GetOutcome" ? " request_id: '" + method.name() + "'" : ""),
      request.get()));
  const auto call = [&] { return StatusOfCall(channel, method.full_name(), *request); };
  const auto exempt = [](const std::set<std::string>& list, const std::string& path,
                         const FieldDescriptor& field) {
    return list.contains(path) || list.contains(field.name());
  };

  ChangeEachField(*request, method.name(), /*bad=*/true,
                  [&](const std::string& path, const FieldDescriptor& field) {
                    if (field.type() == FieldDescriptor::TYPE_BOOL || exempt(kNotValidated, path, field))
                      return;
                    const absl::Status status = call();
                    EXPECT_TRUE(absl::IsInvalidArgument(status) && TokenOf(status) != "REQUEST_ID_REUSED")
                        << path << " is not validated: " << Verdict(status);
                  });

  const absl::Status first = call();
  // There is no delivery here. deliveries_test.cc repeats these calls.
  if (method.name().ends_with("Delivery") && absl::IsNotFound(first)) return;
  ASSERT_EQ(Verdict(first), "OK") << method.name() << ": " << first;
  if (api::RuleOf(method.input_type()->full_name()).value().repeat != api::Repeat::kWithRequestId) return;
  // Its calls have the request ids.
  if (method.name() == "BatchCall") return;
  ChangeEachField(*request, method.name(), /*bad=*/false,
                  [&](const std::string& path, const FieldDescriptor& field) {
                    if (exempt(kNotFingerprinted, path, field)) return;
                    EXPECT_FALSE(call().ok()) << path << " is not fingerprinted";
                  });
}

TEST_F(ArenaTest, EveryRequestFieldIsValidatedAndFingerprintedOrExempt) {
  const auto combat = Start();
  Must(combat->CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  test::InventoryCaller bags(inventory_address_);
  Must(bags.Call(&test::InventoryCaller::Stub::Transact,
                 test::Create("buyer-bag", 3, "owner_id: 'buyer'") + test::Add("buyer-bag", 5, "gold") +
                     test::Add("buyer-bag", 1, "hearthblade", "as_given: true instance_id: 'i'") +
                     test::Create("mover-bag", 1, "owner_id: 'mover'")));
  Must(bags.Call(&test::InventoryCaller::Stub::CreateOffer,
                 "offer_id: 'unsold' inventory_id: 'buyer-bag' give {item_id: 'gold' quantity: 1}"));
  for (const auto& [file, address] :
       {std::pair(inventory::v1::ListItemsRequest::descriptor()->file(), inventory_address_),
        std::pair(v1::ListBossesRequest::descriptor()->file(), combat->address())}) {
    const auto channel = OpenChannel(address);
    for (int i = 0; i < file->service(0)->method_count(); ++i)
      CheckFieldsOf(channel, *file->service(0)->method(i));
  }
}

}  // namespace
}  // namespace lairkeep::combat
