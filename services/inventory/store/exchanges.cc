#include "inventory/store/exchanges.h"

#include <algorithm>
#include <set>

#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/describe.h"
#include "inventory/economy/exchange.h"
#include "inventory/economy/reach.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {
namespace {

absl::StatusOr<Holder> ReadHolder(Connection& connection, const std::string& realm,
                                  const std::string& owner_id) {
  LK_ASSIGN_OR_RETURN(const Owner owner, Owner::Read(connection, realm, owner_id));
  v1::Inventory as_if;
  as_if.set_owner_id(owner_id);
  as_if.set_account_id(owner.account_id);
  return Holder(as_if);
}

absl::StatusOr<Counters> ReadCounters(Connection& connection, const std::string& realm,
                                      const std::vector<const Exchange*>& exchanges, const Holder& holder) {
  static constexpr Statement kReadUses{
      "SELECT t.key, c.uses FROM unnest($2::text[]) t(key), LATERAL (SELECT uses FROM inventory.counters "
      "WHERE realm = $1::text AND key = t.key LIMIT 1) c"};
  Array keys = Array::OfText();
  for (const Exchange* exchange : exchanges) {
    for (const Limit& limit : exchange->limits) keys.Add(LimitKey(*exchange, limit, holder));
  }
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadUses, {realm, keys}));
  Counters counters;
  for (const Row row : rows) {
    LK_ASSIGN_OR_RETURN(counters[row.Text(0)], DecodeCounter(row.View(1)));
  }
  return counters;
}

}  // namespace

const Table& CountersTable() {
  static const Table table("counters", {{"uses", Table::Type::kText}});
  return table;
}

absl::StatusOr<Counter> LoadCounter(const RowEdits& rows, const RowKey& key) {
  LK_ASSIGN_OR_RETURN(const Cells* cells, rows.Find(key));
  return DecodeCounter(cells == nullptr ? "" : TextAt(*cells, 0));
}

// A retry may change what it expects, and judged_at.
int64_t ExchangeCommand::Fingerprint() const {
  std::string text = absl::StrCat("exchange\n", request_.exchange_id(), "\n", std::max(request_.times(), 1),
                                  request_.overflow() == v1::OVERFLOW_MAILBOX ? "m" : "");
  for (const std::string& id : request_.inventory_ids()) absl::StrAppend(&text, "\n", id);
  return static_cast<int64_t>(StableHash(text));
}

std::vector<RowKey> ExchangeCommand::RowsFor(const v1::Inventory& first, const Catalog& catalog) const {
  std::vector<RowKey> rows;
  if (const Exchange* exchange = catalog.economy()->Find(request_.exchange_id())) {
    for (std::string& key : CounterKeys(*catalog.economy(), *exchange, Holder(first)))
      rows.push_back({&CountersTable(), std::move(key)});
  }
  return rows;
}

absl::Status ExchangeCommand::Apply(const Workbench& bench) const {
  LK_RETURN_IF_ERROR(bench.drafts[0].CheckLive());
  Counters counters;
  for (const RowKey& key : RowsFor(bench.drafts[0].inventory(), bench.drafts.rulebook().catalog)) {
    LK_ASSIGN_OR_RETURN(counters[key.key], LoadCounter(bench.rows, key));
  }
  LK_RETURN_IF_ERROR(
      RunExchange(request_, bench.drafts, counters, RandomBits, *bench.outcome.mutable_receipt()));
  for (const auto& [key, counter] : counters) {
    if (!counter.empty()) bench.rows.Put({&CountersTable(), key}, {EncodeCounter(counter)});
  }
  return absl::OkStatus();
}

absl::Status ReadExchanges(Connection& connection, const std::string& realm, const Economy& economy,
                           const Player* player, const v1::ListExchangesRequest& request, const Page& page,
                           v1::ListExchangesResponse& response) {
  LK_ASSIGN_OR_RETURN(const auto clock, ReadClock(connection));
  const std::set<std::string> wanted(request.exchange_ids().begin(), request.exchange_ids().end());
  std::vector<const Exchange*> listed;
  for (auto next = economy.exchanges.upper_bound(page.after);
       next != economy.exchanges.end() && std::ssize(listed) <= page.size; ++next) {
    const Exchange& exchange = next->second;
    const bool is_secret = player != nullptr && (!exchange.player_callable || clock.now < exchange.from);
    if (!is_secret && (wanted.empty() || wanted.contains(exchange.id))) listed.push_back(&exchange);
  }
  LK_ASSIGN_OR_RETURN(const Holder holder,
                      ReadHolder(connection, realm, player != nullptr ? player->id : request.owner_id()));
  LK_ASSIGN_OR_RETURN(const Counters counters, ReadCounters(connection, realm, listed, holder));

  response.set_economy_version(economy.version);
  std::set<int> tables;
  size_t bytes = 0;
  for (const Exchange* exchange : listed) {
    if (response.exchanges_size() == page.size || bytes > kMaxPageBytes / 2) {
      response.set_next_page_token(PageTokenAfter(response.exchanges().rbegin()->exchange_id()));
      break;
    }
    bytes += (*response.add_exchanges() = DescribeExchange(economy, *exchange, holder, counters, clock.now))
                 .ByteSizeLong();
    const Reach reach(economy, exchange->rewards);
    for (const auto& [index, openings] : reach.openings()) {
      if (tables.insert(index).second)
        bytes += (*response.add_tables() = DescribeTable(economy, economy.tables[index])).ByteSizeLong();
    }
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
