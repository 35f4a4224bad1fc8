#include "inventory/live/restock.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include "common/base/text.h"
#include "inventory/rules/placing.h"

namespace lairkeep::inventory {

Amounts TakeLike(Draft& draft, const v1::ItemAmount& wanted, int64_t most, Likeness likeness,
                 const PastEffect* effect) {
  struct Lot {
    bool is_bound_otherwise;
    int64_t quantity;
    v1::ItemAmount kind;
    int slot;
    int rank;
  };
  std::vector<Lot> lots;
  const auto consider = [&](const auto& held, int slot) {
    if (held.item_id() != wanted.item_id() || held.instance_id() != wanted.instance_id()) return;
    const bool is_alike =
        held.expires_at() == wanted.expires_at() && Alike(held.attributes(), wanted.attributes());
    const bool is_bound_otherwise = held.bound_to() != wanted.bound_to();
    if ((!is_alike && likeness.same_attributes) || (is_bound_otherwise && likeness.same_binding)) return;
    // What the slot has gained since just before the request goes first.
    int64_t gained = 0;
    if (effect != nullptr && effect->slots_before.contains(slot)) {
      const v1::ItemAmount& before = effect->slots_before.at(slot);
      gained = std::max<int64_t>(held.quantity() - (Stackable(before, held) ? before.quantity() : 0), 0);
    }

    lots.push_back({is_bound_otherwise, gained, Amount(held, 0), slot, 0});
    lots.push_back({is_bound_otherwise, held.quantity() - gained, Amount(held, 0), slot, slot == 0 ? 1 : 2});
  };
  if (most == 0) return {};
  for (const v1::Stack& stack : draft.inventory().stacks()) consider(stack, stack.slot());
  for (const v1::ItemAmount& entry : draft.inventory().mailbox()) consider(entry, 0);
  std::ranges::sort(lots, {},
                    [](const Lot& lot) { return std::tuple(lot.is_bound_otherwise, lot.rank, -lot.slot); });

  Amounts taken;
  for (const Lot& lot : lots) {
    const int64_t quantity = std::min(most, lot.quantity);
    if (quantity == 0) continue;
    lot.slot == 0
        ? draft.AddMail(lot.kind, -quantity)
        : draft.PutSlot(lot.slot, lot.kind, AmountAt(draft.inventory(), lot.slot).quantity() - quantity);
    AddAmount(taken, lot.kind, quantity);
    most -= quantity;
  }
  return taken;
}

absl::Status Restock(Draft& draft, const PastEffect& effect, const std::string& key,
                     const v1::ItemAmount& amount) {
  const v1::Item* item = draft.rulebook().catalog.Find(amount.item_id());
  if (item == nullptr)
    return absl::FailedPreconditionError("the catalogue lacks " + Quoted(amount.item_id()));
  const auto lost = effect.mail_lost.find(key);
  const int64_t mailed = lost == effect.mail_lost.end() ? 0 : std::min(lost->second, amount.quantity());
  int64_t left = amount.quantity() - mailed;
  for (const auto& [slot, before] : effect.slots_before) {
    if (slot > draft.inventory().slot_count() ||
        ItemIdentity(before).With(WithoutEmptyValues(before.attributes())).Key() != key)
      continue;
    const v1::ItemAmount there = AmountAt(draft.inventory(), slot);
    const int64_t room = there.quantity() == 0 || Stackable(there, amount)
                             ? std::min(left, before.quantity() - there.quantity())
                             : 0;
    if (room <= 0) continue;
    draft.PutSlot(slot, amount, there.quantity() + room);
    left -= room;
  }
  // Equipment would have bound it.
  if (!draft.inventory().equipment()) left -= Fill(draft, {*item, amount, left});
  return Mail(draft, {*item, amount, mailed + left});
}

}  // namespace lairkeep::inventory
