// Putting goods into escrow.
#include <algorithm>

#include "absl/numeric/int128.h"
#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/economy.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/offers.h"
#include "inventory/rules/binding.h"
#include "inventory/rules/choosing.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/placing.h"
#include "inventory/rules/validate.h"

namespace lairkeep::inventory {
namespace {

v1::Operation AsTransfer(const v1::CreateOfferRequest& request, const v1::ItemAmount& goods) {
  v1::Operation operation;
  operation.set_kind(v1::OPERATION_KIND_TRANSFER);
  operation.set_inventory_id(request.inventory_id());
  operation.set_to_inventory_id(EscrowId(request.offer_id()));
  operation.set_item_id(goods.item_id());
  operation.set_quantity(goods.quantity());
  *operation.mutable_attributes() = goods.attributes();
  operation.set_slot(goods.slot());
  operation.set_instance_id(goods.instance_id());
  operation.set_bound_to(goods.bound_to());
  operation.set_expires_at(goods.expires_at());
  return operation;
}

std::string GiveLabel(int index) { return absl::StrCat("give[", index, "]"); }

absl::Status ValidateWant(const v1::ItemAmount& want) {
  if (!ItemIdentity(want).is_plain() || want.slot() != 0)
    return InvalidField("the entry", "may have only item_id, quantity and attributes");
  return FirstError({CheckId("item_id", want.item_id()),
                     CheckRange("quantity", want.quantity(), 1, kMaxQuantity),
                     CheckMap("attributes", want.attributes(), kMaxAttributeBytes)});
}

absl::Status PutInEscrow(const v1::Operation& choice, Draft& source, Draft& escrow, v1::Offer& offer) {
  const Catalog& catalog = source.rulebook().catalog;
  const v1::Item* named = catalog.Find(choice.item_id());
  if (named == nullptr && !choice.item_id().empty()) return ItemNotFound(choice.item_id());
  LK_ASSIGN_OR_RETURN(const std::vector<Parcel> parcels,
                      Choose(source, choice, named, /*unbound_first=*/true));
  TakeOut(source, parcels);
  for (const Parcel& parcel : parcels) {
    const v1::ItemAmount& goods = parcel.amount;
    const v1::Item* item = catalog.Find(goods.item_id());
    if (item == nullptr) return ItemNotFound(goods.item_id());
    LK_RETURN_IF_ERROR(CheckBinding(*item, goods, Holder(source.inventory()), escrow.inventory()));
    LK_RETURN_IF_ERROR(Mail(escrow, {*item, goods, goods.quantity()}));
    NoteTransfer(source, escrow, goods.item_id(), goods.quantity());
    // Only its item counts, until all the goods are in.
    if (offer.give().empty()) *offer.add_give() = goods;
  }
  return absl::OkStatus();
}

// From the escrow, where unique items have got their ids. The item that the maker named first comes first.
absl::Status ListGoods(const Draft& escrow, v1::Offer& offer) {
  const std::string first = offer.give(0).item_id();
  *offer.mutable_give() = escrow.inventory().mailbox();
  std::stable_partition(offer.mutable_give()->pointer_begin(), offer.mutable_give()->pointer_end(),
                        [&first](const v1::ItemAmount* goods) { return goods->item_id() == first; });
  return offer.give_size() <= kMaxOfferStacks
             ? absl::OkStatus()
             : WouldPassLimit("the offer", offer.give_size(), kMaxOfferStacks, "different stacks");
}

absl::Status SetPrice(const v1::CreateOfferRequest& request, const Catalog& catalog, v1::Offer& offer) {
  const OfferRules& rules = catalog.economy()->offers;
  int64_t stacks = 0;
  for (const v1::ItemAmount& want : request.want()) {
    const v1::Item* item = catalog.Find(want.item_id());
    if (item == nullptr) return ItemNotFound(want.item_id());
    stacks += item->rules().unique() ? want.quantity() : 1;
    AddAmount(*offer.mutable_want(), {item->item_id(), want.attributes()}, want.quantity());
  }
  if (stacks > kMaxOfferStacks)
    return WouldPassLimit("the price", stacks, kMaxOfferStacks, "different stacks");
  for (const v1::ItemAmount& want : offer.want()) {
    if (want.quantity() > kMaxQuantity)
      return WouldPassLimit("the price", want.quantity(), kMaxQuantity, want.item_id());
    if (absl::EqualsIgnoreCase(want.item_id(), rules.fee_item_id))
      AddAmount(*offer.mutable_fee(), want,
                static_cast<int64_t>(absl::int128(want.quantity()) * rules.fee / OfferRules::kWholeFee));
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status ValidateGoods(const v1::CreateOfferRequest& request) {
  if (request.give().empty()) return InvalidField("give", "is required");
  LK_RETURN_IF_ERROR(CheckCount("give", request.give_size(), kMaxOfferEntries));
  LK_RETURN_IF_ERROR(CheckCount("want", request.want_size(), kMaxOfferEntries));
  for (int i = 0; i < request.want_size(); ++i)
    LK_RETURN_IF_ERROR(Locate(ValidateWant(request.want(i)), absl::StrCat("want[", i, "]")));
  Operations choices;
  for (const v1::ItemAmount& goods : request.give()) choices.Add(AsTransfer(request, goods));
  return ValidateOperations(choices, GiveLabel);
}

absl::StatusOr<v1::Offer> MakeOffer(const v1::CreateOfferRequest& request, Drafts& drafts) {
  const Rulebook& rulebook = drafts.rulebook();
  const OfferRules& rules = rulebook.catalog.economy()->offers;
  Draft& source = drafts[0];
  Draft& escrow = *drafts.Find(EscrowId(request.offer_id()));
  if (rulebook.player != nullptr && !rules.player_callable)
    return NotForPlayers("CreateOffer, unless the economy's offers are player_callable");
  LK_RETURN_IF_ERROR(source.CheckUsable());
  if (rulebook.player != nullptr && !rulebook.player->Owns(source.inventory()))
    return NotOwn(source.id(), "makes offers");
  if (!May(rulebook.player, source.inventory(), v1::RIGHT_WITHDRAW))
    return RightMissing(source.id(), "RIGHT_WITHDRAW");
  if (!request.want().empty() && TakesProceeds(source.inventory()) &&
      !May(rulebook.player, source.inventory(), v1::RIGHT_DEPOSIT))
    return RightMissing(source.id(), "RIGHT_DEPOSIT");
  if (escrow.exists()) return OfferExists(request.offer_id());
  if (source.inventory().owner_id().empty()) return NoOwner(source.id(), "an offer");
  if (source.inventory().owner_id() == request.to_owner_id())
    return WrongParty(request.offer_id(), "cannot be addressed to its own maker");
  LK_RETURN_IF_ERROR(
      CheckRange("lifetime_seconds", request.lifetime_seconds(), 0, rules.max_lifetime_seconds));

  v1::Offer offer;
  escrow.EditSettings().set_slot_count(1);
  escrow.EditSettings().set_escrow(true);
  for (int i = 0; i < request.give_size(); ++i)
    LK_RETURN_IF_ERROR(
        AtOperation(PutInEscrow(AsTransfer(request, request.give(i)), source, escrow, offer), GiveLabel, i));
  LK_RETURN_IF_ERROR(ListGoods(escrow, offer));
  LK_RETURN_IF_ERROR(SetPrice(request, rulebook.catalog, offer));
  offer.set_offer_id(request.offer_id());
  offer.set_owner_id(source.inventory().owner_id());
  offer.set_account_id(source.inventory().account_id());
  offer.set_inventory_id(source.id());
  offer.set_to_owner_id(request.to_owner_id());
  offer.set_message(request.message());
  offer.set_state(v1::OFFER_STATE_OPEN);
  offer.set_created_at(FormatInstant(rulebook.now));
  const absl::Time lifetime_ends =
      SecondsAfter(rulebook.now,
                   request.lifetime_seconds() == 0 ? rules.max_lifetime_seconds : request.lifetime_seconds());
  offer.set_expires_at(
      FormatInstant(std::min(lifetime_ends, InstantOrNever(SoonestExpiry(escrow.inventory())))));
  offer.set_escrow_inventory_id(escrow.id());
  return offer;
}

}  // namespace lairkeep::inventory
