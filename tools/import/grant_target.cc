#include "tools/import/grant_target.h"

#include <fnmatch.h>

#include <algorithm>

#include "inventory/rules/tags.h"

namespace lairkeep::inventory {

bool CanReceiveGrant(const v1::Inventory& inventory, const std::string& pattern) {
  return !inventory.equipment() && !inventory.escrow() &&
         fnmatch(pattern.c_str(), inventory.inventory_id().c_str(), 0) == 0;
}

int GrantFitness(const v1::Inventory& inventory, const v1::Item& item) {
  if (!Accepts(inventory, item)) return 0;
  const bool is_private = std::ranges::none_of(inventory.access(), [&](const v1::Member& member) {
    return member.owner_id() != inventory.owner_id() && std::ranges::any_of(member.rights(), [](int right) {
             return right == v1::RIGHT_WITHDRAW || right == v1::RIGHT_DESTROY;
           });
  });
  const bool is_made_for_it = !inventory.accepted_tags().empty();
  const bool has_room = inventory.stacks_size() < inventory.slot_count() ||
                        std::ranges::any_of(
                            inventory.stacks(),
                            [&](const v1::Stack& stack) {
                              return stack.item_id() == item.item_id() && stack.quantity() < item.max_stack();
                            });
  const bool holds_it = std::ranges::any_of(
      inventory.stacks(), [&](const v1::Stack& stack) { return stack.item_id() == item.item_id(); });
  int fitness = 1;
  // The most important comes first.
  for (const bool merit : {is_private, has_room, is_made_for_it, holds_it})
    fitness = 2 * fitness + (merit ? 1 : 0);
  return fitness;
}

}  // namespace lairkeep::inventory
