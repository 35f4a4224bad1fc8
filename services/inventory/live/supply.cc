#include "inventory/live/supply.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/time/civil_time.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/live/freshness.h"
#include "inventory/rules/catalog.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kSourcesPerDay = 50;

// The first row, which has no day, is what is held. It is one statement, so that the days lead to that.
constexpr Statement kReadSupply{R"sql(
  SELECT NULL::bigint AS day, NULL AS source, held, opening, 0 AS rank FROM inventory.supply WHERE realm = $1::text AND item = $2::text
  UNION ALL
  SELECT day, CASE WHEN min(rank) > $4::bigint THEN 'other' ELSE min(source) END, sum(made), sum(destroyed), min(rank)
  FROM (SELECT day, source, made, destroyed, row_number() OVER (PARTITION BY day ORDER BY made + destroyed DESC, source) AS rank
        FROM inventory.supply_days WHERE realm = $1::text AND item = $2::text AND day >= $3::bigint) ranked
  GROUP BY day, least(rank, $4::bigint + 1)
  ORDER BY day DESC NULLS FIRST, rank)sql"};

constexpr Statement kNextStates{
    "SELECT id, state FROM inventory.inventories WHERE realm = $1::text AND id > $2::text ORDER BY id LIMIT "
    "200"};
constexpr Statement kNextCommits{
    "SELECT at_micros, nonce, record FROM inventory.outbox WHERE realm = $1::text AND (at_micros, nonce) > "
    "($2::bigint, $3::bigint)"
    " ORDER BY at_micros, nonce LIMIT 200"};
constexpr Statement kAllHeld{"SELECT item, held FROM inventory.supply WHERE realm = $1::text"};
constexpr Statement kAnyUnopened{
    "SELECT realm FROM inventory.feeds WHERE NOT opened ORDER BY random() LIMIT 1"};
constexpr Statement kMarkOpened{
    "UPDATE inventory.feeds SET opened = true WHERE realm = $1::text AND NOT opened"};

absl::int128 WideAt(const Row& row, int column) {
  absl::int128 number;
  return absl::SimpleAtoi(row.View(column), &number) ? number : absl::Int128Max();
}

int64_t Narrowed(absl::int128 number) {
  return static_cast<int64_t>(std::clamp<absl::int128>(number, INT64_MIN, INT64_MAX));
}

// One that is damaged holds nothing, here and when it is erased.
absl::Status AddStates(Connection& connection, const std::string& realm, const std::atomic<bool>& stop,
                       ItemSums& sums) {
  for (std::string after; !stop;) {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kNextStates, {realm, after}));
    if (rows.empty()) return absl::OkStatus();
    for (const Row row : rows) {
      v1::Inventory inventory;
      if (!inventory.ParseFromString(row.Bytes(1))) continue;
      for (const v1::Stack& stack : inventory.stacks()) sums[ItemKey(stack.item_id())] += stack.quantity();
      for (const v1::ItemAmount& entry : inventory.mailbox())
        sums[ItemKey(entry.item_id())] += entry.quantity();
    }
    after = rows[rows.size() - 1].Text(0);
  }
  return ShuttingDown();
}

absl::Status SubtractCounted(Connection& connection, const std::string& realm, ItemSums& sums) {
  LK_ASSIGN_OR_RETURN(const Rows held, connection.Run(kAllHeld, {realm}));
  for (const Row row : held) sums[row.Text(0)] -= WideAt(row, 1);
  for (std::pair<int64_t, int64_t> after(INT64_MIN, 0);;) {
    LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kNextCommits, {realm, after.first, after.second}));
    if (rows.empty()) return absl::OkStatus();
    SupplyLedger waiting;
    for (const Row row : rows) {
      if (feed::Commit commit; commit.ParseFromString(row.Bytes(2))) waiting.Add(commit, row.Int(0));
      after = {row.Int(0), row.Int(1)};
    }
    for (const auto& [item, gain] : waiting.gains()) sums[item] -= gain;
  }
}

absl::Status AddOpening(Connection& connection, const std::string& realm, const ItemSums& opening) {
  SupplyColumns columns{RealmColumn(&realm)};
  columns.AddGains(realm, opening);
  return columns.Store(connection, /*is_opening=*/true);
}

}  // namespace

absl::Status ReadSupply(Connection& connection, const std::string& realm, const std::string& item_id,
                        int days, v1::GetSupplyResponse& response) {
  LK_ASSIGN_OR_RETURN(Freshness freshness, Freshness::Read(connection, realm));
  if (!freshness.has_opening_balance) return SupplyNotReady();
  freshness.pruned_micros = 0;  // Supply outlasts the history.
  freshness.Tell(response);
  const int64_t first_day = freshness.now_micros / kMicrosPerDay - days + 1;
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection.Run(kReadSupply, {realm, ItemKey(item_id), first_day, kSourcesPerDay}));
  absl::int128 held = 0;
  for (const Row row : rows) {
    const absl::int128 made = WideAt(row, 2), destroyed = WideAt(row, 3);
    if (row.IsNull(0)) {
      held = made;
      response.set_held(Narrowed(held));
      response.set_opening_balance(Narrowed(WideAt(row, 3)));
      continue;
    }
    if (row.Int(4) == 1) {
      response.add_days()->set_day(absl::FormatCivilTime(absl::CivilDay(1970, 1, 1) + row.Int(0)));
      response.mutable_days()->rbegin()->set_held(Narrowed(held));
    }
    held -= made - destroyed;
    v1::SupplyDay& day = *response.mutable_days()->rbegin();
    day.set_made(Narrowed(made + day.made()));
    day.set_destroyed(Narrowed(destroyed + day.destroyed()));
    v1::SupplySource& source = *day.add_sources();
    source.set_source(row.Text(1));
    source.set_made(Narrowed(made));
    source.set_destroyed(Narrowed(destroyed));
  }
  std::reverse(response.mutable_days()->pointer_begin(), response.mutable_days()->pointer_end());
  return absl::OkStatus();
}

absl::StatusOr<ItemSums> FindUncountedItems(Connection& connection, const std::string& realm,
                                            const std::atomic<bool>& stop) {
  ItemSums sums;
  LK_RETURN_IF_ERROR(connection.Snapshot([&] {
    LK_RETURN_IF_ERROR(AddStates(connection, realm, stop, sums));
    return SubtractCounted(connection, realm, sums);
  }));
  std::erase_if(sums, [](const auto& entry) { return entry.second == 0; });
  return sums;
}

// Every write since the upgrade changes both sides alike, so the difference is the same at any moment.
absl::StatusOr<bool> OpenSomeBalance(Connection& connection, const std::atomic<bool>& stop) {
  LK_ASSIGN_OR_RETURN(const Rows unopened, connection.Run(kAnyUnopened));
  if (unopened.empty()) return false;
  const std::string realm = unopened[0].Text(0);
  LK_ASSIGN_OR_RETURN(const ItemSums opening, FindUncountedItems(connection, realm, stop));
  LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(const Rows marked, connection.Run(kMarkOpened, {realm}));
    return marked.affected() == 0 ? absl::OkStatus() : AddOpening(connection, realm, opening);
  }));
  return true;
}

}  // namespace lairkeep::inventory
