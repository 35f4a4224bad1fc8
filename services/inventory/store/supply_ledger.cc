#include "inventory/store/supply_ledger.h"

#include "absl/strings/str_format.h"
#include "common/base/status.h"
#include "inventory/rules/catalog.h"

namespace lairkeep::inventory {
namespace {

constexpr char kAddHeld[] = R"sql(
  INSERT INTO inventory.supply AS s SELECT t.realm, t.item, t.gain::numeric, t.gain::numeric * $4::bigint
  FROM realm_rows($1, $2::text[], $3::text[]) t(realm, item, gain)
  ON CONFLICT (realm, item) DO UPDATE SET held = s.held + excluded.held, opening = s.opening + excluded.opening)sql";
constexpr char kAddTurnover[] = R"sql(
  INSERT INTO inventory.supply_days AS s SELECT t.realm, t.item, t.day, t.source, t.made::numeric, t.destroyed::numeric
  FROM realm_rows($1, $2::text[], $3::bigint[], $4::text[], $5::text[], $6::text[]) t(realm, item, day, source, made, destroyed)
  ON CONFLICT (realm, item, day, source) DO UPDATE SET made = s.made + excluded.made, destroyed = s.destroyed + excluded.destroyed)sql";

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

void SupplyColumns::Add(const std::string& realm, const SupplyLedger& ledger) {
  for (const auto& [key, turnover] : ledger.days_) {
    day_realms_.Add(realm);
    day_items_.Add(std::get<0>(key));
    days_.Add(std::get<1>(key));
    sources_.Add(std::get<2>(key));
    made_.Add(absl::StrFormat("%d", turnover.made));
    destroyed_.Add(absl::StrFormat("%d", turnover.destroyed));
  }
  AddGains(realm, ledger.gains_);
}

void SupplyColumns::AddGains(const std::string& realm, const ItemSums& gains) {
  for (const auto& [item, gain] : gains) {
    held_realms_.Add(realm);
    held_items_.Add(item);
    gains_.Add(absl::StrFormat("%d", gain));
  }
}

absl::Status SupplyColumns::Store(Connection& connection, bool is_opening) const {
  static const RealmStatement add_turnover("inventory", kAddTurnover), add_held("inventory", kAddHeld);
  if (days_.size() > 0) {
    LK_RETURN_IF_ERROR(
        connection
            .Run(add_turnover.For(day_realms_), {day_realms_, day_items_, days_, sources_, made_, destroyed_})
            .status());
  }
  if (gains_.size() == 0) return absl::OkStatus();
  return connection.Run(add_held.For(held_realms_), {held_realms_, held_items_, gains_, int64_t{is_opening}})
      .status();
}

}  // namespace lairkeep::inventory
