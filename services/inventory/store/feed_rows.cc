#include "inventory/store/feed_rows.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "common/base/status.h"
#include "inventory/store/supply_ledger.h"
#include "inventory/store/terms.h"

namespace lairkeep::inventory {
namespace {

constexpr int kEntriesPerBlock = 64;
constexpr int kPositionsPerTermRow = 512;
constexpr int64_t kFeedRowsPerStep = 4'000;

constexpr char kAddBlocks[] = R"sql(
  INSERT INTO inventory.feed_blocks SELECT t.realm, t.position, t.size, t.era, $8::bigint, t.earliest, t.latest, t.entries
  FROM realm_rows($1, $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[])
       t(realm, position, size, era, earliest, latest, entries))sql";
constexpr Statement kNoteLateEntry{
    "UPDATE inventory.feed_blocks SET earliest_micros = $2::bigint WHERE realm = $1::text AND "
    "earliest_micros > $2::bigint AND size > 0"};
constexpr char kAddTerms[] =
    "INSERT INTO inventory.feed_terms SELECT * FROM realm_rows($1, $2::bigint[], $3::bigint[], $4::bigint[], "
    "$5::bytea[]) t";

constexpr Statement kForgetTerms{R"sql(
  DELETE FROM inventory.feed_terms WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT found.ctid
    FROM generate_series((SELECT min(era) FROM inventory.feed_terms WHERE realm = $1::text),
                         (SELECT era FROM inventory.feeds WHERE realm = $1::text)) e(era), unnest($3::bigint[]) t(term),
         LATERAL (SELECT ctid FROM inventory.feed_terms WHERE realm = $1::text AND era = e.era AND term = t.term LIMIT $4::bigint) found
    WHERE NOT EXISTS (SELECT FROM inventory.inventories WHERE owner_id = $2::text AND owner_id <> '' AND realm = $1::text)
    LIMIT $4::bigint)))sql"};

// For each realm with something to prune: the last era that no block needs, and the first position that is
// kept.
constexpr Statement kFeedsToPrune{R"sql(
  SELECT f.realm, coalesce(b.era - 1, f.era), coalesce(b.position, f.next_position) FROM inventory.feeds f
  LEFT JOIN LATERAL (SELECT era, position, latest_micros FROM inventory.feed_blocks WHERE realm = f.realm ORDER BY position LIMIT 1) b ON true
  LEFT JOIN LATERAL (SELECT era FROM inventory.feed_terms WHERE realm = f.realm ORDER BY era LIMIT 1) t ON true
  WHERE b.latest_micros <= $1::bigint OR t.era <= coalesce(b.era - 1, f.era) ORDER BY random() LIMIT 10)sql"};
constexpr Statement kPruneBlocks{R"sql(
  DELETE FROM inventory.feed_blocks WHERE realm = $1::text AND position < $3::bigint + $4::bigint AND latest_micros + 0 <= $2::bigint)sql"};
constexpr Statement kPruneTerms{R"sql(
  DELETE FROM inventory.feed_terms WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT ctid FROM inventory.feed_terms WHERE realm = $1::text AND era <= $2::bigint AND position < $3::bigint
    ORDER BY era, term LIMIT $4::bigint)))sql"};
constexpr Statement kRealmWithOldDays{
    "SELECT realm FROM inventory.supply_days WHERE day < $1::bigint ORDER BY day LIMIT 1"};
constexpr Statement kPruneDays{R"sql(
  DELETE FROM inventory.supply_days WHERE realm = $1::text AND ctid = ANY(ARRAY(
    SELECT ctid FROM inventory.supply_days WHERE realm = $1::text AND day < $2::bigint LIMIT $3::bigint)))sql"};

}  // namespace

void FeedColumns::AddBlocks(const std::string& realm, absl::Span<const feed::Entry* const> entries,
                            const FeedEnd& end) {
  for (size_t next = 0; next < entries.size();) {
    block_realms_.Add(realm);
    block_eras_.Add(end.era);
    block_positions_.Add(end.next_position + static_cast<int64_t>(next));
    earliest_.Add(entries[next]->at_micros());
    feed::Block block;
    for (; next < entries.size() && (block.versions_size() < kEntriesPerBlock || entries[next]->continues());
         ++next) {
      const feed::Entry& entry = *entries[next];
      block.mutable_locators()->append(Locator(entry.name()));
      block.add_versions(entry.version() != 0 ? entry.version() : -entry.at_micros());
      block.add_continues(entry.continues());
    }
    sizes_.Add(int64_t{block.versions_size()});
    latest_.Add(std::max(end.latest_micros, entries[next - 1]->at_micros()));
    blocks_.Add(block.SerializeAsString());
  }
  if (const int64_t first = entries[0]->at_micros(); first < end.latest_micros)
    late_.emplace_back(realm, first);
}

// In the index's order, so that each of its pages is visited once.
void FeedColumns::AddTerms(const std::string& realm, absl::Span<const feed::Entry* const> entries,
                           const FeedEnd& end) {
  std::vector<std::pair<int64_t, int64_t>> postings;
  for (int64_t position = end.next_position; const feed::Entry* entry : entries) {
    for (const int64_t term : entry->terms()) postings.emplace_back(term, position);
    ++position;
  }
  std::ranges::sort(postings);
  feed::Offsets steps;
  for (size_t next = 0; next < postings.size();) {
    const auto [term, first] = postings[next++];
    steps.Clear();
    for (;
         next < postings.size() && postings[next].first == term && steps.steps_size() < kPositionsPerTermRow;
         ++next)
      steps.add_steps(static_cast<uint32_t>(postings[next].second - postings[next - 1].second));
    term_realms_.Add(realm);
    term_eras_.Add(end.era);
    terms_.Add(term);
    term_positions_.Add(first);
    offsets_.Add(steps.SerializeAsString());
  }
}

void FeedColumns::Append(const std::string& realm, absl::Span<const feed::Entry* const> entries,
                         FeedEnd& end) {
  if (entries.empty()) return;
  AddBlocks(realm, entries, end);
  AddTerms(realm, entries, end);
  end.next_position += std::ssize(entries);
  end.latest_micros = std::max(end.latest_micros, entries.back()->at_micros());
}

absl::Status FeedColumns::Store(Connection& connection) const {
  static const RealmStatement add_blocks("inventory", kAddBlocks), add_terms("inventory", kAddTerms);
  if (blocks_.size() == 0) return absl::OkStatus();
  for (const auto& [realm, micros] : late_)
    LK_RETURN_IF_ERROR(connection.Run(kNoteLateEntry, {realm, micros}).status());
  LK_RETURN_IF_ERROR(
      connection
          .Run(add_blocks.For(block_realms_), {block_realms_, block_positions_, sizes_, block_eras_,
                                               earliest_, latest_, blocks_, connection.generation()})
          .status());
  return connection
      .Run(add_terms.For(term_realms_), {term_realms_, term_eras_, terms_, term_positions_, offsets_})
      .status();
}

absl::StatusOr<bool> ForgetSomeTerms(Connection& connection, const std::string& realm,
                                     const std::string& owner_id) {
  Array terms = Array::OfBigint();
  terms.Add(Term(TermKind::kOwner, owner_id));
  terms.Add(Term(TermKind::kCaller, "player:" + owner_id));
  LK_ASSIGN_OR_RETURN(const Rows removed,
                      connection.Run(kForgetTerms, {realm, owner_id, terms, kFeedRowsPerStep}));
  return removed.affected() > 0;
}

absl::StatusOr<bool> PruneFeeds(Connection& connection, int64_t through_micros) {
  LK_ASSIGN_OR_RETURN(const Rows due, connection.Run(kFeedsToPrune, {through_micros}));
  for (const Row row : due) {
    LK_RETURN_IF_ERROR(
        connection.Run(kPruneBlocks, {row.View(0), through_micros, row.Int(2), kFeedRowsPerStep}).status());
    LK_RETURN_IF_ERROR(
        connection.Run(kPruneTerms, {row.View(0), row.Int(1), row.Int(2), kFeedRowsPerStep}).status());
  }
  const int64_t first_day = std::min(absl::ToUnixMicros(connection.now()) / kMicrosPerDay - kSupplyDaysKept,
                                     through_micros / kMicrosPerDay);
  LK_ASSIGN_OR_RETURN(const Rows old, connection.Run(kRealmWithOldDays, {first_day}));
  if (!old.empty())
    LK_RETURN_IF_ERROR(connection.Run(kPruneDays, {old[0].View(0), first_day, kFeedRowsPerStep}).status());
  return !due.empty() || !old.empty();
}

}  // namespace lairkeep::inventory
