#include "inventory/store/numbering.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"
#include "common/telemetry/metrics.h"
#include "inventory/store/feed_rows.h"
#include "inventory/store/outbox.h"
#include "inventory/store/supply_ledger.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kCommitsPerRound = 5'000;
constexpr int64_t kBytesPerRound = 2 << 20;
constexpr int64_t kPositionsPerEra = 1'000'000;

constexpr Statement kRealmsToNumber{R"sql(
  SELECT r.realm, o.at_micros FROM inventory.realms r,
       LATERAL (SELECT at_micros FROM inventory.outbox WHERE realm = r.realm ORDER BY at_micros LIMIT 1) o
  ORDER BY o.at_micros LIMIT 10000)sql"};
#define LK_HOLD_FEED                                                                                       \
  "SELECT next_position, latest_micros, era, era_position, era_micros FROM inventory.feeds WHERE realm = " \
  "$1::text FOR UPDATE"
constexpr Statement kHoldFeed{LK_HOLD_FEED};
constexpr Statement kHoldFeedIfFree{LK_HOLD_FEED " SKIP LOCKED"};
constexpr Statement kStartFeed{R"sql(
  INSERT INTO inventory.feeds (realm) SELECT realm FROM inventory.realms
  WHERE realm = $1::text AND NOT EXISTS (SELECT FROM inventory.feeds WHERE realm = $1::text) ON CONFLICT DO NOTHING)sql"};
// The record of a row that starts beyond the round's bytes comes back NULL.
constexpr Statement kOldestCommits{R"sql(
  SELECT at_micros, nonce,
         CASE WHEN sum(octet_length(record)) OVER (ORDER BY at_micros, nonce) - octet_length(record) < $3::bigint THEN record END
  FROM (SELECT * FROM inventory.outbox WHERE realm = $1::text ORDER BY at_micros, nonce LIMIT $2::bigint + 1) oldest
  ORDER BY at_micros, nonce)sql"};

constexpr Statement kRemoveCommits{R"sql(
  DELETE FROM inventory.outbox WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT o.ctid FROM unnest($2::bigint[], $3::bigint[]) t(at_micros, nonce),
         LATERAL (SELECT ctid FROM inventory.outbox WHERE realm = $1::text AND at_micros = t.at_micros AND nonce = t.nonce LIMIT 1) o)))sql"};
constexpr Statement kAdvanceFeed{
    "UPDATE inventory.feeds SET next_position = $2::bigint, latest_micros = $3::bigint, era = $4::bigint,"
    " era_position = $5::bigint, era_micros = $6::bigint WHERE realm = $1::text"};

// Nothing if another holds it, or there is no such realm.
absl::StatusOr<std::optional<FeedEnd>> HoldFeed(Connection& connection, const std::string& realm,
                                                IfHeld if_held) {
  const Statement& hold = if_held == IfHeld::kWait ? kHoldFeed : kHoldFeedIfFree;
  LK_ASSIGN_OR_RETURN(Rows rows, connection.Run(hold, {realm}));
  if (rows.empty()) {
    LK_RETURN_IF_ERROR(connection.Run(kStartFeed, {realm}).status());
    LK_ASSIGN_OR_RETURN(rows, connection.Run(hold, {realm}));
    if (rows.empty()) return std::nullopt;
  }
  connection.NoteRowWritten();
  const Row row = rows[0];
  return FeedEnd{row.Int(0), row.Int(1), row.Int(2), row.Int(3), row.Int(4)};
}

void BeginEraIfDue(int64_t now_micros, FeedEnd& end) {
  if (end.next_position - end.era_position < kPositionsPerEra &&
      now_micros / kMicrosPerDay <= end.era_micros / kMicrosPerDay)
    return;
  ++end.era;
  end.era_position = end.next_position;
  end.era_micros = now_micros;
}

// The oldest rows of an outbox.
struct Round {
  absl::Status Take(Connection& connection, const std::string& realm) {
    LK_ASSIGN_OR_RETURN(const Rows rows,
                        connection.Run(kOldestCommits, {realm, kCommitsPerRound, kBytesPerRound}));
    Array times = Array::OfBigint(), nonces = Array::OfBigint();
    for (const Row row : rows) {
      if (row.IsNull(2) || std::ssize(commits) == kCommitsPerRound) {
        next_micros = row.Int(0);
        break;
      }
      // It would otherwise hold up the feed, and every erasure, for good. The history still has its changes.
      if (!commits.emplace_back().ParseFromString(row.Bytes(2))) {
        commits.back().Clear();
        LogError(absl::StrCat("the feed of the realm ", Quoted(realm), " lacks a damaged commit of ",
                              FormatMicros(row.Int(0))));
      }
      supply.Add(commits.back(), row.Int(0));
      times.Add(row.Int(0));
      nonces.Add(row.Int(1));
    }
    return commits.empty() ? absl::OkStatus()
                           : connection.Run(kRemoveCommits, {realm, times, nonces}).status();
  }

  // An inventory's times rise with its versions, so this order is that of each history. An entry that is
  // later than a row which was left may follow one of that row's, and so goes back.
  std::vector<const feed::Entry*> InOrder(OutboxRow& put_back) const {
    std::vector<const feed::Entry*> entries;
    for (const feed::Commit& commit : commits) {
      for (const feed::Entry& entry : commit.entries())
        entry.at_micros() <= next_micros ? entries.push_back(&entry) : put_back.AddEntry(entry);
    }
    std::ranges::stable_sort(entries, {}, &feed::Entry::at_micros);
    return entries;
  }

  std::deque<feed::Commit> commits;
  SupplyLedger supply;
  int64_t next_micros = INT64_MAX;  // Of the first row that is left.
};

}  // namespace

absl::StatusOr<bool> NumberSome(Connection& connection, const std::string& realm, IfHeld if_held) {
  LK_ASSIGN_OR_RETURN(std::optional<FeedEnd> end, HoldFeed(connection, realm, if_held));
  if (!end) return false;
  Round round;
  LK_RETURN_IF_ERROR(round.Take(connection, realm));
  if (round.commits.empty()) return false;
  OutboxRow put_back;
  BeginEraIfDue(absl::ToUnixMicros(connection.now()), *end);
  LK_RETURN_IF_ERROR(AppendToFeed(connection, realm, round.InOrder(put_back), *end));
  LK_RETURN_IF_ERROR(put_back.Store(connection, realm));
  LK_RETURN_IF_ERROR(round.supply.Store(connection, realm));
  LK_RETURN_IF_ERROR(connection
                         .Run(kAdvanceFeed, {realm, end->next_position, end->latest_micros, end->era,
                                             end->era_position, end->era_micros})
                         .status());
  return round.next_micros != INT64_MAX;
}

absl::StatusOr<bool> NumberRealm(Connection& connection, const std::string& realm, IfHeld if_held) {
  absl::StatusOr<bool> more;
  LK_RETURN_IF_ERROR(connection.Transaction([&] {
    more = NumberSome(connection, realm, if_held);
    return more.status();
  }));
  return more;
}

absl::StatusOr<bool> NumberRealms(Connection& connection) {
  LK_ASSIGN_OR_RETURN(const Rows due, connection.Run(kRealmsToNumber));
  bool any_left = false;
  absl::Status failure;
  for (const Row row : due) {
    const absl::StatusOr<bool> more = NumberRealm(connection, row.Text(0), IfHeld::kLeave);
    if (absl::IsUnavailable(more.status())) return more;
    // One realm's trouble must not stop the others.
    failure.Update(more.status());
    any_left |= more.value_or(false);
  }
  const absl::Duration lag =
      due.empty() ? absl::ZeroDuration() : connection.now() - absl::FromUnixMicros(due[0].Int(1));
  metrics::FeedLag().Set(std::max(absl::ToDoubleSeconds(lag), 0.0));
  if (!any_left) LK_RETURN_IF_ERROR(failure);
  return any_left;
}

}  // namespace lairkeep::inventory
