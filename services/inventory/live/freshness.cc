#include "inventory/live/freshness.h"

#include "common/base/errors.h"
#include "common/base/status.h"

namespace lairkeep::inventory {

absl::StatusOr<Freshness> Freshness::Read(Connection& connection, const std::string& realm) {
  static constexpr Statement kReadFreshness{R"sql(
    SELECT (SELECT at_micros FROM inventory.outbox WHERE realm = $1::text ORDER BY at_micros LIMIT 1),
           (SELECT position FROM inventory.feed_blocks WHERE realm = $1::text ORDER BY position LIMIT 1),
           coalesce(f.next_position, 1), f.started_micros, coalesce(f.opened, true), p.through_micros
    FROM inventory.pruning p LEFT JOIN (SELECT * FROM inventory.feeds WHERE realm = $1::text) f ON true)sql"};
  LK_ASSIGN_OR_RETURN(const auto clock, ReadClock(connection));
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(kReadFreshness, {realm}));
  if (rows.empty()) return DatabaseFault("the table of pruning has lost its row");
  const Row row = rows[0];
  const int64_t now = absl::ToUnixMicros(clock.now);
  return Freshness{.now_micros = now,
                   .as_of_micros = row.IsNull(0) ? now : std::min(now, row.Int(0)),
                   .started_micros = row.Int(3),
                   .pruned_micros = row.Int(5),
                   .first = row.Int(row.IsNull(1) ? 2 : 1),
                   .last = row.Int(2) - 1,
                   .has_opening_balance = row.Bool(4)};
}

}  // namespace lairkeep::inventory
