#include "inventory/store/numbering.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/telemetry/metrics.h"
#include "inventory/store/outbox_round.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kPositionsPerEra = 1'000'000;
// They share a round's bounds.
constexpr size_t kRealmsPerRound = 100;

constexpr Statement kRealmsToNumber{R"sql(
  SELECT r.realm, o.at_micros FROM inventory.realms r,
       LATERAL (SELECT at_micros FROM inventory.outbox WHERE realm = r.realm ORDER BY at_micros LIMIT 1) o
  ORDER BY o.at_micros LIMIT 10000)sql"};
// The blank is for SKIP LOCKED.
constexpr char kHoldFeeds[] = R"sql(
  SELECT t.place, f.* FROM realm_keys($1, $2::bigint[]) t(realm, place), LATERAL (
    SELECT next_position, latest_micros, era, era_position, era_micros FROM inventory.feeds
    WHERE realm = realm_of($1) LIMIT 1 FOR UPDATE %s) f)sql";
constexpr char kStartFeeds[] = R"sql(
  INSERT INTO inventory.feeds (realm) SELECT t.realm FROM realm_rows($1, $2::bigint[]) t(realm, place)
  WHERE NOT EXISTS (SELECT FROM inventory.feeds WHERE realm = realm_of($1)) ON CONFLICT DO NOTHING)sql";
constexpr char kAdvanceFeeds[] = R"sql(
  INSERT INTO inventory.feeds (realm, next_position, latest_micros, era, era_position, era_micros)
  SELECT * FROM realm_rows($1, $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[]) t
  ON CONFLICT (realm) DO UPDATE SET next_position = excluded.next_position, latest_micros = excluded.latest_micros,
      era = excluded.era, era_position = excluded.era_position, era_micros = excluded.era_micros)sql";

using Realms = absl::Span<const std::string>;

// Without those that another holds, or that do not exist.
absl::StatusOr<std::vector<OutboxRound>> HoldFeeds(Connection& connection, const RealmColumn& none,
                                                   Realms realms, IfHeld if_held) {
  static const RealmStatement waiting("inventory", absl::StrFormat(kHoldFeeds, "")),
      skipping("inventory", absl::StrFormat(kHoldFeeds, "SKIP LOCKED")), start("inventory", kStartFeeds);
  const Statement& hold = (if_held == IfHeld::kWait ? waiting : skipping).For(none);
  RealmColumn names = none;
  Array places = Array::OfBigint();
  for (const std::string& realm : realms) {
    names.Add(realm);
    places.Add(&realm - realms.data());
  }
  LK_ASSIGN_OR_RETURN(Rows rows, connection.Run(hold, {names, places}));
  if (rows.size() < std::ssize(realms)) {
    LK_RETURN_IF_ERROR(connection.Run(start.For(none), {names, places}).status());
    LK_ASSIGN_OR_RETURN(rows, connection.Run(hold, {names, places}));
  }
  if (!rows.empty()) connection.NoteRowWritten();
  std::vector<OutboxRound> rounds;
  rounds.reserve(rows.size());
  for (const Row row : rows)
    rounds.push_back({realms.at(row.Int(0)), {row.Int(1), row.Int(2), row.Int(3), row.Int(4), row.Int(5)}});
  return rounds;
}

void BeginEraIfDue(int64_t now_micros, FeedEnd& end) {
  if (end.next_position - end.era_position < kPositionsPerEra &&
      now_micros / kMicrosPerDay <= end.era_micros / kMicrosPerDay)
    return;
  ++end.era;
  end.era_position = end.next_position;
  end.era_micros = now_micros;
}

absl::Status StoreRounds(Connection& connection, const RealmColumn& none, absl::Span<OutboxRound> rounds) {
  static const RealmStatement advance("inventory", kAdvanceFeeds);
  FeedColumns feeds(none);
  SupplyColumns supply(none);
  OutboxColumns put_back{none};
  RealmColumn realms = none;
  Array positions = Array::OfBigint(), latest = Array::OfBigint(), eras = Array::OfBigint(),
        era_positions = Array::OfBigint(), era_times = Array::OfBigint();
  for (OutboxRound& round : rounds) {
    if (round.commits.empty()) continue;
    OutboxRow later;
    BeginEraIfDue(absl::ToUnixMicros(connection.now()), round.end);
    feeds.Append(round.realm, round.InOrder(later), round.end);
    put_back.Add(round.realm, later);
    supply.Add(round.realm, round.supply);
    realms.Add(round.realm);
    positions.Add(round.end.next_position);
    latest.Add(round.end.latest_micros);
    eras.Add(round.end.era);
    era_positions.Add(round.end.era_position);
    era_times.Add(round.end.era_micros);
  }
  if (positions.size() == 0) return absl::OkStatus();
  LK_RETURN_IF_ERROR(feeds.Store(connection));
  LK_RETURN_IF_ERROR(put_back.Store(connection));
  LK_RETURN_IF_ERROR(supply.Store(connection, /*is_opening=*/false));
  return connection.Run(advance.For(none), {realms, positions, latest, eras, era_positions, era_times})
      .status();
}

// Gives those of which it left some.
absl::StatusOr<std::vector<std::string>> NumberTogether(Connection& connection, Realms realms,
                                                        IfHeld if_held) {
  const RealmColumn none(realms.size() == 1 ? realms.data() : nullptr);
  LK_ASSIGN_OR_RETURN(std::vector<OutboxRound> rounds, HoldFeeds(connection, none, realms, if_held));
  std::vector<std::string> unfinished;
  if (rounds.empty()) return unfinished;
  LK_RETURN_IF_ERROR(TakeOldestCommits(connection, none, absl::MakeSpan(rounds)));
  LK_RETURN_IF_ERROR(StoreRounds(connection, none, absl::MakeSpan(rounds)));
  for (const OutboxRound& round : rounds) {
    if (round.left_some()) unfinished.push_back(round.realm);
  }
  return unfinished;
}

// Gives those that need a round to themselves: the busy ones, or all if it fails.
std::vector<std::string> TryTogether(Connection& connection, Realms realms) {
  std::vector<std::string> unfinished;
  const auto together = [&]() -> absl::Status {
    LK_ASSIGN_OR_RETURN(unfinished, NumberTogether(connection, realms, IfHeld::kLeave));
    return absl::OkStatus();
  };
  if (realms.size() > 1 && connection.spans_realms() && connection.Transaction(together).ok())
    return unfinished;
  return {realms.begin(), realms.end()};
}

}  // namespace

absl::StatusOr<bool> NumberSome(Connection& connection, const std::string& realm, IfHeld if_held) {
  LK_ASSIGN_OR_RETURN(const std::vector<std::string> unfinished,
                      NumberTogether(connection, {&realm, 1}, if_held));
  return !unfinished.empty();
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
  std::vector<std::string> realms;
  realms.reserve(due.size());
  for (const Row row : due) realms.push_back(row.Text(0));
  // So that a round visits few pages of each index.
  std::ranges::sort(realms);
  bool any_left = false;
  absl::Status failure;
  for (size_t first = 0; first < realms.size(); first += kRealmsPerRound) {
    for (const std::string& realm : TryTogether(connection, Realms(realms).subspan(first, kRealmsPerRound))) {
      const absl::StatusOr<bool> more = NumberRealm(connection, realm, IfHeld::kLeave);
      if (absl::IsUnavailable(more.status())) return more;
      // One realm's trouble must not stop the others.
      failure.Update(more.status());
      any_left |= more.value_or(false);
    }
  }
  const absl::Duration lag =
      due.empty() ? absl::ZeroDuration() : connection.now() - absl::FromUnixMicros(due[0].Int(1));
  metrics::FeedLag().Set(std::max(absl::ToDoubleSeconds(lag), 0.0));
  if (!any_left) LK_RETURN_IF_ERROR(failure);
  return any_left;
}

}  // namespace lairkeep::inventory
