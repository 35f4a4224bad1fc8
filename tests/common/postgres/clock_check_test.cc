#include "common/postgres/clock_check.h"

#include <gtest/gtest.h>

namespace lairkeep::postgres {
namespace {

class Clocks : public testing::Test {
 protected:
  // How far the verdict's time is from the true one, when the two dates are this far from it.
  absl::Duration ErrorAfter(absl::Duration pause, absl::Duration database, absl::Duration local) {
    uptime_ += pause;
    const absl::Time truth = kBoot + uptime_;
    verdict_ = check_.Judge(truth + database, {truth + local, uptime_});
    return verdict_.now - truth;
  }

  static constexpr absl::Time kBoot = absl::FromUnixSeconds(1'800'000'000);
  static constexpr absl::Duration kYear = absl::Hours(24 * 365), kSecond = absl::Seconds(1), kRight{};
  absl::Duration uptime_ = absl::Hours(5);
  ClockCheck check_{{kBoot + uptime_, uptime_}};
  ClockCheck::Verdict verdict_;
};

TEST_F(Clocks, F_D9_ADatabaseThatJumpsEitherWayIsNeverBelieved) {
  for (const absl::Duration jump : {kYear, -kYear, absl::Seconds(61)}) {
    EXPECT_EQ(ErrorAfter(kSecond, jump, kRight), kRight);
    EXPECT_EQ(ErrorAfter(absl::Hours(100), jump, kRight), kRight);
    EXPECT_EQ(verdict_.offset, jump);
    EXPECT_EQ(ErrorAfter(kSecond, kSecond, kRight), kSecond);
    EXPECT_FALSE(verdict_.jumped());
  }
}

TEST_F(Clocks, AJumpOfBothDatesIsBelievedOnlyOnceItHasLasted) {
  EXPECT_EQ(ErrorAfter(kSecond, kYear, kYear), kRight);
  EXPECT_EQ(ErrorAfter(absl::Minutes(59), kYear, kYear), kRight);
  EXPECT_EQ(ErrorAfter(kSecond, kRight, kRight), kRight);
  EXPECT_EQ(ErrorAfter(kSecond, kYear, kYear), kRight);
  EXPECT_EQ(ErrorAfter(absl::Minutes(59), kYear, kYear), kRight);
  EXPECT_EQ(ErrorAfter(absl::Minutes(1), kYear, kYear), kYear);
  EXPECT_FALSE(verdict_.jumped());
}

TEST_F(Clocks, AJumpOfThisMachineAloneIsNoTrouble) {
  EXPECT_EQ(ErrorAfter(kSecond, kRight, kYear), kRight);
  EXPECT_FALSE(verdict_.jumped());
}

TEST_F(Clocks, SlowDriftIsFollowed) {
  for (int day = 1; day < 100; ++day)
    EXPECT_EQ(ErrorAfter(absl::Hours(24), day * kSecond, day * kSecond), day * kSecond);
}

}  // namespace
}  // namespace lairkeep::postgres
