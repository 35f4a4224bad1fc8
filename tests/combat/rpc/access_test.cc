// Who may call what, in both services, and what a player may do in a fight.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "absl/strings/match.h"
#include "combat/host/limits.h"
#include "combat/rpc/service.h"
#include "inventory/rpc/service.h"
#include "tests/combat/arena/arena.h"
#include "tests/support/access.h"
#include "tests/support/any_call.h"
#include "tests/support/web_caller.h"

namespace lairkeep::combat {
namespace {

using test::As;
using test::TokenFor;

class AccessTest : public ArenaTest {
 protected:
  static ServerOptions WithKeys() {
    ServerOptions options = test::WithKeys();
    options.http.listen = "127.0.0.1:0";
    return options;
  }

  std::unique_ptr<Server> StartWithKeys() {
    settings_.inventory = As(test::kServerKey, inventory_->address());
    return Must(StartCombat(WithKeys(), database_, settings_));
  }

  const std::unique_ptr<Server> inventory_ = Must(inventory::StartInventory(WithKeys(), database_, {}));
  const std::unique_ptr<Server> owner_ = StartWithKeys();
  // So that every call below makes the hop with its credential.
  const std::unique_ptr<Server> other_ = StartWithKeys();
  Client game_{As(test::kServerKey, owner_->address())};
  Client ann_{As(TokenFor("ann"), other_->address())};
  Client bob_{As(TokenFor("bob"), other_->address())};
};

// The token with which the gate turned the call away, or "in".
std::string Admission(const absl::Status& status) {
  EXPECT_FALSE(absl::IsUnavailable(status) || absl::IsUnimplemented(status)) << status;
  return absl::IsUnauthenticated(status) || absl::IsPermissionDenied(status) ? std::string(TokenOf(status))
                                                                             : "in";
}

// The code and the whole message must be the same on each transport. Only a socket carries streams.
void ExpectTheSameOverHttp(const Server& server, const std::string& credential, const std::string& method,
                           const absl::Status& over_grpc) {
  const bool streams =
      google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(method)->server_streaming();
  for (const auto carrier : {test::Carrier::kJson, test::Carrier::kBinary, test::Carrier::kSocket}) {
    const absl::Status status = test::CallOver(carrier, server.http_address(), credential, method).status();
    if (streams && carrier != test::Carrier::kSocket) {
      EXPECT_EQ(Verdict(status), "UNIMPLEMENTED NOT_SUPPORTED");
    } else {
      EXPECT_EQ(status, over_grpc) << "carrier " << static_cast<int>(carrier);
    }
  }
}

TEST_F(AccessTest, APlayerCannotActInACutSceneAndSeesOnlyItsOwnRefusals) {
  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, " player_inputs: true players {player_id: 'bob'}")));
  Must(game_.PauseEncounter());
  EXPECT_THAT(Must(ann_.SubmitInputs("inputs {kind: INPUT_KIND_DODGE}")).verdicts(0).reason(),
              testing::StartsWith("ENCOUNTER_PAUSED"));
  EXPECT_EQ(ann_.View().refusals_size(), 1);
  EXPECT_EQ(bob_.View().refusals_size(), 0);
  EXPECT_EQ(bob_.View().status(), v1::ENCOUNTER_STATUS_PAUSED);
}

// Written apart from the product's table. A new method must be in neither list, or be added to one on
// purpose.
TEST_F(AccessTest, EveryReflectedMethodAdmitsExactlyWhomItShouldOnEveryTransport) {
  const std::set<std::string> for_admins = {"PutItems",    "EraseOwner",       "PutBoss",
                                            "ErasePlayer", "RedirectDelivery", "DiscardDelivery",
                                            "PutEconomy",  "ImportOwners",     "RevertChanges"};
  const std::set<std::string> support_writes = {"Transact",        "PickUpItem",  "ConsumeItem",
                                                "CancelOffer",     "FreezeOwner", "RetryDelivery",
                                                "RedirectDelivery"};
  const std::set<std::string> for_players = {
      "ListItems",   "GetInventory", "ListInventories", "WatchInventory", "ListChanges", "MoveItem",
      "ConsumeItem", "ClaimMailbox", "GetEncounter",    "WatchEncounter", "ListEvents",  "SubmitInputs",
      "Transact",    "GetOutcome",   "GetInstance",     "WatchOwner",     "RunExchange", "ListExchanges",
      "CreateOffer", "AcceptOffer",  "CancelOffer",     "ClaimOffer",     "GetOffer",    "ListOffers"};
  size_t walked = 0;
  for (const Server* server : {inventory_.get(), owner_.get()}) {
    const std::string& address = server->address();
    std::map<std::string, std::shared_ptr<grpc::Channel>> channels;
    const auto as = [&](const std::string& credential, const std::string& method) {
      auto& channel = channels[credential];
      if (channel == nullptr) channel = OpenChannel(As(credential, address));
      const absl::Status status = test::CallByName(channel, method).status();
      if (absl::StartsWith(method, "lairkeep.")) ExpectTheSameOverHttp(*server, credential, method, status);
      return Admission(status);
    };
    const std::string player = TokenFor("ann"), expired = TokenFor("ann", -absl::Seconds(1));
    const std::string abroad = TokenFor("ann", absl::Hours(1), "asia");
    for (const std::string& method : test::ReflectedMethods(OpenChannel(address))) {
      SCOPED_TRACE(method);
      if (absl::StartsWith(method, "grpc.health.") || absl::StartsWith(method, "grpc.reflection.")) {
        EXPECT_EQ(as("", method), "in");
        continue;
      }
      ++walked;
      const std::string name = method.substr(method.rfind('.') + 1);
      EXPECT_EQ(as("", method), "CREDENTIAL_MISSING");
      EXPECT_EQ(as("a-key-that-nobody-has", method), "INVALID_CREDENTIAL");
      EXPECT_EQ(as(player + "x", method), "INVALID_CREDENTIAL");
      EXPECT_EQ(as(expired, method), "TOKEN_EXPIRED");
      EXPECT_EQ(as(abroad, method), for_players.contains(name) ? "WRONG_REALM" : "NOT_ALLOWED");
      EXPECT_EQ(as(player, method), for_players.contains(name) ? "in" : "NOT_ALLOWED");
      EXPECT_EQ(as(test::kServerKey, method), for_admins.contains(name) ? "NOT_ALLOWED" : "in");
      EXPECT_EQ(as(test::kAdminKey, method), "in");
      // Without a plan, RevertChanges is at most a dry run. Each call in a BatchCall is judged by itself.
      const bool reads =
          std::ranges::any_of(std::array{"Get", "List", "Watch", "Search", "Revert", "BatchCall"},
                              [&](const char* verb) { return absl::StartsWith(name, verb); });
      EXPECT_EQ(as(test::kReadOnlyKey, method), reads ? "in" : "NOT_ALLOWED");
      EXPECT_EQ(as(test::kSupportKey, method), reads || support_writes.contains(name) ? "in" : "NOT_ALLOWED");
    }
  }
  EXPECT_GE(walked, 33);
}

TEST_F(AccessTest, AFightExistsOnlyForThePlayersInIt) {
  const absl::Status missing = bob_.GetEncounter().status();
  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, kManual, " player_inputs: true")));
  EXPECT_EQ(bob_.GetEncounter().status(), missing);
  EXPECT_EQ(bob_.ListEvents().status(), missing);
  EXPECT_EQ(bob_.Watch()->Finish(), missing);
  EXPECT_EQ(bob_.SubmitInputs("inputs {kind: INPUT_KIND_DODGE actor_id: 'ann'}").status(), missing);

  Must(game_.JoinEncounter("player {player_id: 'bob'}"));
  const auto watch = bob_.Watch();
  watch->Await(v1::WATCH_KIND_SNAPSHOT);
  Must(bob_.ListEvents());
  Must(game_.LeaveEncounter("player_id: 'bob'"));
  EXPECT_EQ(watch->Finish(), missing);
  EXPECT_EQ(bob_.GetEncounter().status(), missing);
  Must(ann_.GetEncounter());
}

TEST_F(AccessTest, APlayerSendsOnlyItsOwnInputsAndOnlyWhereAllowed) {
  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, " players {player_id: 'bob'} player_inputs: true")));
  for (const std::string& inputs : {std::string(kAnnDrinks), Damage("boss", 5),
                                    std::string("inputs {kind: INPUT_KIND_HEAL target_id: 'bob' amount: 5}"),
                                    std::string("inputs {kind: INPUT_KIND_POSE actor_id: 'boss'}")}) {
    EXPECT_TRUE(absl::IsPermissionDenied(bob_.SubmitInputs(inputs).status())) << inputs;
  }
  // Her request id is her own, and Combat takes the potion and pays the loot with its key.
  Must(ann_.SubmitInputs(absl::StrCat(kAnnDrinks, " request_id: 'r'")));
  EXPECT_TRUE(Eventually([&] { return ann_.Health("ann") == 800; }));
  EXPECT_FALSE(Must(game_.SubmitInputs(Damage("boss", kDummyHealth) + " request_id: 'r'")).replayed());
  AwaitDeliveries();
  EXPECT_EQ(Held("potion"), 2);
  EXPECT_EQ(Held("gold"), 100);

  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, " encounter_id: 'closed'")));
  EXPECT_TRUE(absl::IsPermissionDenied(
      ann_.SubmitInputs(absl::StrCat(kAnnDrinks, " encounter_id: 'closed'")).status()));
}

TEST_F(AccessTest, F_L2_APlayerSeesNoMindAndNothingOfAnothersInventory) {
  CreateBag("inventory_id: 'bob-secret' owner_id: 'bob'");
  const std::string party =
      " boss_id: 'grux' clock: CLOCK_MANUAL players {player_id: 'ann' inventory_id: 'ann-bag' position {x: "
      "200}}"
      " players {player_id: 'bob' inventory_id: 'bob-secret' health: 5000 position {x: 300}}";
  Must(game_.CreateEncounter(party));
  const auto watch = ann_.Watch("pose_rate: 30 full_poses: true");
  std::string seen = watch->Next().DebugString();
  Must(
      game_.StepEncounter("ticks: 200 inputs {kind: INPUT_KIND_USE_ITEM actor_id: 'bob' item_id: 'potion'}"));
  Must(game_.SubmitInputs("inputs {kind: INPUT_KIND_DAMAGE actor_id: 'ann' target_id: 'boss' amount: 5}"));
  std::string known = Must(game_.GetEncounter()).DebugString() + Must(game_.ListEvents()).DebugString();
  seen += Must(ann_.GetEncounter()).DebugString() + Must(ann_.ListEvents()).DebugString() +
          Must(ann_.ListEvents("after_sequence: 9999")).DebugString();
  EXPECT_THAT(Must(bob_.ListEvents()).DebugString(), testing::HasSubstr("NOT_ENOUGH_ITEMS"));

  Must(game_.SubmitInputs(Damage("boss", 100'000'000)));
  for (v1::WatchEncounterResponse message; message.kind() != v1::WATCH_KIND_CLOSING;)
    seen += (message = watch->Next()).DebugString();
  for (const char* secret : {"active_path", "blackboard", "threat", "bob-secret", "NOT_ENOUGH_ITEMS"}) {
    EXPECT_THAT(known, testing::HasSubstr(secret));
    EXPECT_THAT(seen, testing::Not(testing::HasSubstr(secret)));
  }
  EXPECT_THAT(seen, testing::HasSubstr("ann-bag"));

  Must(game_.CreateEncounter("encounter_id: 'open' show_ai: true" + party));
  Must(game_.StepEncounter("encounter_id: 'open' ticks: 200"));
  EXPECT_FALSE(ann_.View("encounter_id: 'open'").actors(0).active_path().empty());
}

TEST_F(AccessTest, APlayerCannotCrowdOutTheGameServer) {
  settings_.max_recording_bytes = 4'000;
  const std::unique_ptr<Server> small = StartWithKeys();
  Client game(As(test::kServerKey, small->address()));
  Must(game.CreateEncounter(absl::StrCat(kAnnFights, " player_inputs: true")));
  std::string most;
  for (size_t i = 0; i < host::kMaxPlayerInputs; ++i) most += " inputs {kind: INPUT_KIND_DODGE}";
  EXPECT_EQ(Verdict(ann_.SubmitInputs(most + kAnnDrinks)), "INVALID_ARGUMENT LIMIT_EXCEEDED");
  Must(ann_.SubmitInputs(most));
  EXPECT_TRUE(
      Eventually([&] { return Verdict(ann_.SubmitInputs(most)) == "RESOURCE_EXHAUSTED RECORDING_FULL"; }));
  Must(game.LeaveEncounter("player_id: 'ann'"));
}

TEST_F(AccessTest, APlayerWithoutTheItemCannotKeepAskingForIt) {
  CreateBag("inventory_id: 'bob-bag' owner_id: 'bob'");
  Must(game_.CreateEncounter(
      "boss_id: 'dummy' player_inputs: true players {player_id: 'bob' inventory_id: 'bob-bag' health: 5}"));
  const auto drink = [&] {
    return Verdict(bob_.SubmitInputs("inputs {kind: INPUT_KIND_USE_ITEM item_id: 'potion'}"));
  };
  EXPECT_TRUE(Eventually([&] { return drink() == "RESOURCE_EXHAUSTED RATE_LIMITED"; }));
  Must(bob_.SubmitInputs("inputs {kind: INPUT_KIND_DODGE}"));
  EXPECT_TRUE(Eventually([&] { return drink() == "OK"; }));
}

TEST_F(AccessTest, ARelayedStreamEndsWithItsTokenAndResumesWithTheNext) {
  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  Client brief(As(TokenFor("ann", absl::Seconds(4)), other_->address()));
  const auto watch = brief.Watch();
  watch->Await(v1::WATCH_KIND_SNAPSHOT);
  EXPECT_THAT(watch->Await(v1::WATCH_KIND_CLOSING).reason(), testing::StartsWith("TOKEN_EXPIRED"));
  Must(game_.SubmitInputs(Damage("boss", 5)));
  EXPECT_EQ(ann_.Watch(watch->Cursor())->Await(v1::EVENT_KIND_DAMAGE).amount(), 5);
}

TEST_F(AccessTest, ARelayedWatchOnASocketGoesOnWithARenewedToken) {
  Must(game_.CreateEncounter(absl::StrCat(kAnnFights, kManual)));
  const std::string brief = TokenFor("ann", absl::Seconds(4));
  test::SocketCaller renewing(other_->http_address(), brief), lapsing(other_->http_address(), brief);
  for (test::SocketCaller* socket : {&renewing, &lapsing}) {
    socket->Begin(1, "lairkeep.combat.v1.CombatService/WatchEncounter", R"({"encounter_id": "f"})");
    EXPECT_THAT(socket->Hear(), testing::HasSubstr("WATCH_KIND_SNAPSHOT"));
  }
  renewing.SayCredential(TokenFor("ann"));
  // The owner ends this one when it ends the relay of the other.
  Client witness(As(brief, owner_->address()));
  EXPECT_EQ(Verdict(witness.Watch()->Finish()), "UNAUTHENTICATED TOKEN_EXPIRED");
  EXPECT_EQ(lapsing.HearEnd(), "1 UNAUTHENTICATED TOKEN_EXPIRED");
  Must(game_.SubmitInputs(Damage("boss", 5)));
  EXPECT_THAT(renewing.HearOf("EVENT_KIND_DAMAGE"), testing::HasSubstr(R"("amount":5,)"));
}

}  // namespace
}  // namespace lairkeep::combat
