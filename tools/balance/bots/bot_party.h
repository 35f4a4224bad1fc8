// A bot for each player of a fight that runs in this process.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "combat/sim/fight.h"
#include "tools/balance/bots/bot.h"

namespace lairkeep::combat {

// The bots send their own inputs, so the fight needs player_inputs. The party also stands in for their
// inventories.
class BotParty {
 public:
  // Applies a command to the fight.
  using Send = absl::FunctionRef<absl::StatusOr<Outcome>(const v1::Command&)>;

  // `opening` is a full or outward view. `latency_ticks` is the round trip of each bot's connection.
  BotParty(const v1::Encounter& opening, uint64_t seed, float skill, int potions_each, int latency_ticks = 0);

  void Observe(const v1::Event& event);

  // All look at the fight. Call it every one to six ticks.
  void Look(const Fight& fight);
  // They act in turn on each look that is a round trip old, until the fight is over.
  absl::Status Act(const Fight& fight, Send send);

  // Where a bot first was stuck, if one has been.
  struct Stuck {
    int32_t tick = 0;
    Vec3 position;
  };
  const std::optional<Stuck>& stuck() const { return stuck_; }

 private:
  struct Member {
    std::string player_id;
    Bot bot;
    int potions;
  };

  void PredictOwnState(const Fight& fight, v1::Encounter& look);
  absl::Status ActOn(const v1::Encounter& look, Member& member, Send send);

  std::vector<Member> members_;
  int latency_ticks_;
  std::optional<Stuck> stuck_;
  std::deque<v1::Encounter> looks_;  // Oldest first.
  // Kept for their memory.
  v1::Encounter spare_;
  v1::Encounter present_;
};

}  // namespace lairkeep::combat
