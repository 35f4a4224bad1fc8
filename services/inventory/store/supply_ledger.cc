#include "inventory/store/supply_ledger.h"

#include "absl/strings/str_format.h"
#include "common/base/status.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::inventory {
namespace {

constexpr Statement kAddHeld{R"sql(
  INSERT INTO inventory.supply AS s
  SELECT r.realm, t.item, t.gain::numeric, t.gain::numeric * $4::bigint
  FROM inventory.realms r, unnest($2::text[], $3::text[]) t(item, gain) WHERE r.realm = $1::text
  ON CONFLICT (realm, item) DO UPDATE SET held = s.held + excluded.held, opening = s.opening + excluded.opening)sql"};
constexpr Statement kAddTurnover{R"sql(
  INSERT INTO inventory.supply_days AS s
  SELECT r.realm, t.item, t.day, t.source, t.made::numeric, t.destroyed::numeric
  FROM inventory.realms r, unnest($2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[]) t(item, day, source, made, destroyed)
  WHERE r.realm = $1::text
  ON CONFLICT (realm, item, day, source) DO UPDATE SET made = s.made + excluded.made, destroyed = s.destroyed + excluded.destroyed)sql"};

}  // namespace

void SupplyLedger::Add(const feed::Commit& commit, int64_t at_micros) {
  for (const feed::Tally& tally : commit.tallies()) {
    const std::string item = ItemKey(tally.item_id());
    gains_[item] += absl::int128(tally.made()) - tally.destroyed();
    Turnover& turnover = days_[{item, at_micros / kMicrosPerDay, tally.source()}];
    turnover.made += tally.made();
    turnover.destroyed += tally.destroyed();
  }
}

absl::Status SupplyLedger::Store(Connection& connection, const std::string& realm) const {
  if (days_.empty()) return absl::OkStatus();
  Array items = Array::OfText(), days = Array::OfBigint(), sources = Array::OfText(), made = Array::OfText(),
        destroyed = Array::OfText();
  for (const auto& [key, turnover] : days_) {
    items.Add(std::get<0>(key));
    days.Add(std::get<1>(key));
    sources.Add(std::get<2>(key));
    made.Add(absl::StrFormat("%d", turnover.made));
    destroyed.Add(absl::StrFormat("%d", turnover.destroyed));
  }
  LK_RETURN_IF_ERROR(connection.Run(kAddTurnover, {realm, items, days, sources, made, destroyed}).status());
  return AddToSupply(connection, realm, gains_, /*is_opening=*/false);
}

absl::Status AddToSupply(Connection& connection, const std::string& realm, const ItemSums& gains,
                         bool is_opening) {
  Array items = Array::OfText(), amounts = Array::OfText();
  for (const auto& [item, gain] : gains) {
    items.Add(item);
    amounts.Add(absl::StrFormat("%d", gain));
  }
  return connection.Run(kAddHeld, {realm, items, amounts, int64_t{is_opening}}).status();
}

}  // namespace lairkeep::inventory
