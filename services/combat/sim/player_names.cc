#include "combat/sim/player_names.h"

#include "absl/hash/hash.h"
#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {

size_t PlayerNames::SlotOf(absl::string_view name) const {
  static_assert(kMaxPlayers < kSlots / 2, "A search ends at an empty slot.");
  for (size_t slot = absl::HashOf(name) % kSlots;; slot = (slot + 1) % kSlots) {
    const size_t start = slots_[slot];
    if (start == 0 || name == absl::string_view(&entries_[start], static_cast<uint8_t>(entries_[start - 1])))
      return slot;
  }
}

void PlayerNames::Add(absl::string_view name, ActorId player) {
  static_assert(kMaxIdBytes <= UINT8_MAX && kMaxPlayers * (2 + kMaxIdBytes) <= UINT16_MAX);
  uint16_t& start = slots_[SlotOf(name)];
  if (start != 0) return;
  entries_ += static_cast<char>(player);
  entries_ += static_cast<char>(name.size());
  start = static_cast<uint16_t>(entries_.size());
  entries_.append(name.data(), name.size());
}

ActorId PlayerNames::Find(absl::string_view name) const {
  const size_t start = slots_[SlotOf(name)];
  return start == 0 ? kNobody : static_cast<uint8_t>(entries_[start - 2]);
}

}  // namespace lairkeep::combat::sim
