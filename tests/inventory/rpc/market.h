#pragma once

#include <atomic>
#include <deque>

#include "tests/inventory/rpc/cluster.h"
#include "tests/support/access.h"

namespace lairkeep::inventory {

// How far the replicas' clocks are ahead. It is a base of its own, so that it is there before they are.
struct TestClock {
  InventoryOptions With(InventoryOptions options) {
    options.sweep_interval = absl::Milliseconds(50);
    options.clock_shift = [this] { return absl::Seconds(shift.load()); };
    return options;
  }
  std::atomic<int64_t> shift = 0;
};

// Ann and Bob each have a bag of three slots with 100 gold, which they may fill and empty.
class Market : protected TestClock, public Cluster {
 protected:
  Market() : Cluster(With(Options())) {
    Given(Create("a", 3, OwnedBy("ann") + Rights("ann", "DEPOSIT WITHDRAW")) + Add("a", 100, "gold") +
          Create("b", 3, OwnedBy("bob") + Rights("bob", "DEPOSIT WITHDRAW")) + Add("b", 100, "gold"));
  }

  void UseEconomy(const std::string& text) {
    v1::PutEconomyRequest request;
    request.set_text(text);
    Must(Call(one.stub(), &Stub::PutEconomy, request));
  }

  InventoryCaller& AsPlayer(const std::string& player_id, const std::string& account_id = "") {
    if (guarded_ == nullptr) guarded_ = Must(StartInventory(WithKeys(), database, With(Options())));
    const auth::Caller player{.player_id = player_id,
                              .realm = "default",
                              .expires = absl::Now() + absl::Hours(1),
                              .account_id = account_id};
    return players_.emplace_back(As(Must(auth::MintToken(player, kPlayerSecret)), guarded_->address()));
  }

  std::string InRealm(const std::string& realm, const std::string& id) {
    const auto read =
        two.Call(&Stub::GetInventory, absl::StrCat("realm: '", realm, "' inventory_id: '", id, "'"));
    return read.ok() ? Slots(read->inventory()) : Verdict(read);
  }

  static std::string Ids(const absl::StatusOr<v1::ListInventoriesResponse>& listed) {
    return absl::StrJoin(Must(listed).inventories(), " ",
                         [](std::string* out, const v1::Inventory& bag) { *out += bag.inventory_id(); });
  }

  void TearDown() override { EXPECT_THAT(AuditFaults(), ElementsAre()); }

 private:
  std::unique_ptr<Server> guarded_;
  std::deque<InventoryCaller> players_;
};

}  // namespace lairkeep::inventory
