#include "inventory/store/outbox.h"

#include <algorithm>
#include <atomic>

#include "common/base/random_id.h"
#include "inventory/rules/catalog.h"
#include "inventory/rules/changes.h"
#include "inventory/store/terms.h"

namespace lairkeep::inventory {
namespace {

void AddTerm(TermKind kind, absl::string_view value, feed::Entry& entry) {
  if (!value.empty()) entry.add_terms(Term(kind, value));
}

void DropRepeatedTerms(feed::Entry& entry) {
  auto& terms = *entry.mutable_terms();
  std::sort(terms.begin(), terms.end());
  terms.Truncate(static_cast<int>(std::unique(terms.begin(), terms.end()) - terms.begin()));
}

// It is kept long after the history, so it names no player.
std::string SupplySourceOf(const v1::Change& change, v1::FlowKind kind) {
  if (kind == v1::FLOW_KIND_EXPIRED) return "expired";
  if (kind == v1::FLOW_KIND_MOVED_IN || kind == v1::FLOW_KIND_MOVED_OUT) return "move";
  if (!change.source().empty()) return change.source();
  if (!change.key_name().empty()) return "key:" + change.key_name();
  return change.caller().substr(0, change.caller().find(':'));
}

}  // namespace

feed::Entry& OutboxRow::NewEntry(absl::string_view name, int64_t at_micros) {
  at_micros_ = std::min(at_micros_, at_micros);
  feed::Entry& entry = *commit_.add_entries();
  entry.set_name(name.data(), name.size());
  entry.set_at_micros(at_micros);
  entry.mutable_terms()->Reserve(8);
  return entry;
}

void OutboxRow::AddEntry(const feed::Entry& entry) { NewEntry(entry.name(), entry.at_micros()) = entry; }

void OutboxRow::AddTally(const std::string& item_id, const std::string& source, int64_t made,
                         int64_t destroyed) {
  feed::Tally* tally = commit_.tallies().empty() ? nullptr : &*commit_.mutable_tallies()->rbegin();
  if (tally == nullptr || tally->item_id() != item_id || tally->source() != source ||
      tally->made() > INT64_MAX - made || tally->destroyed() > INT64_MAX - destroyed) {
    tally = commit_.add_tallies();
    tally->set_item_id(item_id);
    tally->set_source(source);
  }
  tally->set_made(tally->made() + made);
  tally->set_destroyed(tally->destroyed() + destroyed);
}

void OutboxRow::AddChange(const v1::Inventory& inventory, const v1::Change& change, int64_t at_micros,
                          bool continues) {
  feed::Entry& entry = NewEntry(inventory.inventory_id(), at_micros);
  entry.set_version(change.version());
  entry.set_continues(continues);
  AddTerm(TermKind::kOwner, inventory.owner_id(), entry);
  AddTerm(TermKind::kOwner, change.settings_before().owner_id(), entry);
  AddTerm(TermKind::kCaller, change.caller(), entry);
  AddTerm(TermKind::kKeyName, change.key_name(), entry);
  AddTerm(TermKind::kReason, change.reason(), entry);
  AddTerm(TermKind::kSource, change.source(), entry);
  ForEachEntry(change, [&entry](const ItemIdentity& identity, int64_t /*quantity*/, bool /*after*/) {
    AddTerm(TermKind::kItem, ItemKey(identity.item_id), entry);
    AddTerm(TermKind::kInstance, identity.instance_id, entry);
  });
  for (const v1::Flow& flow : change.flows()) {
    AddTerm(TermKind::kItem, ItemKey(flow.item_id()), entry);
    if (flow.kind() == v1::FLOW_KIND_SENT || flow.kind() == v1::FLOW_KIND_RECEIVED) continue;
    const bool inwards = flow.kind() == v1::FLOW_KIND_ADDED || flow.kind() == v1::FLOW_KIND_MOVED_IN;
    AddTally(flow.item_id(), SupplySourceOf(change, flow.kind()), inwards ? flow.quantity() : 0,
             inwards ? 0 : flow.quantity());
  }
  DropRepeatedTerms(entry);
}

void OutboxRow::AddRefusal(absl::string_view outcome_key, const v1::Refusal& refusal,
                           absl::Span<const std::string> owner_ids, int64_t at_micros) {
  feed::Entry& entry = NewEntry(outcome_key, at_micros);
  AddTerm(TermKind::kCaller, kServerCaller, entry);
  AddTerm(TermKind::kKeyName, refusal.key_name(), entry);
  AddTerm(TermKind::kReason, refusal.reason(), entry);
  for (const std::string& id : owner_ids) AddTerm(TermKind::kOwner, id, entry);
  for (const std::string& id : refusal.item_ids()) AddTerm(TermKind::kItem, ItemKey(id), entry);
  for (const std::string& id : refusal.instance_ids()) AddTerm(TermKind::kInstance, id, entry);
  DropRepeatedTerms(entry);
}

void OutboxRow::AddErasure(const v1::Inventory& inventory, int64_t at_micros) {
  at_micros_ = std::min(at_micros_, at_micros);
  for (const v1::Stack& stack : inventory.stacks()) AddTally(stack.item_id(), "erased", 0, stack.quantity());
  for (const v1::ItemAmount& entry : inventory.mailbox())
    AddTally(entry.item_id(), "erased", 0, entry.quantity());
}

int64_t OutboxRow::NewNonce() {
  static std::atomic<uint64_t> next = StableHash(RandomId());
  return static_cast<int64_t>(next++);
}

void OutboxColumns::Add(const std::string& realm, const OutboxRow& row) {
  const std::string record = row.Record();
  if (record.empty()) return;
  realms.Add(realm);
  times.Add(row.at_micros());
  nonces.Add(OutboxRow::NewNonce());
  records.Add(record);
}

absl::Status OutboxColumns::Store(Connection& connection) const {
  static const RealmStatement add(
      "inventory",
      "INSERT INTO inventory.outbox SELECT * FROM realm_rows($1, $2::bigint[], $3::bigint[], $4::bytea[]) t");
  return times.size() == 0 ? absl::OkStatus()
                           : connection.Run(add.For(realms), {realms, times, nonces, records}).status();
}

}  // namespace lairkeep::inventory
