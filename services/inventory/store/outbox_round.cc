#include "inventory/store/outbox_round.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "common/telemetry/log.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kCommitsPerRound = 5'000;
constexpr int64_t kBytesPerRound = 2 << 20;

// The record of a row that starts beyond its realm's bytes comes back NULL.
constexpr char kOldestCommits[] = R"sql(
  SELECT t.place, o.* FROM realm_keys($1, $2::bigint[]) t(realm, place), LATERAL (
    SELECT at_micros, nonce,
           CASE WHEN sum(octet_length(record)) OVER (ORDER BY at_micros, nonce) - octet_length(record) < $4::bigint THEN record END
    FROM (SELECT * FROM inventory.outbox WHERE realm = realm_of($1) ORDER BY at_micros, nonce LIMIT $3::bigint + 1) oldest) o
  ORDER BY t.place, o.at_micros, o.nonce)sql";

constexpr char kRemoveCommits[] = R"sql(
  DELETE FROM inventory.outbox WHERE realm_is($1) AND ctid = ANY(ARRAY(
    SELECT o.ctid FROM realm_keys($1, $2::bigint[], $3::bigint[]) t(realm, at_micros, nonce),
         LATERAL (SELECT ctid FROM inventory.outbox WHERE realm = realm_of($1) AND at_micros = t.at_micros AND nonce = t.nonce LIMIT 1) o)))sql";

}  // namespace

std::vector<const feed::Entry*> OutboxRound::InOrder(OutboxRow& put_back) const {
  std::vector<const feed::Entry*> entries;
  for (const feed::Commit& commit : commits) {
    for (const feed::Entry& entry : commit.entries())
      entry.at_micros() <= next_micros ? entries.push_back(&entry) : put_back.AddEntry(entry);
  }
  std::ranges::stable_sort(entries, {}, &feed::Entry::at_micros);
  return entries;
}

absl::Status TakeOldestCommits(Connection& connection, const RealmColumn& none,
                               absl::Span<OutboxRound> rounds) {
  static const RealmStatement oldest("inventory", kOldestCommits), remove("inventory", kRemoveCommits);
  RealmColumn realms = none, taken_realms = none;
  Array places = Array::OfBigint(), times = Array::OfBigint(), nonces = Array::OfBigint();
  for (const OutboxRound& round : rounds) {
    realms.Add(round.realm);
    places.Add(&round - rounds.data());
  }
  const int64_t most = kCommitsPerRound / std::ssize(rounds);
  LK_ASSIGN_OR_RETURN(
      const Rows rows,
      connection.Run(oldest.For(none), {realms, places, most, kBytesPerRound / std::ssize(rounds)}));
  for (const Row row : rows) {
    OutboxRound& round = rounds.at(row.Int(0));
    if (round.left_some()) continue;
    if (row.IsNull(3) || std::ssize(round.commits) == most) {
      round.next_micros = row.Int(1);
      continue;
    }
    // It would otherwise hold up the feed, and every erasure, for good. The history still has its changes.
    if (!round.commits.emplace_back().ParseFromString(row.Bytes(3))) {
      round.commits.back().Clear();
      LogError(absl::StrCat("the feed of the realm ", Quoted(round.realm), " lacks a damaged commit of ",
                            FormatMicros(row.Int(1))));
    }
    round.supply.Add(round.commits.back(), row.Int(1));
    taken_realms.Add(round.realm);
    times.Add(row.Int(1));
    nonces.Add(row.Int(2));
  }
  return times.size() == 0 ? absl::OkStatus()
                           : connection.Run(remove.For(none), {taken_realms, times, nonces}).status();
}

}  // namespace lairkeep::inventory
