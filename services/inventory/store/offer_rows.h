// The table of offers, and its three lists.
#pragma once

#include <optional>
#include <string>

#include "common/base/paging.h"
#include "inventory/rules/access.h"
#include "inventory/store/table.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

RowKey OfferKey(const std::string& offer_id);
Cells OfferCells(const v1::Offer& offer, absl::Time now);

// Nothing if there is no such row.
absl::StatusOr<std::optional<v1::Offer>> LoadOffer(const RowEdits& rows, const std::string& offer_id);
absl::StatusOr<std::optional<v1::Offer>> ReadOffer(Connection& connection, const std::string& realm,
                                                   const std::string& offer_id);

// The request is valid, and has been held to what its caller may list.
absl::Status ReadOffers(Connection& connection, const std::string& realm,
                        const v1::ListOffersRequest& request, const Page& page,
                        v1::ListOffersResponse& response);

}  // namespace lairkeep::inventory
