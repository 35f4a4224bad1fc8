// Why an economy file, an exchange or an offer is refused. docs/errors.md lists every token.
#pragma once

#include <cstdint>

#include "absl/status/status.h"
#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

absl::Status InvalidEconomy(absl::string_view errors);
absl::Status EconomyNotFound(int64_t version);
absl::Status ExchangeNotFound(absl::string_view exchange_id);
absl::Status ExchangeNotAvailable(absl::string_view exchange_id, bool is_over, absl::string_view time);
absl::Status ExchangeLimitReached(absl::string_view exchange_id, int64_t count, absl::string_view per,
                                  int64_t left, absl::string_view resets_at);
absl::Status JudgedTooLate(absl::string_view exchange_id);
absl::Status MightNotFit(absl::string_view exchange_id, absl::string_view item_id, absl::string_view where);
absl::Status NoOwner(absl::string_view inventory_id, absl::string_view needed_for);
absl::Status SeveralOwners(absl::string_view inventory_id, absl::string_view other_id);
absl::Status CannotPay(absl::string_view what, int64_t held, int64_t needed, bool is_spent);
absl::Status OfferNotFound(absl::string_view offer_id);
absl::Status OfferExists(absl::string_view offer_id);
absl::Status OfferEnded(absl::string_view offer_id, absl::string_view how);
absl::Status OfferStillOpen(absl::string_view offer_id);
absl::Status WrongParty(absl::string_view offer_id, absl::string_view why);
absl::Status TooManyOffers(absl::string_view whose, int64_t limit);
absl::Status NotOwn(absl::string_view inventory_id, absl::string_view does);

}  // namespace lairkeep::inventory
