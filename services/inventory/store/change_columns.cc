#include "inventory/store/change_columns.h"
#include <algorithm>
#include <tuple>

namespace lairkeep::inventory {

void ChangeColumns::AddState(const Batch& batch, absl::string_view id, InventoryRow& row) {
  if (row.changed()) row.inventory.SerializeToString(&row.state);
  states_.realms.Add(batch.realm);
  states_.ids.Add(id);
  states_.versions.Add(row.inventory.version());
  states_.times.Add(row.changed_micros);
  states_.checksums.Add(Checksum(row.state));
  states_.deleted.Add(int64_t{row.inventory.deleted()});
  states_.states.Add(row.state);
}

void ChangeColumns::AddRecords(Batch& batch) {
  // Each goes in the order of its key, so that neighbours share the pages of the index.
  std::ranges::stable_sort(batch.history, {}, &HistoryRow::inventory_id);
  for (const HistoryRow& row : batch.history) {
    history_.realms.Add(batch.realm);
    history_.ids.Add(row.inventory_id);
    history_.versions.Add(row.version);
    history_.times.Add(row.at_micros);
    history_.previous_times.Add(row.previous_micros);
    history_.changes.Add(row.change);
  }
  std::ranges::sort(batch.new_outcome_keys);
  for (const absl::string_view key : batch.new_outcome_keys) {
    const OutcomeRow& row = batch.outcomes.at(key);
    outcomes_.realms.Add(batch.realm);
    outcomes_.keys.Add(key);
    outcomes_.fingerprints.Add(row.fingerprint);
    outcomes_.results.Add(row.result);
    row.unchanged.empty() ? outcomes_.unchanged.AddNull() : outcomes_.unchanged.Add(row.unchanged);
  }
  outbox_.Add(batch.realm, batch.outbox);
}

std::vector<postgres::Parameter> ChangeColumns::Parameters() const {
  const auto& [s, h, o, c] = std::tie(states_, history_, outcomes_, outbox_);
  // clang-format off
  return {s.realms, s.ids, s.versions, s.times, s.checksums, s.deleted, s.states,
          h.realms, h.ids, h.versions, h.times, h.previous_times, h.changes,
          o.realms, o.keys, o.fingerprints, o.results, o.unchanged, now_micros_,
          c.realms, c.times, c.nonces, c.records};
  // clang-format on
}

}  // namespace lairkeep::inventory
