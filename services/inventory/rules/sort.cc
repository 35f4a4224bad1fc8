// Tidying an inventory.
#include <algorithm>
#include <functional>
#include <map>

#include "common/base/status.h"
#include "inventory/rules/operations.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

// All that could merge.
struct Pile {
  v1::ItemAmount identity;
  std::vector<int64_t> stacks;
};

// As few as there can be, largest first. A stack that is above a lowered max_stack stays whole.
std::vector<int64_t> Restacked(const std::vector<int64_t>& stacks, int64_t max_stack) {
  std::vector<int64_t> result;
  int64_t loose = 0;
  for (const int64_t quantity : stacks)
    quantity > max_stack ? result.push_back(quantity) : static_cast<void>(loose += quantity);
  std::ranges::sort(result, std::greater<>());
  for (; loose > 0; loose -= result.back()) result.push_back(std::min(loose, max_stack));
  return result;
}

}  // namespace

absl::Status RunSort(const OperationContext& context) {
  Draft& draft = context.draft;
  std::map<std::pair<std::string, std::string>, Pile> piles;
  std::vector<int> slots;
  for (int slot = 1; slot <= draft.inventory().slot_count(); ++slot) {
    if (TagsOfSlot(draft.inventory(), slot) != nullptr) continue;
    slots.push_back(slot);
    v1::ItemAmount held = AmountAt(draft.inventory(), slot);
    if (held.quantity() == 0) continue;
    draft.PutSlot(slot, held, 0);
    *held.mutable_attributes() = WithoutEmptyValues(held.attributes());
    Pile& pile = piles[{ItemKey(held.item_id()), ItemIdentity(held).Key()}];
    pile.stacks.push_back(held.quantity());
    pile.identity = std::move(held);
  }
  size_t next = 0;
  for (const auto& [key, pile] : piles) {
    LK_ASSIGN_OR_RETURN(const v1::Item* item, context.ItemOf(pile.identity));
    for (const int64_t quantity : Restacked(pile.stacks, item->max_stack()))
      draft.PutSlot(slots[next++], pile.identity, quantity);
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
