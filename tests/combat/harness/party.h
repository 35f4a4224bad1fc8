// Fights played by bots.
#pragma once

#include <string>
#include <vector>

#include "tests/combat/harness/arena.h"
#include "tools/balance/bots/bot_party.h"

namespace lairkeep::combat::test {

// A bot for each player in the arena. They send their own inputs, so the fight needs player_inputs.
class Party {
 public:
  Party(Arena& arena, uint64_t seed, float skill, int potions_each, int latency_ticks = 0);

  // Stops early if the fight ends.
  void Play(int ticks, int ticks_a_turn = 3);

  // How many inputs the rules refused or corrected.
  int refusals() const { return refusals_; }

 private:
  Arena& arena_;
  BotParty bots_;
  int observed_ = 0;
  int refusals_ = 0;
};

// The ids of the bosses in content/bosses.
std::vector<std::string> ShippedBosses();

// The set-up of two tanks, two healers and four damage dealers for Orrun.
std::string RaidParty();

// Minutes of a clumsy party with a slow connection among walls, with a server that blasts, heals and revives,
// to the boss's death. For the raid, a good party among walls.
Arena PlayLongFight(const std::string& boss_id);

// The hash of that fight's end, on every compiler and machine. A change to the rules or to the boss's file
// changes it; if old recordings would no longer replay, raise kNewestRules too.
int64_t PinnedHash(const std::string& boss_id);

// Replays such a fight as release 1 played it, and gives what differed. That release had no raid.
std::string ReplayLongFightOfRelease1(const std::string& boss_id);

}  // namespace lairkeep::combat::test
