// The calls that read the economy and offers.

#include <algorithm>
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/offers.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/player_view.h"
#include "inventory/rules/validate.h"
#include "inventory/store/exchanges.h"
#include "inventory/store/offer_rows.h"
#include "inventory/store/owners.h"
#include "inventory/store/put_content.h"

namespace lairkeep::inventory {
namespace {

absl::Status CheckListing(const auth::Caller& caller, const v1::ListOffersRequest& request) {
  const bool of_market = !request.item_id().empty();
  if (int{!request.owner_id().empty()} + int{!request.to_owner_id().empty()} + int{of_market} != 1)
    return InvalidField("one of owner_id, to_owner_id and item_id", "is required, and only one");
  if (!of_market && !request.want_item_id().empty())
    return InvalidField("want_item_id", "has no meaning without an item_id");
  if (of_market && request.include_ended())
    return InvalidField("include_ended", "has no meaning for the market");
  LK_RETURN_IF_ERROR(FirstError({CheckOptionalId("item_id", request.item_id()),
                                 CheckOptionalId("want_item_id", request.want_item_id()),
                                 OwnOrAny(caller, "to_owner_id", request.to_owner_id()).status()}));
  if (request.owner_id() != caller.account_id)
    LK_RETURN_IF_ERROR(OwnOrAny(caller, "owner_id", request.owner_id()).status());
  return absl::OkStatus();
}

}  // namespace

absl::Status Handlers::GetEconomy(const CallPtr& call, const v1::GetEconomyRequest& request,
                                  v1::GetEconomyResponse& response) {
  LK_RETURN_IF_ERROR(CheckRange("version", request.version(), 0));
  return FinishOnWorker(call, parts_.readers, [&request, &response](Connection& connection) {
    return ReadEconomyText(connection, request.version(), response);
  });
}

absl::Status Handlers::ListExchanges(const CallPtr& call, const v1::ListExchangesRequest& request,
                                     v1::ListExchangesResponse& response) {
  LK_RETURN_IF_ERROR(OwnOrAny(call->caller, "owner_id", request.owner_id()).status());
  LK_RETURN_IF_ERROR(CheckCount("exchange_ids", request.exchange_ids_size(), kMaxPageSize));
  for (const std::string& id : request.exchange_ids())
    LK_RETURN_IF_ERROR(CheckId("an entry of exchange_ids", id));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  return FinishOnWorker(call, parts_.readers,
                        [=, this, &request, &response](Connection& connection) -> absl::Status {
                          LK_ASSIGN_OR_RETURN(const auto catalog, parts_.catalog.Refresh(connection));
                          const std::optional<Player> player = PlayerOf(call->caller);
                          return ReadExchanges(connection, call->realm, *catalog->economy(), OrNull(player),
                                               request, page, response);
                        });
}

absl::Status Handlers::GetOffer(const CallPtr& call, const v1::GetOfferRequest& request,
                                v1::GetOfferResponse& response) {
  LK_RETURN_IF_ERROR(CheckId("offer_id", request.offer_id()));
  return FinishOnWorker(call, parts_.readers,
                        [=, &request, &response](Connection& connection) -> absl::Status {
                          LK_ASSIGN_OR_RETURN(std::optional<v1::Offer> offer,
                                              ReadOffer(connection, call->realm, request.offer_id()));
                          std::optional<Player> player = PlayerOf(call->caller);
                          LK_RETURN_IF_ERROR(CheckAccountClaim(connection, call->realm, player));
                          if (!offer || !MaySee(OrNull(player), *offer))
                            return OfferNotFound(request.offer_id());
                          HideFrom(OrNull(player), *offer);
                          *response.mutable_offer() = *std::move(offer);
                          return absl::OkStatus();
                        });
}

absl::Status Handlers::ListOffers(const CallPtr& call, const v1::ListOffersRequest& request,
                                  v1::ListOffersResponse& response) {
  LK_RETURN_IF_ERROR(CheckListing(call->caller, request));
  LK_ASSIGN_OR_RETURN(const Page page, ReadPage(request.page_size(), request.page_token()));
  return FinishOnWorker(call, parts_.readers, [=, &request, &response](Connection& connection) {
    LK_RETURN_IF_ERROR(ReadOffers(connection, call->realm, request, page, response));
    std::optional<Player> player = PlayerOf(call->caller);
    if (!request.owner_id().empty()) LK_RETURN_IF_ERROR(CheckAccountClaim(connection, call->realm, player));
    // The account's id may be that of another account's character.
    if (!request.owner_id().empty() &&
        std::any_of(response.offers().begin(), response.offers().end(),
                    [&](const v1::Offer& offer) { return !IsMaker(OrNull(player), offer); }))
      response.Clear();
    for (v1::Offer& offer : *response.mutable_offers()) HideFrom(OrNull(player), offer);
    return absl::OkStatus();
  });
}

void Handlers::AddEconomyReads(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::GetEconomy);
  dispatcher.Add(this, &Handlers::ListExchanges);
  dispatcher.Add(this, &Handlers::GetOffer);
  dispatcher.Add(this, &Handlers::ListOffers);
}

}  // namespace lairkeep::inventory
