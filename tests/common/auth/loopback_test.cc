#include <gtest/gtest.h>

#include "common/channel/endpoint.h"

namespace lairkeep {
namespace {

TEST(Loopback, F_L4_OnlyAnAddressThatSurelyNamesThisMachineCounts) {
  for (const char* address : {"127.0.0.1:1", "127.9.9.9:1", "LocalHost:1", "[::1]:1", "dns:///localhost:1",
                              "ipv4:127.0.0.1:1,127.0.0.2:2", "ipv6:[::1]:1", "unix:/run/socket"}) {
    EXPECT_TRUE(IsLoopbackAddress(address)) << address;
  }
  for (const char* address : {"", "192.0.2.1:1", "inventory:1", "127.0.0.1.example:1", "localhost.example:1",
                              "[::1:1]:1", "ipv4:127.0.0.1:1,192.0.2.1:1", "dns://127.0.0.1:53/inventory",
                              "dns://192.0.2.1/localhost:1", "localhost:1@inventory"}) {
    EXPECT_FALSE(IsLoopbackAddress(address)) << address;
  }
}

}  // namespace
}  // namespace lairkeep
