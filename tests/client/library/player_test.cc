#include "common/auth/tokens.h"
#include "tests/client/library/fixture.h"

namespace lairkeep::client {
namespace {

// The client calls a second replica, which checks its callers, as the player ann.
class PlayerTest : public ClientTest {
 protected:
  static constexpr char kSecret[] = "a-secret-of-at-least-thirty-two-characters";

  PlayerTest() {
    ServerOptions server;
    server.access.keys.player_secrets.value = kSecret;
    guarded_ = Must(inventory::StartInventory(server, database_, {}));
    options_.inventory = {guarded_->address(), [this] { return token_; }};
  }

  static std::string Token(absl::Duration lifetime) {
    return Must(auth::MintToken({auth::Role::kPlayer, "ann", "default", absl::Now() + lifetime}, kSecret));
  }

  std::unique_ptr<Server> guarded_;
  std::string token_ = Token(absl::Hours(1));
};

TEST_F(PlayerTest, APlayerMayConsumeButItsOwnPickUpIsTakenBack) {
  Grant(Potions(5));
  InventoryMirror bag(client(), "bag");
  Await([&] { return bag.ready(); });
  Outcome cheat;
  bag.PickUp("sword", 1, [&](const Outcome& reply) { cheat = reply; });
  bag.Consume("potion", 2);
  EXPECT_EQ(test::Slots(bag.view()), "[3 potion, 1 sword]");
  Settle();
  EXPECT_EQ(cheat.status.code(), absl::StatusCode::kPermissionDenied);
  EXPECT_EQ(test::Slots(bag.view()), "[3 potion, -]");
  EXPECT_EQ(Stored(), "[3 potion, -]");
}

// 0.0.0.0 does not count as loopback, yet a call to it stays on this machine.
TEST_F(PlayerTest, F_L4_ATokenGoesBeyondLoopbackAsPlainTextOnlyIfThatIsAskedFor) {
  options_.inventory.address.replace(0, options_.inventory.address.find(':'), "0.0.0.0");
  const Outcome refused = Client(options_).Call(inventory::v1::ListItemsRequest());
  EXPECT_THAT(refused.status.ToString(), testing::HasSubstr("as plain text"));
  EXPECT_EQ(refused.attempts, 0);
  options_.inventory.plaintext = true;
  EXPECT_TRUE(Client(options_).Call(inventory::v1::ListItemsRequest()).ok());
}

TEST_F(PlayerTest, F_L2_APlayerPredictsAPickUpWithoutSeeingItsConditions) {
  Must(bags_->Call(
      &BagStub::PutItems,
      "items {item_id: 'potion' max_stack: 10 max_held: 4 conditions {key: 'code' value: 'SUMMER' "
      "kind: CONDITION_KIND_CONTEXT comparison: COMPARISON_EQUAL}}"));
  InventoryMirror bag(client(), "bag");
  Await([&] { return bag.ready(); });
  EXPECT_EQ(client().catalog().Find("potion")->conditions_size(), 0);
  const Prediction granted = bag.Expect(Potions(3), absl::Hours(1));
  const Prediction denied = bag.Expect(Potions(3), absl::Hours(1));
  EXPECT_EQ(test::Slots(bag.view()), "[4 potion, -]");
  bag.Withdraw(denied.request_id);
  Grant(Potions(3, "context {key: 'code' value: 'SUMMER'} request_id: '" + granted.request_id + "'"));
  Await([&] { return bag.pending() == 0; });
  EXPECT_EQ(test::Slots(bag.view()), "[3 potion, -]");
}

TEST_F(PlayerTest, WhenItsTokenExpiresTheMirrorWaitsForANewOneAndMissesNothing) {
  Grant(Potions(5));
  token_ = Token(absl::Seconds(2));
  int refusals = 0;
  options_.on_unauthenticated = [&](const absl::Status&) { ++refusals; };
  InventoryMirror bag(client(), "bag");
  Await([&] { return TokenOf(bag.status()) == "TOKEN_EXPIRED"; });
  bag.Consume("potion", 1);
  Grant(Potions(2));
  const int before = refusals;
  Await([&] { return refusals > before + 4; });
  token_ = Token(absl::Hours(1));
  Await([&] { return client().idle() && bag.status().ok() && bag.ready(); });
  EXPECT_EQ(test::Slots(bag.confirmed()), "[6 potion, -]");
}

TEST_F(PlayerTest, ABadCredentialIsTriedAgainOnlyIfItHasChanged) {
  token_ = "not a token";
  const auto read = Parse<bags::GetInventoryRequest>("inventory_id: 'bag'");
  const auto refused = Client(options_).Call(read);
  EXPECT_EQ(refused.status.code(), absl::StatusCode::kUnauthenticated);
  EXPECT_EQ(refused.attempts, 1);
  options_.on_unauthenticated = [&](const absl::Status&) { token_ = Token(absl::Hours(1)); };
  EXPECT_EQ(Verdict(client().Call(read).status), "OK");
}

}  // namespace
}  // namespace lairkeep::client
