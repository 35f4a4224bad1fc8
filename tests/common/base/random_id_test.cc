#include "common/base/random_id.h"

#include <gmock/gmock.h>

#include <set>

#include "absl/time/clock.h"

namespace lairkeep {
namespace {

TEST(OrderedId, StartsWithTheTimeAndNeverRepeats) {
  std::set<std::string> random_parts;
  for (int i = 0; i < 1000; ++i) {
    const int64_t before = absl::ToUnixMillis(absl::Now());
    const std::string id = OrderedId();
    ASSERT_THAT(id, testing::MatchesRegex("[0-9a-f]{32}"));
    const int64_t time = std::stoll(id.substr(0, 12), nullptr, 16);
    EXPECT_GE(time, before);
    EXPECT_LE(time, absl::ToUnixMillis(absl::Now()));
    random_parts.insert(id.substr(12));
  }
  EXPECT_EQ(random_parts.size(), 1000);
}

}  // namespace
}  // namespace lairkeep
