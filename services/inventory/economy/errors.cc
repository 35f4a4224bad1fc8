#include "inventory/economy/errors.h"

#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {

absl::Status InvalidEconomy(absl::string_view errors) {
  return Error(absl::StatusCode::kInvalidArgument, "INVALID_ECONOMY", errors);
}

absl::Status EconomyNotFound(int64_t version) {
  return Error(absl::StatusCode::kNotFound, "ECONOMY_NOT_FOUND", "the economy has no version ", version);
}

absl::Status ExchangeNotFound(absl::string_view exchange_id) {
  return Error(absl::StatusCode::kNotFound, "EXCHANGE_NOT_FOUND", "the economy has no exchange ",
               Quoted(exchange_id));
}

absl::Status ExchangeNotAvailable(absl::string_view exchange_id, bool is_over, absl::string_view time) {
  return Error(absl::StatusCode::kFailedPrecondition, "EXCHANGE_NOT_AVAILABLE", Quoted(exchange_id),
               is_over ? " closed at " : " opens at ", time);
}

absl::Status ExchangeLimitReached(absl::string_view exchange_id, int64_t count, absl::string_view per,
                                  int64_t left, absl::string_view resets_at) {
  return Error(absl::StatusCode::kFailedPrecondition, "EXCHANGE_LIMIT_REACHED", Quoted(exchange_id),
               " has a limit of ", count, " per ", per, ", of which ", left,
               left == 1 ? " is left; it " : " are left; it ",
               resets_at.empty() ? "never resets" : "resets at ", resets_at);
}

absl::Status JudgedTooLate(absl::string_view exchange_id) {
  return Error(absl::StatusCode::kFailedPrecondition, "JUDGED_TOO_LATE", "the runs of ", Quoted(exchange_id),
               " at the time judged_at are no longer known");
}

absl::Status MightNotFit(absl::string_view exchange_id, absl::string_view item_id, absl::string_view where) {
  return Error(absl::StatusCode::kFailedPrecondition, "INVENTORY_FULL", Quoted(exchange_id),
               " can give more ", item_id, " than ", where,
               " would take beside its other rewards; nothing was rolled or spent");
}

absl::Status NoOwner(absl::string_view inventory_id, absl::string_view needed_for) {
  return Error(absl::StatusCode::kFailedPrecondition, "OWNER_MISMATCH", Quoted(inventory_id),
               " has no owner, which ", needed_for, " needs");
}

absl::Status SeveralOwners(absl::string_view inventory_id, absl::string_view other_id) {
  return Error(absl::StatusCode::kFailedPrecondition, "OWNER_MISMATCH", Quoted(inventory_id), " and ",
               Quoted(other_id), " have different owners");
}

absl::Status CannotPay(absl::string_view what, int64_t held, int64_t needed, bool is_spent) {
  return Error(absl::StatusCode::kFailedPrecondition, "NOT_ENOUGH_ITEMS", "the inventories have ", held, " ",
               what, is_spent ? " to pay with" : " besides the costs", ", but the request needs ", needed);
}

absl::Status OfferNotFound(absl::string_view offer_id) {
  return Error(absl::StatusCode::kNotFound, "OFFER_NOT_FOUND", "this realm has no offer ", Quoted(offer_id));
}

absl::Status OfferExists(absl::string_view offer_id) {
  return Error(absl::StatusCode::kAlreadyExists, "OFFER_EXISTS", "there has been an offer ", Quoted(offer_id),
               ", and an id is never used again");
}

absl::Status OfferEnded(absl::string_view offer_id, absl::string_view how) {
  return Error(absl::StatusCode::kFailedPrecondition, "OFFER_ENDED", "the offer ", Quoted(offer_id),
               " has ended: ", how);
}

absl::Status OfferStillOpen(absl::string_view offer_id) {
  return Error(absl::StatusCode::kFailedPrecondition, "OFFER_STILL_OPEN", "the offer ", Quoted(offer_id),
               " is open, so it has nothing to claim; CancelOffer takes its goods back");
}

absl::Status WrongParty(absl::string_view offer_id, absl::string_view why) {
  return Error(absl::StatusCode::kFailedPrecondition, "WRONG_PARTY", "the offer ", Quoted(offer_id), " ",
               why);
}

absl::Status TooManyOffers(absl::string_view whose, int64_t limit) {
  return Error(absl::StatusCode::kFailedPrecondition, "OFFER_LIMIT_REACHED", whose, "; the limit is ", limit);
}

absl::Status NotOwn(absl::string_view inventory_id, absl::string_view does) {
  return Error(absl::StatusCode::kPermissionDenied, "RIGHT_MISSING", "a player ", does,
               " only with its own inventories, which ", Quoted(inventory_id), " is not");
}

}  // namespace lairkeep::inventory
