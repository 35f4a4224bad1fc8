// The items, bags and boss that a run plays with.
#pragma once

#include <string>

#include "tests/faults/clients/caller.h"

namespace lairkeep::faults {

// Few, so that trades, potions and loot meet in the same rows.
inline constexpr int kPlayers = 8;
inline constexpr char kBossId[] = "imp";
inline constexpr int kBossHealth = 100;
inline constexpr float kPotionHeal = 10;

// Also the id of that player's bag.
inline std::string PlayerId(int index) { return absl::StrCat("player-", index); }

// For what the checks of the players' bags must not see. It begins a request in Protobuf's text form.
inline constexpr char kAside[] = "realm: 'aside' ";

void CreateWorld(Caller& caller);

// In the slots and the mailbox together.
Amounts HeldIn(const bags::Inventory& bag);
bags::Inventory ReadBag(Caller& caller, const std::string& bag);

}  // namespace lairkeep::faults
