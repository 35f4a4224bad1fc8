#include "inventory/live/follow.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "common/base/errors.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/live/feed_reader.h"
#include "inventory/live/freshness.h"

namespace lairkeep::inventory {
namespace {

// After a restore, positions are given out again, in a later generation.
struct FeedCursor {
  static absl::StatusOr<FeedCursor> Parse(const std::string& realm, absl::string_view text) {
    const std::vector<absl::string_view> parts = absl::StrSplit(text, absl::MaxSplits('-', 2));
    FeedCursor cursor;
    if (parts.size() == 3 && absl::SimpleAtoi(parts[0], &cursor.position) &&
        absl::SimpleAtoi(parts[1], &cursor.generation) && cursor.Text(realm) == text)
      return cursor;
    return InvalidField("cursor", "is not one that this call gave for the realm " + Quoted(realm));
  }

  std::string Text(const std::string& realm) const {
    const std::string numbers = absl::StrCat(position, "-", generation, "-");
    return absl::StrCat(numbers,
                        absl::Hex(static_cast<uint32_t>(StableHash(numbers + realm)), absl::kZeroPad8));
  }

  int64_t position = 0;  // The last that was dealt with.
  int64_t generation = 0;
};

constexpr Statement kLastSeen{
    "SELECT position + size - 1 FROM inventory.feed_blocks WHERE realm = $1::text AND position <= $2::bigint"
    " AND generation <= $3::bigint ORDER BY position DESC LIMIT 1"};

// The last position that the caller has seen, and that still means the same.
absl::StatusOr<int64_t> Resume(Connection& connection, const std::string& realm, const std::string& text,
                               const Freshness& freshness, v1::ListRealmChangesResponse& response) {
  LK_ASSIGN_OR_RETURN(const FeedCursor cursor, FeedCursor::Parse(realm, text));
  LK_ASSIGN_OR_RETURN(const Rows seen,
                      connection.Run(kLastSeen, {realm, cursor.position, cursor.generation}));
  int64_t last_seen = seen.empty() ? freshness.first - 1 : seen[0].Int(0);
  if (seen.empty()) {
    // Its block may have been pruned a moment ago.
    LK_ASSIGN_OR_RETURN(const Freshness again, Freshness::Read(connection, realm));
    last_seen = again.first - 1;
  }
  response.set_rewound(last_seen < cursor.position);
  response.set_gap(seen.empty() && cursor.position < last_seen);
  return seen.empty() ? last_seen : std::min(last_seen, cursor.position);
}

absl::Status ReadFeedPage(Connection& connection, const std::string& realm,
                          const v1::ListRealmChangesRequest& request, int page_size,
                          v1::ListRealmChangesResponse& response) {
  LK_ASSIGN_OR_RETURN(const Freshness freshness, Freshness::Read(connection, realm));
  freshness.Tell(response);
  FeedCursor cursor{request.from_now() ? freshness.last : freshness.first - 1, connection.generation()};
  if (!request.cursor().empty()) {
    LK_ASSIGN_OR_RETURN(cursor.position, Resume(connection, realm, request.cursor(), freshness, response));
  }
  response.set_after_position(cursor.position);
  std::vector<int64_t> positions(std::clamp<int64_t>(freshness.last - cursor.position, 0, page_size));
  std::iota(positions.begin(), positions.end(), cursor.position + 1);
  std::vector<FeedEntry> entries;
  if (!positions.empty()) {
    LK_ASSIGN_OR_RETURN(entries, FeedReader(connection, realm, /*with_refusals=*/false).Read(positions));
  }
  int64_t earliest_missing = INT64_MAX;
  for (size_t bytes = 0; FeedEntry & entry : entries) {
    bytes += entry.found ? entry.found->ByteSizeLong() : 0;
    if (bytes > kMaxPageBytes && !response.changes().empty()) break;
    cursor.position = entry.position;
    if (entry.found) {
      *response.add_changes() = *std::move(entry.found);
    } else if (!entry.is_refusal) {
      earliest_missing = std::min(earliest_missing, entry.earliest_micros);
    }
  }
  if (earliest_missing != INT64_MAX && !request.cursor().empty()) {
    LK_ASSIGN_OR_RETURN(const Freshness afterwards, Freshness::Read(connection, realm));
    response.set_gap(response.gap() || earliest_missing <= afterwards.pruned_micros);
  }
  response.set_cursor(cursor.Text(realm));
  response.set_more(cursor.position < freshness.last);
  return absl::OkStatus();
}

}  // namespace

// In a transaction, which waits until what it read is durable: a position must not be given out, and then
// lost in a failover to a synchronous standby.
absl::Status FollowRealm(Connection& connection, const std::string& realm,
                         const v1::ListRealmChangesRequest& request, int page_size,
                         v1::ListRealmChangesResponse& response) {
  return connection.Transaction(
      [&] { return ReadFeedPage(connection, realm, request, page_size, response); });
}

}  // namespace lairkeep::inventory
