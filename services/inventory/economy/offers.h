// What making, accepting and ending an offer do to inventories. After an error the drafts must be reverted,
// and the offer dropped. In each, `drafts` starts with the inventories that the request names, and also has
// the escrow and the inventory that the goods came from.
#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "inventory/rules/drafts.h"
#include "inventory/rules/validate_inventory.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

inline constexpr size_t kMaxOfferIdBytes = 100;
inline constexpr int kMaxOfferEntries = 16;  // Of `give` in a request; `want` likewise.
inline constexpr int kMaxOfferStacks = 100;  // Different stacks, on either side.
inline constexpr size_t kMaxOfferMessageBytes = 2'048;

inline std::string EscrowId(const std::string& offer_id) { return absl::StrCat(kEscrowPrefix, offer_id); }

inline bool IsOpen(const v1::Offer& offer) { return offer.state() == v1::OFFER_STATE_OPEN; }
// It is open, or something in it waits to be claimed.
inline bool HoldsGoods(const v1::Offer& offer) { return IsOpen(offer) || !offer.waiting().empty(); }

// A null player is a game server.
inline bool IsMaker(const Player* player, const v1::Offer& offer) {
  return player == nullptr || player->Is(offer.owner_id(), offer.account_id());
}
bool MaySee(const Player* player, const v1::Offer& offer);
// Takes out what only its maker may see, unless that is the player.
void HideFrom(const Player* player, v1::Offer& offer);

// Whether a price goes into it unasked. Equipment would bind it, and its owner may be meant only to take
// things out.
bool TakesProceeds(const v1::Inventory& home);

absl::Status ValidateGoods(const v1::CreateOfferRequest& request);

absl::StatusOr<v1::Offer> MakeOffer(const v1::CreateOfferRequest& request, Drafts& drafts);
absl::Status AcceptOffer(size_t named, v1::Overflow overflow, v1::Offer& offer, Drafts& drafts,
                         v1::Receipt& receipt);
// On behalf of `owner_id`, or of the player; of the maker if there is neither.
absl::Status CancelOffer(const std::string& owner_id, v1::Offer& offer, Drafts& drafts);
// Into the first `named` drafts; with none, into the inventory that the goods came from.
absl::Status ClaimOffer(size_t named, v1::Offer& offer, Drafts& drafts, v1::Receipt& receipt);
// Ends the offer if its time has run out, and destroys what has expired in its escrow.
void ExpireOffer(v1::Offer& offer, Drafts& drafts);

}  // namespace lairkeep::inventory
