#include "inventory/live/scan.h"

#include <algorithm>
#include <functional>
#include <iterator>

#include "common/base/paging.h"
#include "common/base/status.h"
#include "inventory/store/feed.pb.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kTermRowsPerStep = 128;
// What finding candidates takes of the budget, for each term.
constexpr int64_t kCostOfPostings = 50;

constexpr Statement kPositionsBetween{R"sql(
  SELECT (SELECT position FROM inventory.feed_blocks WHERE realm = $1::text AND latest_micros >= $2::bigint AND size > 0
          ORDER BY latest_micros, position LIMIT 1),
         (SELECT position + size - 1 FROM inventory.feed_blocks WHERE realm = $1::text AND earliest_micros < $3::bigint AND size > 0
          ORDER BY earliest_micros DESC, position DESC LIMIT 1))sql"};
// The rows come newest first, since a LATERAL with a LIMIT can only be run for each era in turn. Sorting them
// would read every era.
constexpr Statement kTermRows{R"sql(
  SELECT found.position, found.offsets FROM generate_series(
         (SELECT era FROM inventory.feed_blocks WHERE realm = $1::text AND position <= $3::bigint ORDER BY position DESC LIMIT 1),
         coalesce((SELECT era FROM inventory.feed_blocks WHERE realm = $1::text AND position <= $4::bigint ORDER BY position DESC LIMIT 1),
                  (SELECT era FROM inventory.feed_blocks WHERE realm = $1::text ORDER BY position LIMIT 1)), -1) e(era),
       LATERAL (SELECT position, offsets FROM inventory.feed_terms
                WHERE realm = $1::text AND era = e.era AND term = $2::bigint AND position <= $3::bigint
                ORDER BY position DESC LIMIT $5::bigint) found
  LIMIT $5::bigint)sql"};

}  // namespace

Scan::Scan(Connection& connection, const std::string& realm, const Filter& filter, const Options& options)
    : connection_(connection),
      realm_(realm),
      filter_(filter),
      reader_(connection, realm, options.with_refusals),
      left_(options) {}

int64_t Scan::rest() const {
  if (!matches_.empty()) return matches_.front().position;
  if (!candidates_.empty()) return candidates_.front();
  return left_.newest >= left_.oldest ? left_.newest : 0;
}

absl::StatusOr<std::optional<FeedEntry>> Scan::Next() {
  if (!std::exchange(narrowed_, true)) LK_RETURN_IF_ERROR(NarrowByTime());
  while (matches_.empty()) {
    if (rest() == 0 || left_.budget <= 0) return std::nullopt;
    if (candidates_.empty()) {
      LK_RETURN_IF_ERROR(FindCandidates());
      continue;
    }
    LK_ASSIGN_OR_RETURN(std::vector<FeedEntry> entries,
                        reader_.Read(absl::MakeConstSpan(candidates_).subspan(0, left_.stride)));
    candidates_.erase(candidates_.begin(), candidates_.begin() + std::ssize(entries));
    for (FeedEntry& entry : entries) {
      // A large change costs as much as many small ones.
      left_.budget -= 1 + (entry.found ? static_cast<int64_t>(entry.found->ByteSizeLong() >> 12) : 0);
      if (filter_.Matches(entry)) matches_.push_back(std::move(entry));
    }
    left_.stride = std::min(2 * left_.stride, kMaxPageSize);
  }
  FeedEntry match = std::move(matches_.front());
  matches_.pop_front();
  return match;
}

absl::Status Scan::NarrowByTime() {
  if (filter_.from_micros() == 0 && filter_.until_micros() == INT64_MAX) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kPositionsBetween, {realm_, filter_.from_micros(),
                                                                           filter_.until_micros()}));
  left_.oldest = std::max(left_.oldest, rows[0].Int(0));
  left_.newest = rows[0].IsNull(0) ? 0 : std::min(left_.newest, rows[0].Int(1));
  return absl::OkStatus();
}

// The rarest term reaches furthest back. The others thin its positions out, as far as they reach themselves.
absl::Status Scan::FindCandidates() {
  std::vector<Postings> all;
  if (const auto& chosen = filter_.fields().positions(); !chosen.empty()) {
    Postings& listed = all.emplace_back(Postings{{chosen.begin(), chosen.end()}, left_.oldest});
    std::ranges::sort(listed.positions, std::greater());
    listed.positions.erase(std::unique(listed.positions.begin(), listed.positions.end()),
                           listed.positions.end());
  } else {
    for (const int64_t term : filter_.Terms()) {
      LK_ASSIGN_OR_RETURN(Postings postings, ReadPostings(term));
      left_.budget -= kCostOfPostings;
      all.push_back(std::move(postings));
    }
  }
  if (all.empty()) {
    for (; left_.newest >= left_.oldest && std::ssize(candidates_) < kMaxPageSize; --left_.newest)
      candidates_.push_back(left_.newest);
    return absl::OkStatus();
  }
  const Postings& rarest = *std::ranges::min_element(
      all, {}, [](const Postings& postings) { return std::pair(postings.reach, postings.positions.size()); });
  std::ranges::copy_if(rarest.positions, std::back_inserter(candidates_), [&](int64_t position) {
    return position >= rarest.reach && position <= left_.newest &&
           std::ranges::all_of(all, [position](const Postings& other) {
             return position < other.reach ||
                    std::ranges::binary_search(other.positions, position, std::greater());
           });
  });
  left_.newest = rarest.reach - 1;
  return absl::OkStatus();
}

absl::StatusOr<Scan::Postings> Scan::ReadPostings(int64_t term) {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kTermRows, {realm_, term, left_.newest, left_.oldest,
                                                                   kTermRowsPerStep}));
  Postings postings{.reach = left_.oldest};
  if (rows.size() == kTermRowsPerStep)
    postings.reach = std::max(postings.reach, rows[rows.size() - 1].Int(0));
  for (int i = rows.size() - 1; i >= 0; --i) {
    feed::Offsets offsets;
    LK_RETURN_IF_ERROR(Decode(rows[i], 1, "index of the feed at", rows[i].View(0), offsets));
    postings.positions.push_back(rows[i].Int(0));
    for (const uint32_t step : offsets.steps())
      postings.positions.push_back(postings.positions.back() + step);
  }
  std::ranges::reverse(postings.positions);
  return postings;
}

}  // namespace lairkeep::inventory
