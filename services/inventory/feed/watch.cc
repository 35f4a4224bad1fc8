#include "inventory/feed/watch.h"

#include "common/base/clock.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

// For each watch that has an inventory: one row for each of its next changes, up to about 32 KiB, or one row
// with none. The first also has the state, unless its change is plainly the one after the cursor and no
// rights need checking. One statement sees one moment, so pruning cannot slip between the two. A watch that
// is up to date costs one index lookup.
constexpr Statement kCatchUp{R"sql(
  SELECT t.n, i.version, i.created_micros, i.deleted, h.version, h.at_micros, h.change,
         CASE WHEN coalesce(h.place, 1) = 1 AND (t.checks > 1 OR (i.version <> t.after AND (t.checks > 0 OR h.version - 1 IS DISTINCT FROM t.after)))
              THEN i.state END,
         i.changed_micros, i.erased_version
  FROM unnest($2::text[], $3::bigint[], $4::bigint[]) WITH ORDINALITY t(id, after, checks, n)
  JOIN LATERAL (SELECT version, created_micros, changed_micros, deleted, state, erased_version
                FROM inventory.inventories WHERE realm = $1::text AND id = t.id AND NOT closed LIMIT 1) i ON true
  LEFT JOIN LATERAL (
    SELECT version, at_micros, change, place FROM (
      SELECT version, at_micros, change, row_number() OVER w AS place, first_value(version) OVER w AS first_version,
             sum(octet_length(change)) OVER w - octet_length(change) AS bytes_before
      FROM (SELECT version, at_micros, change FROM inventory.history
            WHERE t.after > 0 AND i.version > t.after AND realm = $1::text AND inventory_id = t.id AND version > t.after
            ORDER BY version LIMIT 128) later
      WINDOW w AS (ORDER BY version ROWS UNBOUNDED PRECEDING)) next
    WHERE version - place + 1 = first_version AND bytes_before < 32768) h ON true
  ORDER BY t.n, h.version)sql"};
enum Column {
  kPlace,
  kVersion,
  kCreated,
  kDeleted,
  kChangeVersion,
  kChangeTime,
  kChange,
  kState,

  kChanged,
  kErasedVersion
};

// It too brings at most 32 KiB for a watch.
constexpr int64_t kChangesPerFollow = 8;
constexpr Statement kFollow{R"sql(
  SELECT t.n, h.* FROM unnest($2::text[], $3::bigint[]) WITH ORDINALITY t(id, after, n),
  LATERAL (SELECT version, previous_micros, at_micros, CASE WHEN octet_length(change) <= 4096 THEN change END
           FROM inventory.history WHERE realm = $1::text AND inventory_id = t.id AND version > t.after
           ORDER BY version LIMIT 8) h)sql"};

absl::StatusOr<Rows> RunFor(Connection& connection, const Statement& statement,
                            absl::Span<Watch* const> watches) {
  Array ids = Array::OfText(), cursors = Array::OfBigint(), checks = Array::OfBigint();
  for (const Watch* watch : watches) {
    ids.Add(watch->inventory_id);
    cursors.Add(watch->version);
    // A player's rights are checked at first, and then whenever the inventory has changed.
    checks.Add(int64_t{!watch->player ? 0 : watch->started() ? 1 : 2});
  }
  if (&statement == &kFollow) return connection.Run(statement, {watches[0]->realm, ids, cursors});
  return connection.Run(statement, {watches[0]->realm, ids, cursors, checks});
}

void SendAt(Watch& watch, v1::WatchKind kind, int64_t version, v1::WatchInventoryResponse message) {
  message.set_kind(kind);
  message.set_version(version);
  watch.version = version;
  watch.last_sent = SteadyNow();
  watch.sink->Send(std::move(message));
}

// The chain of times tells the inventory from a later one that took its id, so its row need not be read.
bool SendIfNext(Watch& watch, const Row& row) {
  v1::WatchInventoryResponse message;
  if (row.Int(1) != watch.version + 1 || row.Int(2) != watch.changed_micros || row.IsNull(4) ||
      !DecodeChange(row, 3, watch.inventory_id, *message.mutable_change()).ok() ||
      message.change().deleted() || (watch.player && message.change().has_settings_after())) {
    return false;
  }
  watch.changed_micros = row.Int(3);
  SendAt(watch, v1::WATCH_KIND_CHANGE, row.Int(1), std::move(message));
  return true;
}

absl::Status Missing(const Watch& watch) {
  return watch.started() ? InventoryDeleted(watch.inventory_id) : InventoryNotFound(watch.inventory_id);
}

absl::Status SendRow(Watch& watch, const Row& row, absl::Duration heartbeat) {
  v1::Inventory state;
  if (!row.IsNull(kState)) LK_RETURN_IF_ERROR(Decode(row, kState, "inventory", watch.inventory_id, state));
  if (!row.IsNull(kState) && !May(OrNull(watch.player), state, v1::RIGHT_VIEW))
    return state.deleted() ? Missing(watch) : InventoryNotFound(watch.inventory_id);
  if (watch.created_micros == 0) watch.created_micros = row.Int(kCreated);
  if (watch.created_micros != row.Int(kCreated)) return InventoryDeleted(watch.inventory_id);
  if (watch.version != 0 && watch.version <= row.Int(kErasedVersion))
    return InventoryDeleted(watch.inventory_id);
  v1::WatchInventoryResponse message;
  if (!row.IsNull(kChangeVersion)) {
    // A snapshot for an earlier row has included it.
    if (row.Int(kChangeVersion) <= watch.version) return absl::OkStatus();
    LK_RETURN_IF_ERROR(DecodeChange(row, kChangeTime, watch.inventory_id, *message.mutable_change()));
    if (VersionBefore(message.change()) != watch.version ||
        (watch.player && !IsShownToPlayers(message.change(), state)))
      message.clear_change();
  }
  if (message.has_change()) {
    SendAt(watch, v1::WATCH_KIND_CHANGE, row.Int(kChangeVersion), std::move(message));
  } else if (row.Bool(kDeleted)) {
    return InventoryDeleted(watch.inventory_id);
  } else if (!row.IsNull(kState) && state.version() != watch.version) {
    *message.mutable_inventory() = std::move(state);
    SendAt(watch, v1::WATCH_KIND_SNAPSHOT, row.Int(kVersion), std::move(message));
  } else if (!row.IsNull(kChangeVersion)) {
    // The cursor is the last of some skipped versions, so the state was left out. The next round brings it.
    watch.version = 0;
  } else if (SteadyNow() - watch.last_sent >= heartbeat) {
    SendAt(watch, v1::WATCH_KIND_HEARTBEAT, watch.version, std::move(message));
  }
  watch.wants_more = watch.version < row.Int(kVersion);
  watch.changed_micros = watch.wants_more ? 0 : row.Int(kChanged);
  return row.Bool(kDeleted) && !watch.wants_more ? InventoryDeleted(watch.inventory_id) : absl::OkStatus();
}

}  // namespace

void Watch::Close(const absl::Status& reason) {
  closed = true;
  wants_more = false;
  v1::WatchInventoryResponse last;
  last.set_kind(v1::WATCH_KIND_CLOSING);
  last.set_version(version);
  sink->Close(std::move(last), reason);
}

absl::Status CatchUp(Connection& connection, absl::Span<Watch* const> watches, absl::Duration heartbeat) {
  LK_ASSIGN_OR_RETURN(const Rows rows, RunFor(connection, kCatchUp, watches));
  int next = 0;
  for (size_t i = 0; i < watches.size(); ++i) {
    Watch& watch = *watches[i];
    const int first = next;
    for (; next < rows.size() && rows[next].Int(kPlace) == static_cast<int64_t>(i) + 1; ++next) {
      if (watch.closed) continue;
      if (const absl::Status status = SendRow(watch, rows[next], heartbeat); !status.ok())
        watch.Close(status);
    }
    if (next == first) watch.Close(Missing(watch));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Watch*>> Follow(Connection& connection, absl::Span<Watch* const> watches) {
  LK_ASSIGN_OR_RETURN(const Rows rows, RunFor(connection, kFollow, watches));
  // Rows in another order than they were asked for would only leave more to CatchUp.
  std::vector<int64_t> found(watches.size()), sent(watches.size());
  for (const Row row : rows) {
    const int64_t i = row.Int(0) - 1;
    ++found.at(i);
    if (SendIfNext(*watches[i], row)) ++sent[i];
  }
  std::vector<Watch*> rest;
  for (size_t i = 0; i < watches.size(); ++i) {
    watches[i]->followed = sent[i] > 0 && sent[i] == found[i] && found[i] < kChangesPerFollow;
    if (!watches[i]->followed) rest.push_back(watches[i]);
  }
  return rest;
}

}  // namespace lairkeep::inventory
