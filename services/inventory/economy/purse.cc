#include "inventory/economy/purse.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/errors.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/placing.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

bool Matches(const v1::Cost& cost, const ItemIdentity& held, const Catalog& catalog) {
  if (cost.tag().empty() && !absl::EqualsIgnoreCase(held.item_id, cost.item_id())) return false;
  if (!cost.tag().empty()) {
    const v1::Item* item = catalog.Find(held.item_id);
    if (item == nullptr || !HasTag(*item, cost.tag())) return false;
  }
  return cost.any_attributes() ? Includes(held.attributes, cost.attributes())
                               : Alike(held.attributes, cost.attributes());
}

// Destroys what is chosen, or sends it to the escrow.
absl::Status Spend(Draft& draft, const std::vector<Parcel>& parcels, Draft* escrow, v1::Receipt& receipt) {
  TakeOut(draft, parcels);
  for (const Parcel& parcel : parcels) {
    const v1::ItemAmount& paid = parcel.amount;
    AddAmount(*receipt.mutable_spent(), paid, paid.quantity());
    if (escrow == nullptr) {
      draft.NoteFlow(v1::FLOW_KIND_REMOVED, paid.item_id(), paid.quantity());
      continue;
    }
    const v1::Item* item = draft.rulebook().catalog.Find(paid.item_id());
    if (item == nullptr) return ItemNotFound(paid.item_id());
    LK_RETURN_IF_ERROR(Mail(*escrow, {*item, paid, paid.quantity()}));
    NoteTransfer(draft, *escrow, paid.item_id(), paid.quantity());
  }
  return absl::OkStatus();
}

std::string DescribeCost(const v1::Cost& cost) {
  return Printable(
      Describe(cost.tag().empty() ? cost.item_id() : "with the tag " + cost.tag(), cost.attributes()));
}

void NoteArrival(const Consignment& goods, const ItemIdentity& arrived, int64_t quantity, Draft& target,
                 v1::Receipt& receipt) {
  if (goods.source == nullptr) {
    target.NoteFlow(v1::FLOW_KIND_ADDED, goods.item.item_id(), quantity);
  } else {
    NoteTransfer(*goods.source, target, goods.item.item_id(), quantity);
  }
  AddAmount(*receipt.mutable_received(), arrived, quantity);
}

}  // namespace

absl::StatusOr<Purse> Purse::Open(Drafts& drafts, size_t count, const std::string& expected_owner_id) {
  Purse purse;
  for (size_t i = 0; i < count; ++i) {
    LK_RETURN_IF_ERROR(drafts[i].CheckUsable("expected_owner_id", expected_owner_id));
    if (drafts[i].inventory().owner_id() != drafts[0].inventory().owner_id())
      return SeveralOwners(drafts[0].id(), drafts[i].id());
    purse.all_.push_back(&drafts[i]);
  }
  return purse;
}

absl::StatusOr<Purse> Purse::With(v1::Right right) const {
  const Player* player = all_[0]->rulebook().player;
  Purse allowed = *this;
  std::erase_if(allowed.all_, [&](const Draft* draft) { return !May(player, draft->inventory(), right); });
  if (allowed.all_.empty()) return RightMissing(first().inventory_id(), v1::Right_Name(right));
  return allowed;
}

absl::Status Purse::Pay(const v1::Cost& cost, int64_t quantity, Draft* escrow, v1::Receipt& receipt,
                        const std::vector<v1::Cost>& spared) const {
  const Catalog& catalog = all_[0]->rulebook().catalog;
  int64_t left = quantity;
  for (const bool take_spared : {false, true}) {
    const auto pays = [&](const ItemIdentity& held) {
      if (escrow != nullptr && !(held.bound_to.empty() && held.expires_at.empty())) return false;
      const auto matches = [&](const v1::Cost& one) { return Matches(one, held, catalog); };
      return matches(cost) && (take_spared || std::ranges::none_of(spared, matches));
    };
    for (size_t i = 0; i < all_.size() && left > 0; ++i) {
      const std::vector<Parcel> parcels = ChooseUpTo(*all_[i], left, pays);
      left -= TotalOf(parcels);
      LK_RETURN_IF_ERROR(Spend(*all_[i], parcels, escrow, receipt));
    }
  }
  if (left > 0) return CannotPay(DescribeCost(cost), quantity - left, quantity, /*is_spent=*/true);
  const size_t bytes = receipt.ByteSizeLong();
  return bytes <= kMaxHeldAttributeBytes
             ? absl::OkStatus()
             : WouldPassLimit("what is spent", bytes, kMaxHeldAttributeBytes, "bytes");
}

absl::Status Purse::CheckHolds(const v1::Cost& cost) const {
  int64_t left = cost.quantity();
  for (const Draft* draft : all_) {
    const auto counts = [&](const ItemIdentity& held) {
      return Matches(cost, held, draft->rulebook().catalog);
    };
    if (May(draft->rulebook().player, draft->inventory(), v1::RIGHT_VIEW))
      left -= TotalOf(ChooseUpTo(*draft, left, counts));
  }
  return left == 0
             ? absl::OkStatus()
             : CannotPay(DescribeCost(cost), cost.quantity() - left, cost.quantity(), /*is_spent=*/false);
}

int64_t Purse::Stow(const Consignment& goods, int64_t quantity, v1::Receipt& receipt) const {
  int64_t left = quantity;
  for (Draft* draft : all_) {
    if (left == 0) break;
    const ItemIdentity arriving = InSlotsOf(draft->inventory(), goods.item, goods.identity, goods.hands);
    const int64_t placed =
        Fill(*draft, {goods.item, arriving, Admit(draft->inventory(), goods.item, left).allowed});
    NoteArrival(goods, arriving, placed, *draft, receipt);
    left -= placed;
  }
  return quantity - left;
}

absl::Status Purse::WhyNoRoom(const Consignment& goods, int64_t stowed, int64_t quantity) const {
  const Draft& draft = MailboxFor(goods.item);
  LK_RETURN_IF_ERROR(Admit(draft.inventory(), goods.item, quantity - stowed).objection);
  return NoRoom(draft, 0, {goods.item, goods.identity, quantity}, stowed);
}

Draft& Purse::MailboxFor(const v1::Item& item) const {
  const auto accepting =
      std::ranges::find_if(all_, [&item](const Draft* draft) { return Accepts(draft->inventory(), item); });
  return accepting == all_.end() ? *all_[0] : **accepting;
}

absl::Status Purse::Post(const Consignment& goods, int64_t quantity, v1::Receipt& receipt) const {
  Draft& draft = MailboxFor(goods.item);
  const ItemIdentity arriving = InMailboxOf(draft.inventory(), goods.item, goods.identity, goods.hands);
  NoteArrival(goods, arriving, quantity, draft, receipt);
  AddAmount(*receipt.mutable_mailed(), arriving, quantity);
  return Mail(draft, {goods.item, arriving, quantity});
}

}  // namespace lairkeep::inventory
