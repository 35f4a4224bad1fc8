#include "combat/sim/player_names.h"

#include <gtest/gtest.h>

#include "combat/sim/limits.h"
#include "common/base/text.h"

namespace lairkeep::combat::sim {
namespace {

TEST(PlayerNames, AFullPartyOfTheLongestNamesIsFoundAndNoPrefixIs) {
  const auto name = [](ActorId id) { return std::string(kMaxIdBytes - 3, 'x') + std::to_string(100 + id); };
  PlayerNames names;
  for (ActorId id = 1; id <= ActorId{kMaxPlayers}; ++id) {
    EXPECT_EQ(names.Find(name(id)), kNobody);
    names.Add(name(id), id);
  }
  const PlayerNames copy = names;
  for (ActorId id = 1; id <= ActorId{kMaxPlayers}; ++id) {
    EXPECT_EQ(copy.Find(name(id)), id);
    EXPECT_EQ(copy.Find(name(id).substr(0, id)), kNobody);
  }
  EXPECT_EQ(copy.Find(""), kNobody);
}

TEST(PlayerNames, ANameKeepsItsFirstPlayer) {
  PlayerNames names;
  names.Add("ann", 1);
  names.Add("ann", 2);
  EXPECT_EQ(names.Find("ann"), 1);
}

}  // namespace
}  // namespace lairkeep::combat::sim
