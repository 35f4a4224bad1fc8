// A prize is sure of a place if the empty slots that must take it are at least as many as it and its rivals
// for those slots can fill in any one outcome. Rewards try the inventories in order, so a prize that is sure
// of a place among the first ones is no rival in the later ones.
#include "inventory/economy/worst_case.h"

#include <algorithm>
#include <map>

#include "common/base/status.h"
#include "inventory/economy/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

// A binding and an expiry, at their longest, and an instance id.
constexpr int64_t kMostMarkBytes = 256;

// Empty slots that accept the same items: one that has tags of its own, or all an inventory's others.
struct Bay {
  size_t inventory;
  int slot;
  int64_t count;
};

// What is known of one prize.
struct Prospect {
  // For each bay: whether the prize might take its slots, and whether nothing but rivals can keep it out.
  std::vector<bool> may_use, sure_of;
  int64_t slots = 0;
  int64_t spare_slots = 0;  // A max_held can leave a stack part full.
  bool placed = false;
};

class Outlook {
 public:
  Outlook(const Prizes& prizes, const Purse& purse) : prizes_(prizes), drafts_(purse.drafts()) {
    for (size_t index = 0; index < drafts_.size(); ++index) AddBays(index);
    for (const Prize& prize : prizes.all()) prospects_.push_back(Assess(prize));
    for (size_t last = 0; last < drafts_.size(); ++last) PlaceWithin(last);
  }

  bool IsPlaced(size_t prize) const { return prospects_[prize].placed; }

 private:
  void AddBays(size_t index) {
    const v1::Inventory& inventory = drafts_[index]->inventory();
    Bay rest{index, 0, inventory.slot_count() - inventory.stacks_size()};
    for (const v1::SlotTags& tags : inventory.slot_tags()) {
      if (StackAt(inventory, tags.slot()) != nullptr) continue;
      bays_.push_back({index, tags.slot(), 1});
      --rest.count;
    }
    if (rest.count > 0) bays_.push_back(rest);
  }

  static int64_t RoomInStacks(const v1::Inventory& inventory, const Prize& prize) {
    const ItemIdentity granted(prize.item->item_id(), prize.drop->attributes, "", "", prize.expires_at);
    const ItemIdentity arriving = InSlotsOf(inventory, *prize.item, granted, Hands::kNew);
    int64_t room = 0;
    for (const v1::Stack& stack : inventory.stacks()) {
      if (prize.merges && Stackable(stack, arriving))
        room += std::max<int64_t>(prize.item->max_stack() - stack.quantity(), 0);
    }
    return room;
  }

  Prospect Assess(const Prize& prize) const {
    Prospect prospect{std::vector<bool>(bays_.size()), std::vector<bool>(bays_.size())};
    int64_t left = prize.quantity;
    bool may_have_opened = false;
    for (size_t index = 0; index < drafts_.size(); ++index) {
      const v1::Inventory& inventory = drafts_[index]->inventory();
      const int64_t allowed = Admit(inventory, *prize.item, prize.of_its_item).allowed;
      if (allowed == 0) continue;
      const bool takes_all = allowed == prize.of_its_item;
      if (takes_all && !may_have_opened) left -= std::min(left, RoomInStacks(inventory, prize));
      if (!takes_all) prospect.spare_slots = 1;
      for (size_t bay = 0; bay < bays_.size() && left > 0; ++bay) {
        if (bays_[bay].inventory != index || !SlotAccepts(inventory, bays_[bay].slot, *prize.item)) continue;
        may_have_opened = prospect.may_use[bay] = true;
        prospect.sure_of[bay] = takes_all;
      }
    }
    prospect.placed = left == 0;
    if (left > 0)
      prospect.slots = prospect.spare_slots + (prize.merges ? StacksFor(left, *prize.item) : prize.stacks);
    return prospect;
  }

  // Whether these bays hold all that might come to any of them.
  bool Suffice(const std::vector<bool>& bays) const {
    std::vector<bool> rivals(prospects_.size());
    int64_t free = 0, most_bytes = 0;
    for (size_t bay = 0; bay < bays.size(); ++bay) {
      if (!bays[bay]) continue;
      free += bays_[bay].count;
      for (size_t i = 0; i < rivals.size(); ++i) rivals[i] = rivals[i] || prospects_[i].may_use[bay];
    }
    if (free == 0) return false;
    const auto most_slots = [&](bool rivals_only) {
      return prizes_.MostPlaces([&](size_t i) { return rivals[i] || !rivals_only ? prospects_[i].slots : 0; },
                                [&](size_t i, const Drop& drop) {
                                  return StacksFor(drop.max, *prizes_.all()[i].item) +
                                         prospects_[i].spare_slots;
                                });
    };
    if (most_slots(true) > free) return false;
    for (const Prize& prize : prizes_.all())
      most_bytes = std::max(most_bytes, prize.drop->most_attribute_bytes + kMostMarkBytes);
    const int64_t bytes = std::min<int64_t>(most_slots(false), kMaxSlots) * most_bytes;
    for (size_t bay = 0; bay < bays.size(); ++bay) {
      if (bays[bay] && !drafts_[bays_[bay].inventory]->slot_budget().Fits(bytes)) return false;
    }
    return true;
  }

  void PlaceWithin(size_t last) {
    const auto within = [&](std::vector<bool> bays) {
      for (size_t bay = 0; bay < bays.size(); ++bay) bays[bay] = bays[bay] && bays_[bay].inventory <= last;
      return bays;
    };
    std::map<std::vector<bool>, bool> verdicts;
    for (Prospect& prospect : prospects_) {
      if (prospect.placed) continue;
      const auto [verdict, is_new] = verdicts.try_emplace(within(prospect.sure_of));
      if (is_new) verdict->second = Suffice(verdict->first);
      prospect.placed = verdict->second;
      if (prospect.placed) prospect.may_use = within(prospect.may_use);
    }
  }

  const Prizes& prizes_;
  const std::vector<Draft*>& drafts_;
  std::vector<Bay> bays_;
  std::vector<Prospect> prospects_;
};

// The first of the prizes that might be mailed to this draft, if its mailbox might not hold them; or null.
const Prize* FirstTooMany(const Prizes& prizes, const Outlook& outlook, const Purse& purse,
                          const Draft& draft) {
  std::vector<bool> comes(prizes.all().size());
  const Prize* first = nullptr;
  int64_t most_bytes = 0;
  for (size_t i = 0; i < comes.size(); ++i) {
    const Prize& prize = prizes.all()[i];
    comes[i] = !outlook.IsPlaced(i) && &purse.MailboxFor(*prize.item) == &draft;
    if (!comes[i]) continue;
    if (first == nullptr) first = &prize;
    most_bytes = std::max(most_bytes, prize.drop->most_attribute_bytes + kMostMarkBytes);
    for (const v1::ItemAmount& entry : draft.inventory().mailbox()) {
      if (entry.item_id() == prize.item->item_id() && entry.quantity() + prize.of_its_item > kMaxQuantity)
        return &prize;
    }
  }
  if (first == nullptr) return nullptr;
  const int64_t entries = prizes.MostEntries([&comes](size_t i) -> bool { return comes[i]; });
  const bool fits = draft.inventory().mailbox_size() + entries <= kMaxMailboxEntries &&
                    draft.mail_budget().Fits(entries * most_bytes);
  return fits ? nullptr : first;
}

}  // namespace

absl::Status CheckEveryOutcomeFits(const std::string& exchange_id, const Prizes& prizes, const Purse& purse,
                                   bool may_mail) {
  const Outlook outlook(prizes, purse);
  for (size_t i = 0; i < prizes.all().size() && !may_mail; ++i) {
    if (outlook.IsPlaced(i)) continue;
    const v1::Item& item = *prizes.all()[i].item;
    LK_RETURN_IF_ERROR(
        Admit(purse.MailboxFor(item).inventory(), item, prizes.all()[i].of_its_item).objection);
    return MightNotFit(exchange_id, item.item_id(), "the slots");
  }
  for (const Draft* draft : purse.drafts()) {
    if (const Prize* prize = FirstTooMany(prizes, outlook, purse, *draft))
      return MightNotFit(exchange_id, prize->item->item_id(), "the slots and the mailbox");
  }
  return absl::OkStatus();
}

}  // namespace lairkeep::inventory
