// A list's column starts with the realm and the owner or item, and ends with the offer's id. So a page is one
// range of one index, however many offers there are.
#include "inventory/store/offer_rows.h"

#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "absl/strings/substitute.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/offers.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

constexpr size_t kOfferColumn = 5;

std::string ListPrefix(const std::string& subject) { return subject + "\n"; }

// Those that need attention come first, each part oldest first.
std::string OwnerOrder(const std::string& owner_id, bool is_current, const v1::Offer& offer) {
  if (owner_id.empty()) return "";
  return absl::StrCat(ListPrefix(owner_id), is_current ? "0\n" : "1\n", offer.created_at(), offer.offer_id());
}

// Gifts, then prices in one item, and last those in several: there a low first entry says nothing.
std::string CurrencyPrefix(int kinds, const std::string& item_id) {
  return kinds == 0 ? "0\n" : kinds == 1 ? absl::StrCat("1", ItemKey(item_id), "\n") : "2\n";
}

std::string MarketOrder(const v1::Offer& offer) {
  if (!IsOpen(offer) || !offer.to_owner_id().empty()) return "";
  int64_t quantity = 0;
  for (const v1::ItemAmount& goods : offer.give())
    quantity += goods.item_id() == offer.give(0).item_id() ? goods.quantity() : 0;
  const v1::ItemAmount& price = offer.want().empty() ? v1::ItemAmount::default_instance() : offer.want(0);
  return absl::StrFormat("%s%s%031d%s%s", ListPrefix(ItemKey(offer.give(0).item_id())),
                         CurrencyPrefix(offer.want_size(), price.item_id()),
                         absl::int128(price.quantity()) * kMaxQuantity / quantity, offer.created_at(),
                         offer.offer_id());
}

int64_t DueMicros(const v1::Offer& offer) {
  absl::Time due = IsOpen(offer) ? InstantOrNever(offer.expires_at()) : absl::InfiniteFuture();
  for (const v1::ItemAmount& entry : offer.waiting()) due = std::min(due, InstantOrNever(entry.expires_at()));
  return due == absl::InfiniteFuture() ? 0 : absl::ToUnixMicros(due);
}

absl::StatusOr<std::optional<v1::Offer>> DecodeOffer(const std::string& bytes, absl::string_view offer_id) {
  v1::Offer offer;
  if (offer.ParseFromString(bytes) && offer.offer_id() == offer_id && !offer.give().empty()) return offer;
  return DatabaseFault(absl::StrCat("the stored offer ", Quoted(offer_id), " is damaged"));
}

// As the lists of reads.cc.
const Statement& ListStatement(size_t list) {
  constexpr char kSql[] = R"sql(
    SELECT place, key, CASE WHEN sum(octet_length(offer)) OVER (ORDER BY place) - octet_length(offer) < $$5::bigint THEN offer END
    FROM (SELECT $0 AS place, key, offer FROM inventory.offers
          WHERE realm = $$1::text AND $0 <> '' AND $0 > $$2::text AND $0 < $$3::text AND ($$6::bigint = 0 OR due_micros > $$6::bigint)
          ORDER BY $0 LIMIT $$4::bigint + 1) page ORDER BY place)sql";
  static const std::string sql[] = {absl::Substitute(kSql, "from_order"), absl::Substitute(kSql, "to_order"),
                                    absl::Substitute(kSql, "market_order")};
  static const Statement statements[] = {{sql[0].c_str()}, {sql[1].c_str()}, {sql[2].c_str()}};
  return statements[list];
}

}  // namespace

RowKey OfferKey(const std::string& offer_id) {
  using enum Table::Type;
  static const Table table("offers", {{"from_order", kText},
                                      {"to_order", kText},
                                      {"market_order", kText},
                                      {"due_micros", kBigint},
                                      {"done_micros", kBigint},
                                      {"offer", kBytes}});
  return {&table, offer_id};
}

Cells OfferCells(const v1::Offer& offer, absl::Time now) {
  return {OwnerOrder(offer.owner_id(), HoldsGoods(offer), offer),
          OwnerOrder(offer.accepted_by().empty() ? offer.to_owner_id() : offer.accepted_by(), IsOpen(offer),
                     offer),
          MarketOrder(offer),
          DueMicros(offer),
          HoldsGoods(offer) ? 0 : absl::ToUnixMicros(now),
          offer.SerializeAsString()};
}

absl::StatusOr<std::optional<v1::Offer>> LoadOffer(const RowEdits& rows, const std::string& offer_id) {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.Find(OfferKey(offer_id)));
  return cells == nullptr ? std::optional<v1::Offer>() : DecodeOffer(TextAt(*cells, kOfferColumn), offer_id);
}

absl::StatusOr<std::optional<v1::Offer>> ReadOffer(Connection& connection, const std::string& realm,
                                                   const std::string& offer_id) {
  static constexpr Statement kReadOffer{
      "SELECT offer FROM inventory.offers WHERE realm = $1::text AND key = $2::text"};
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadOffer, {realm, offer_id}));
  return rows.empty() ? std::optional<v1::Offer>() : DecodeOffer(rows[0].Bytes(0), offer_id);
}

absl::Status ReadOffers(Connection& connection, const std::string& realm,
                        const v1::ListOffersRequest& request, const Page& page,
                        v1::ListOffersResponse& response) {
  const size_t list = !request.owner_id().empty() ? 0 : !request.to_owner_id().empty() ? 1 : 2;
  const std::string subjects[] = {request.owner_id(), request.to_owner_id(), ItemKey(request.item_id())};
  std::string prefix = ListPrefix(subjects[list]);
  if (list != 2 && !request.include_ended()) prefix += "0\n";
  if (!request.want_item_id().empty()) prefix += CurrencyPrefix(1, request.want_item_id());
  // What can no longer be accepted is left out at once, before it has been ended.
  int64_t now_micros = 0;
  if (list != 0 && !request.include_ended()) {
    LK_ASSIGN_OR_RETURN(const auto clock, ReadClock(connection));
    now_micros = absl::ToUnixMicros(clock.now);
  }
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(ListStatement(list), {realm, prefix + page.after, EndOfRange(prefix), int64_t{page.size},
                                           static_cast<int64_t>(kMaxPageBytes), now_micros}));
  for (int i = 0; i < rows.size(); ++i) {
    if (i == page.size || rows[i].IsNull(2)) {
      response.set_next_page_token(PageTokenAfter(rows[i - 1].View(0).substr(prefix.size())));
      break;
    }
    LK_ASSIGN_OR_RETURN(std::optional<v1::Offer> offer, DecodeOffer(rows[i].Bytes(2), rows[i].View(1)));
    *response.add_offers() = *std::move(offer);
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
