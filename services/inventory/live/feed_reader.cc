#include "inventory/live/feed_reader.h"

#include <algorithm>

#include "absl/strings/escaping.h"
#include "common/base/errors.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "inventory/store/feed.pb.h"
#include "inventory/store/terms.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {
namespace {

// Further back than so many changes of owner, a change is shown with none.
constexpr int kMaxFormerOwners = 1'000;

constexpr Statement kBlocksAt{R"sql(
  SELECT DISTINCT ON (b.position) b.position, b.earliest_micros, b.entries FROM unnest($2::bigint[]) t(position),
       LATERAL (SELECT position, earliest_micros, entries FROM inventory.feed_blocks
                WHERE realm = $1::text AND position <= t.position ORDER BY position DESC LIMIT 1) b
  ORDER BY b.position)sql"};
// A change that starts beyond the bytes comes back NULL.
constexpr Statement kChangesAt{R"sql(
  SELECT t.n, i.id, i.owner_id, i.reowned_version, h.at_micros,
         CASE WHEN sum(octet_length(h.change)) OVER (ORDER BY t.n) - octet_length(h.change) < $5::bigint THEN h.change END
  FROM unnest($2::bigint[], $3::bytea[], $4::bigint[]) t(n, locator, version),
       LATERAL (SELECT id, owner_id, reowned_version FROM inventory.inventories
                WHERE )sql" LK_LOCATOR(
    "id") R"sql( = t.locator AND realm = $1::text AND created_micros > 0 AND NOT closed OFFSET 0) i,
       LATERAL (SELECT at_micros, change FROM inventory.history
                WHERE realm = $1::text AND inventory_id = i.id AND version = t.version LIMIT 1) h
  ORDER BY t.n)sql"};
// A refusal is found by its time. The realm is compared in a form that no index serves, or the planner might
// read all of one that it believes to be tiny. Citus needs the plain form to choose the shard.
#define LK_REFUSALS_AT(in_realm) \
  "SELECT t.n, o.result, o.stored_micros, i.owner_id, i.closed" \
  " FROM unnest($2::bigint[], $3::bytea[], $4::bigint[]) t(n, locator, version)," \
  " LATERAL (SELECT result, stored_micros, unchanged FROM inventory.outcomes WHERE stored_micros = -t.version AND " in_realm \
  " AND unchanged IS NOT NULL AND " LK_LOCATOR("key") " = t.locator OFFSET 0) o, unnest(o.unchanged) WITH ORDINALITY named(id, k)" \
  " LEFT JOIN LATERAL (SELECT owner_id, closed FROM inventory.inventories WHERE realm = $1::text AND id = named.id LIMIT 1) i" \
  " ON true ORDER BY t.n, named.k"
constexpr Statement kRefusalsAt{LK_REFUSALS_AT("realm || '' = $1::text")};
constexpr Statement kRefusalsOnCitus{LK_REFUSALS_AT("realm = $1::text")};
constexpr Statement kChangeFrom{
    "SELECT change FROM inventory.history WHERE realm = $1::text AND inventory_id = $2::text AND version >= "
    "$3::bigint"
    " ORDER BY version LIMIT 1"};

struct Lookups {
  template <typename Pointers>
  Lookups(const std::vector<FeedEntry>& entries, const Pointers& pointers, bool refusals) {
    for (size_t i = 0; i < entries.size(); ++i) {
      if (pointers[i].version == 0 || entries[i].is_refusal != refusals) continue;
      indexes.Add(static_cast<int64_t>(i));
      locators.Add(pointers[i].locator);
      versions.Add(pointers[i].version);
    }
  }
  Array indexes = Array::OfBigint(), locators = Array::OfBytes(), versions = Array::OfBigint();
};

}  // namespace

absl::StatusOr<std::vector<FeedEntry>> FeedReader::Read(absl::Span<const int64_t> positions) {
  std::vector<FeedEntry> entries;
  for (const int64_t position : positions) entries.push_back({position});
  std::vector<Pointer> pointers(entries.size());
  LK_RETURN_IF_ERROR(ReadBlocks(entries, pointers));
  LK_RETURN_IF_ERROR(ReadChanges(entries, pointers));
  if (with_refusals_) LK_RETURN_IF_ERROR(ReadRefusals(entries, pointers));
  for (size_t i = 0; i < entries.size(); ++i) {
    if (std::optional<v1::RealmChange>& found = entries[i].found) {
      found->set_position(entries[i].position);
      found->set_request_position(pointers[i].request_position);
    }
  }
  return entries;
}

absl::Status FeedReader::ReadBlocks(std::vector<FeedEntry>& entries, std::vector<Pointer>& pointers) {
  std::multimap<int64_t, size_t> wanted;
  Array positions = Array::OfBigint();
  for (size_t i = 0; i < entries.size(); ++i) {
    wanted.emplace(entries[i].position, i);
    positions.Add(entries[i].position);
  }
  LK_ASSIGN_OR_RETURN(const Rows rows, connection_.Run(kBlocksAt, {realm_, positions}));
  for (const Row row : rows) {
    feed::Block block;
    LK_RETURN_IF_ERROR(Decode(row, 2, "block of the feed", row.View(0), block));
    const int size = block.versions_size();
    if (block.continues_size() != size || block.locators().size() != size * kLocatorBytes)
      return DatabaseFault("a block of the feed is damaged");
    const auto locator = [&block](int index) {
      return block.locators().substr(index * kLocatorBytes, kLocatorBytes);
    };
    const int64_t start = row.Int(0);
    for (auto next = wanted.lower_bound(start); next != wanted.end() && next->first < start + size; ++next) {
      const int index = static_cast<int>(next->first - start);
      int first = index, end = index + 1;
      while (first > 0 && block.continues(first)) --first;
      while (end < size && block.continues(end)) ++end;
      pointers[next->second] = {locator(index), block.versions(index), start + first};
      FeedEntry& entry = entries[next->second];
      entry.is_refusal = block.versions(index) < 0;
      entry.earliest_micros = row.Int(1);
      entry.request_size = end - first;
      // Not by position, which a restore can give out again. With the realm, since once keys follow an owner
      // who moves.
      entry.revert_key = absl::StrCat("\nrevert\n", realm_, "\n", absl::BytesToHexString(locator(first)), " ",
                                      block.versions(first));
    }
  }
  return absl::OkStatus();
}

absl::Status FeedReader::ReadChanges(std::vector<FeedEntry>& entries, const std::vector<Pointer>& pointers) {
  const Lookups wanted(entries, pointers, /*refusals=*/false);
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection_.Run(kChangesAt, {realm_, wanted.indexes, wanted.locators, wanted.versions,
                                                   int64_t{kMaxPageBytes}}));
  for (const Row row : rows) {
    if (row.IsNull(5)) {
      entries.resize(row.Int(0));
      break;
    }
    FeedEntry& entry = entries[row.Int(0)];
    entry.at_micros = row.Int(4);
    v1::RealmChange& found = entry.found.emplace();
    found.set_inventory_id(row.Text(1));
    found.set_owner_id(row.Text(2));
    // One damaged row must not stop a follower for good. It is told of a gap, and the audit names the row.
    if (!DecodeChange(row, 4, row.View(1), *found.mutable_change()).ok()) {
      entry.found.reset();
      entry.earliest_micros = 0;
      continue;
    }
    LK_RETURN_IF_ERROR(FindOwnerThen(row.Int(3), found));
  }
  return absl::OkStatus();
}

// Each change of owner says who had it before, and from which version.
absl::Status FeedReader::FindOwnerThen(int64_t reowned_version, v1::RealmChange& change) {
  for (int steps = 0; reowned_version > change.change().version(); ++steps) {
    const auto [known, is_new] = former_owners_.try_emplace({change.inventory_id(), reowned_version});
    if (is_new && steps < kMaxFormerOwners) {
      LK_ASSIGN_OR_RETURN(const Rows rows,
                          connection_.Run(kChangeFrom, {realm_, change.inventory_id(), reowned_version}));
      v1::Change handover;
      if (!rows.empty() && !handover.ParseFromString(rows[0].Bytes(0))) handover.Clear();
      const v1::Inventory& before = handover.settings_before();
      known->second = {before.owner_id(), std::min(before.history_from_version(), reowned_version - 1)};
    }
    change.set_owner_id(known->second.owner_id);
    reowned_version = known->second.from_version;
  }
  return absl::OkStatus();
}

absl::Status FeedReader::ReadRefusals(std::vector<FeedEntry>& entries, const std::vector<Pointer>& pointers) {
  const Lookups wanted(entries, pointers, /*refusals=*/true);
  if (wanted.indexes.size() == 0) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const Rows rows,
                      connection_.Run(connection_.citus() ? kRefusalsOnCitus : kRefusalsAt,
                                      {realm_, wanted.indexes, wanted.locators, wanted.versions}));
  for (const Row row : rows) {
    FeedEntry& entry = entries[row.Int(0)];
    entry.owner_ids.push_back(row.Bool(4) ? "" : row.Text(3));
    if (entry.found) continue;
    v1::TransactionResult result;
    if (!result.ParseFromString(row.Bytes(1))) continue;
    entry.at_micros = row.Int(2);
    v1::RealmChange& found = entry.found.emplace();
    found.set_owner_id(entry.owner_ids[0]);
    v1::Refusal& refusal = *found.mutable_refusal() = result.refusal();
    if (!refusal.inventory_ids().empty()) found.set_inventory_id(refusal.inventory_ids(0));
    refusal.set_time(FormatMicros(entry.at_micros));
    refusal.set_error(result.error());
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
