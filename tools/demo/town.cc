#include "tools/demo/town.h"

#include <initializer_list>
#include <utility>

#include "absl/strings/str_cat.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat {
namespace {

namespace api = inventory::v1;

constexpr int kBankSlots = 12;
constexpr int64_t kOfferSeconds = 24 * 3600;

void SetAmount(api::ItemAmount& amount, const char* item_id, int64_t quantity) {
  amount.set_item_id(item_id);
  amount.set_quantity(quantity);
}

class Town {
 public:
  Town(client::Client& client, std::string run_id, std::string boss_id)
      : client_(client), run_id_(std::move(run_id)), boss_id_(std::move(boss_id)) {}

  absl::Status Quest() {
    for (const char* owner : {"aria", "borin", "cleo"}) {
      LK_RETURN_IF_ERROR(OpenBank(owner));
      LK_RETURN_IF_ERROR(Grant(owner, "gold", 500, "quest", "quest: the lost caravan").status());
      LK_RETURN_IF_ERROR(Grant(owner, "ore", 14, "mining", "vein in the deep mine").status());
    }
    return absl::OkStatus();
  }

  absl::Status Shop() {
    LK_RETURN_IF_ERROR(Exchange("aria", "smelt", 3));
    LK_RETURN_IF_ERROR(Exchange("aria", "buy_potion", 4));
    return Exchange("cleo", "open_relic_box", 2);
  }

  absl::Status Trade() {
    LK_ASSIGN_OR_RETURN(const auto blade, Grant("borin", "hearthblade", 1, "quest", "quest: the cold forge"));
    api::CreateOfferRequest sale = Offer("borin", "hearthblade", 1, 300);
    if (!blade.instance_ids().empty()) sale.mutable_give(0)->set_instance_id(blade.instance_ids(0));
    LK_RETURN_IF_ERROR(client_.Call(sale).status);
    api::AcceptOfferRequest purchase;
    purchase.set_offer_id(sale.offer_id());
    purchase.add_inventory_ids(BankOf("aria"));
    purchase.set_reason("market");
    LK_RETURN_IF_ERROR(client_.Call(purchase).status);
    return client_.Call(Offer("aria", "ore", 2, 80)).status;
  }

  absl::Status Exploit() {
    for (const char* owner : {"borin", "cleo"})
      LK_RETURN_IF_ERROR(Grant(owner, "gold", 2'000, "bounty", "bounty paid twice").status());
    return Exchange("cleo", "buy_potion", 20);
  }

  // The inventory is gone by the time of the victory.
  absl::Status LoseLoot() {
    LK_RETURN_IF_ERROR(OpenBank("dax"));
    v1::CreateEncounterRequest fight;
    fight.set_encounter_id("lost-loot-" + run_id_);
    fight.set_boss_id(boss_id_);
    fight.set_clock(v1::CLOCK_MANUAL);
    v1::Player& player = *fight.add_players();
    player.set_player_id("dax");
    player.set_inventory_id(BankOf("dax"));
    player.mutable_position()->set_x(900);
    LK_RETURN_IF_ERROR(client_.Call(fight).status);
    api::DeleteInventoryRequest deletion;
    deletion.set_inventory_id(BankOf("dax"));
    deletion.set_reason("character deleted");
    LK_RETURN_IF_ERROR(client_.Call(deletion).status);
    v1::ApplyRadialDamageRequest blast;
    blast.set_encounter_id(fight.encounter_id());
    blast.set_causer_id("dax");
    blast.set_base_damage(1e6F);
    blast.set_radius(500);
    return client_.Call(blast).status;
  }

 private:
  std::string BankOf(const char* owner) const { return absl::StrCat(owner, "-bank-", run_id_); }

  absl::Status OpenBank(const char* owner) {
    api::CreateInventoryRequest request;
    request.set_inventory_id(BankOf(owner));
    request.set_owner_id(owner);
    request.set_slot_count(kBankSlots);
    request.set_reason("bank opened");
    return client_.Call(request).status;
  }

  absl::StatusOr<api::PickUpItemResponse> Grant(const char* owner, const char* item_id, int64_t quantity,
                                                const char* source, const char* reason) {
    api::PickUpItemRequest request;
    request.set_inventory_id(BankOf(owner));
    request.set_item_id(item_id);
    request.set_quantity(quantity);
    request.set_source(source);
    request.set_reason(reason);
    auto reply = client_.Call(request);
    LK_RETURN_IF_ERROR(reply.status);
    return std::move(reply.response);
  }

  absl::Status Exchange(const char* owner, const char* exchange_id, int32_t times) {
    api::RunExchangeRequest request;
    request.set_exchange_id(exchange_id);
    request.add_inventory_ids(BankOf(owner));
    request.set_times(times);
    request.set_overflow(api::OVERFLOW_MAILBOX);
    request.set_reason("vendor");
    return client_.Call(request).status;
  }

  api::CreateOfferRequest Offer(const char* owner, const char* item_id, int64_t quantity,
                                int64_t gold) const {
    api::CreateOfferRequest request;
    request.set_offer_id(absl::StrCat(item_id, "-", run_id_));
    request.set_inventory_id(BankOf(owner));
    request.set_lifetime_seconds(kOfferSeconds);
    request.set_reason("market");
    SetAmount(*request.add_give(), item_id, quantity);
    SetAmount(*request.add_want(), "gold", gold);
    return request;
  }

  client::Client& client_;
  const std::string run_id_;
  const std::string boss_id_;
};

}  // namespace

void VisitTown(client::Client& client, const std::string& run_id, const std::string& boss_id, bool lose_loot,
               std::ostream& out) {
  using Scene = std::pair<absl::Status (Town::*)(), const char*>;
  Town town(client, run_id, boss_id);
  out << "\nLater, in town:\n";
  for (const auto& [play, story] : std::initializer_list<Scene>{
           {&Town::Quest, "aria, borin and cleo bank a quest's gold and some ore"},
           {&Town::Shop, "aria smelts and shops, and cleo opens relic boxes"},
           {&Town::Trade, "borin sells aria a unique sword, and aria offers ore"},
           {&Town::Exploit, "a bug grants gold with the reason \"bounty paid twice\""},
           {&Town::LoseLoot, "dax wins loot for an inventory that was deleted"}}) {
    if (play == &Town::LoseLoot && !lose_loot) continue;
    const absl::Status played = (town.*play)();
    out << "  " << story << (played.ok() ? "" : " (left out: " + Printable(played.message()) + ")") << '\n';
  }
  out << "The console shows all this in the realm \"demo\". `lairkeep up` prints its address.\n";
}

}  // namespace lairkeep::combat
