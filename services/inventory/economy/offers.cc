#include "inventory/economy/offers.h"

#include <algorithm>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/purse.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/whole.h"

namespace lairkeep::inventory {
namespace {

absl::Status CheckOpen(const v1::Offer& offer, absl::Time now) {
  if (IsOpen(offer) && !HasExpired(offer.expires_at(), now)) return absl::OkStatus();
  return OfferEnded(offer.offer_id(),
                    v1::OfferState_Name(IsOpen(offer) ? v1::OFFER_STATE_EXPIRED : offer.state()));
}

Draft& EscrowOf(const v1::Offer& offer, Drafts& drafts) { return *drafts.Find(offer.escrow_inventory_id()); }

// Stows what fits of the escrow's contents. The first obstacle is no error: the rest stays where it is.
absl::Status Unload(const v1::Offer& offer, Draft& escrow, const Purse& purse, v1::Receipt& receipt) {
  const Hands hands = offer.state() == v1::OFFER_STATE_ACCEPTED ? Hands::kNew : Hands::kSame;
  absl::Status obstacle;
  for (const v1::ItemAmount& entry : Amounts(escrow.inventory().mailbox())) {
    const v1::Item* item = escrow.rulebook().catalog.Find(entry.item_id());
    if (item == nullptr) {
      obstacle.Update(ItemNotFound(entry.item_id()));
      continue;
    }
    const Consignment goods{*item, entry, hands, &escrow};
    const int64_t stowed = purse.Stow(goods, entry.quantity(), receipt);
    if (stowed > 0) escrow.AddMail(entry, -stowed);
    if (stowed < entry.quantity()) obstacle.Update(purse.WhyNoRoom(goods, stowed, entry.quantity()));
  }
  return obstacle;
}

void NoteWaiting(v1::Offer& offer, Draft& escrow) {
  *offer.mutable_waiting() = escrow.inventory().mailbox();
  if (offer.waiting().empty()) escrow.EditSettings().set_deleted(true);
}

bool GoesHomeUnasked(const v1::Offer& offer, const v1::Inventory& home) {
  return offer.state() != v1::OFFER_STATE_ACCEPTED || TakesProceeds(home);
}

// It cannot fail, whatever has become of the maker's inventory.
void End(v1::OfferState state, v1::Offer& offer, Drafts& drafts) {
  offer.set_state(state);
  offer.set_ended_at(FormatInstant(drafts.rulebook().now));
  Draft& escrow = EscrowOf(offer, drafts);
  RemoveExpired(escrow);
  Draft& home = *drafts.Find(offer.inventory_id());
  if (home.CheckUsable("", offer.owner_id()).ok() && GoesHomeUnasked(offer, home.inventory())) {
    v1::Receipt unseen;
    Unload(offer, escrow, Purse(home), unseen).IgnoreError();
  }
  NoteWaiting(offer, escrow);
}

absl::Status CheckBuyer(const Player* player, const v1::Inventory& inventory, const v1::Offer& offer) {
  if (player != nullptr && !player->Owns(inventory))
    return NotOwn(inventory.inventory_id(), "accepts offers");
  if (inventory.owner_id().empty()) return NoOwner(inventory.inventory_id(), "accepting an offer");
  if (inventory.owner_id() == offer.owner_id())
    return WrongParty(offer.offer_id(), "cannot be accepted by its own maker; cancel it instead");
  const bool is_addressee = offer.to_owner_id().empty() || offer.to_owner_id() == inventory.owner_id();
  return is_addressee ? absl::OkStatus() : WrongParty(offer.offer_id(), "is addressed to another owner");
}

absl::Status PayPrice(const v1::Offer& offer, const Purse& purse, Draft& escrow, v1::Receipt& receipt) {
  if (offer.want().empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Purse payer, purse.With(v1::RIGHT_WITHDRAW));
  for (const v1::ItemAmount& want : offer.want()) {
    v1::Cost cost;
    cost.set_item_id(want.item_id());
    *cost.mutable_attributes() = want.attributes();
    LK_RETURN_IF_ERROR(payer.Pay(cost, want.quantity(), &escrow, receipt));
  }
  for (const v1::ItemAmount& fee : offer.fee()) {
    int64_t left = fee.quantity();
    for (const v1::ItemAmount& paid : Amounts(escrow.inventory().mailbox())) {
      const int64_t taken = paid.item_id() == fee.item_id() && Alike(paid.attributes(), fee.attributes())
                                ? std::min(left, paid.quantity())
                                : 0;
      if (taken > 0) escrow.AddMail(paid, -taken);
      left -= taken;
    }
    escrow.NoteFlow(v1::FLOW_KIND_REMOVED, fee.item_id(), fee.quantity());
  }
  return absl::OkStatus();
}

}  // namespace

bool TakesProceeds(const v1::Inventory& home) {
  const v1::Member* owner = MemberOf(home, home.owner_id());
  return !home.equipment() && (HasRight(owner, v1::RIGHT_DEPOSIT) || !HasRight(owner, v1::RIGHT_WITHDRAW));
}

bool MaySee(const Player* player, const v1::Offer& offer) {
  if (IsMaker(player, offer) || offer.to_owner_id() == player->id || offer.accepted_by() == player->id)
    return true;
  return offer.to_owner_id().empty();
}

void HideFrom(const Player* player, v1::Offer& offer) {
  if (IsMaker(player, offer)) return;
  offer.clear_account_id();
  offer.clear_inventory_id();
  offer.clear_waiting();
  if (offer.accepted_by() != player->id) offer.clear_accepted_by();
}

absl::Status AcceptOffer(size_t named, v1::Overflow overflow, v1::Offer& offer, Drafts& drafts,
                         v1::Receipt& receipt) {
  LK_ASSIGN_OR_RETURN(const Purse purse, Purse::Open(drafts, named));
  LK_RETURN_IF_ERROR(CheckBuyer(drafts.rulebook().player, purse.first(), offer));
  LK_ASSIGN_OR_RETURN(const Purse receiver, purse.With(v1::RIGHT_DEPOSIT));
  LK_RETURN_IF_ERROR(CheckOpen(offer, drafts.rulebook().now));

  // The goods leave the escrow first and arrive last, so they neither pay for themselves nor need the room
  // that the price frees.
  Draft& escrow = EscrowOf(offer, drafts);
  const Amounts goods = escrow.inventory().mailbox();
  for (const v1::ItemAmount& entry : goods) escrow.AddMail(entry, -entry.quantity());
  LK_RETURN_IF_ERROR(PayPrice(offer, purse, escrow, receipt));
  for (const v1::ItemAmount& entry : goods) {
    const v1::Item* item = drafts.rulebook().catalog.Find(entry.item_id());
    if (item == nullptr) return ItemNotFound(entry.item_id());
    const Consignment bought{*item, entry, Hands::kNew, &escrow};
    const int64_t stowed = receiver.Stow(bought, entry.quantity(), receipt);
    if (stowed == entry.quantity()) continue;
    if (overflow != v1::OVERFLOW_MAILBOX) return receiver.WhyNoRoom(bought, stowed, entry.quantity());
    LK_RETURN_IF_ERROR(receiver.Post(bought, entry.quantity() - stowed, receipt));
  }
  offer.set_accepted_by(purse.first().owner_id());
  End(v1::OFFER_STATE_ACCEPTED, offer, drafts);
  return absl::OkStatus();
}

absl::Status CancelOffer(const std::string& owner_id, v1::Offer& offer, Drafts& drafts) {
  const Player* player = drafts.rulebook().player;
  const bool by_maker = IsMaker(player, offer) && (owner_id.empty() || owner_id == offer.owner_id());
  const std::string& other = player != nullptr ? player->id : owner_id;
  if (!by_maker && other != offer.to_owner_id())
    return WrongParty(offer.offer_id(), "can be ended only by its maker or its addressee");
  if (!IsOpen(offer)) return CheckOpen(offer, drafts.rulebook().now);
  const bool too_late = HasExpired(offer.expires_at(), drafts.rulebook().now);
  End(too_late   ? v1::OFFER_STATE_EXPIRED
      : by_maker ? v1::OFFER_STATE_CANCELLED
                 : v1::OFFER_STATE_DECLINED,
      offer, drafts);
  return absl::OkStatus();
}

absl::Status ClaimOffer(size_t named, v1::Offer& offer, Drafts& drafts, v1::Receipt& receipt) {
  const Player* player = drafts.rulebook().player;
  if (!IsMaker(player, offer)) return WrongParty(offer.offer_id(), "can be claimed only by its maker");
  if (CheckOpen(offer, drafts.rulebook().now).ok()) return OfferStillOpen(offer.offer_id());
  if (!HoldsGoods(offer)) return absl::OkStatus();

  Draft& first = named == 0 ? *drafts.Find(offer.inventory_id()) : drafts[0];
  LK_RETURN_IF_ERROR(first.CheckUsable("the offer", offer.owner_id()));
  LK_ASSIGN_OR_RETURN(Purse purse, named == 0 ? Purse(first) : Purse::Open(drafts, named));
  if (named > 1 || first.id() != offer.inventory_id() || !GoesHomeUnasked(offer, first.inventory())) {
    LK_ASSIGN_OR_RETURN(purse, purse.With(v1::RIGHT_DEPOSIT));
  }
  if (IsOpen(offer)) {
    offer.set_state(v1::OFFER_STATE_EXPIRED);
    offer.set_ended_at(FormatInstant(drafts.rulebook().now));
  }
  Draft& escrow = EscrowOf(offer, drafts);
  RemoveExpired(escrow);
  const absl::Status obstacle = Unload(offer, escrow, purse, receipt);
  NoteWaiting(offer, escrow);
  return receipt.received().empty() ? obstacle : absl::OkStatus();
}

void ExpireOffer(v1::Offer& offer, Drafts& drafts) {
  if (IsOpen(offer) && HasExpired(offer.expires_at(), drafts.rulebook().now))
    End(v1::OFFER_STATE_EXPIRED, offer, drafts);
  if (offer.waiting().empty()) return;
  RemoveExpired(EscrowOf(offer, drafts));
  NoteWaiting(offer, EscrowOf(offer, drafts));
}

}  // namespace lairkeep::inventory
