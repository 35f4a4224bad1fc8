#include "inventory/rules/conservation.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/numeric/int128.h"
#include "absl/strings/str_format.h"
#include "common/base/text.h"
#include "inventory/rules/changes.h"

namespace lairkeep::inventory {
namespace {

// Sums by item. It refers to the ids that it is given.
class Balances {
 public:
  void Add(absl::string_view item_id, absl::int128 quantity) {
    if (quantity != 0) entries_.emplace_back(item_id, quantity);
  }

  // "makes 3 sword appear", for the first item that does not come to zero.
  std::optional<std::string> FirstImbalance() {
    std::sort(entries_.begin(), entries_.end());
    absl::int128 surplus = 0;
    for (size_t i = 0; i < entries_.size(); ++i) {
      const auto& [item_id, quantity] = entries_[i];
      surplus += quantity;
      if (surplus == 0 || (i + 1 < entries_.size() && entries_[i + 1].first == item_id)) continue;
      return absl::StrFormat("makes %d %s %s", surplus > 0 ? surplus : -surplus, Printable(item_id),
                             surplus > 0 ? "appear" : "vanish");
    }
    return std::nullopt;
  }

 private:
  // Wide, because a damaged change may hold any numbers.
  absl::InlinedVector<std::pair<absl::string_view, absl::int128>, 8> entries_;
};

absl::int128 Gain(const v1::Flow& flow) {
  const bool inwards = flow.kind() == v1::FLOW_KIND_ADDED || flow.kind() == v1::FLOW_KIND_RECEIVED ||
                       flow.kind() == v1::FLOW_KIND_MOVED_IN;
  return inwards ? absl::int128(flow.quantity()) : -absl::int128(flow.quantity());
}

std::optional<std::string> FindDoubledInstance(absl::Span<const std::optional<v1::Change>> changes) {
  absl::flat_hash_map<absl::string_view, int64_t> counts;
  for (const std::optional<v1::Change>& change : changes) {
    if (!change) continue;
    ForEachEntry(*change, [&counts](const ItemIdentity& identity, int64_t quantity, bool after) {
      if (after && !identity.instance_id.empty()) counts[identity.instance_id] += quantity;
    });
  }
  for (const auto& [instance_id, count] : counts) {
    if (count > 1) return absl::StrCat("leaves the instance ", Quoted(instance_id), " in two places");
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> FindUnexplainedItems(const v1::Change& change) {
  Balances balances;
  for (const v1::SlotChange& slot : change.slots()) {
    balances.Add(slot.before().item_id(), -absl::int128(slot.before().quantity()));
    balances.Add(slot.after().item_id(), slot.after().quantity());
  }
  for (const v1::MailboxChange& entry : change.mailbox()) {
    balances.Add(entry.item_id(), absl::int128(entry.after()) - entry.before());
  }
  for (const v1::Flow& flow : change.flows()) balances.Add(flow.item_id(), -Gain(flow));
  return balances.FirstImbalance();
}

std::optional<std::string> FindUnconservedItems(absl::Span<const std::optional<v1::Change>> changes) {
  Balances transfers;
  for (const std::optional<v1::Change>& change : changes) {
    if (!change) continue;
    if (std::optional<std::string> fault = FindUnexplainedItems(*change)) return fault;
    for (const v1::Flow& flow : change->flows()) {
      if (flow.kind() == v1::FLOW_KIND_SENT || flow.kind() == v1::FLOW_KIND_RECEIVED)
        transfers.Add(flow.item_id(), Gain(flow));
    }
  }
  if (std::optional<std::string> fault = FindDoubledInstance(changes)) return fault;
  return transfers.FirstImbalance();
}

bool HasTransferWith(const v1::Change& change, const std::string& other_id) {
  return std::any_of(change.flows().begin(), change.flows().end(),
                     [&other_id](const v1::Flow& flow) { return flow.other_inventory_id() == other_id; });
}

std::optional<std::string> FindUnbalancedTransfer(const std::string& id, const v1::Change& change,
                                                  const std::string& other_id, const v1::Change& other) {
  Balances balances;
  const auto count = [&balances](const v1::Change& side, const std::string& counterpart) {
    for (const v1::Flow& flow : side.flows()) {
      if (flow.other_inventory_id() == counterpart) balances.Add(flow.item_id(), Gain(flow));
    }
  };
  count(change, other_id);
  count(other, id);
  return balances.FirstImbalance();
}

}  // namespace lairkeep::inventory
