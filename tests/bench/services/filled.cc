#include "tests/bench/services/filled.h"
#include <algorithm>
#include <iostream>
#include <thread>
#include <utility>
#include "absl/time/clock.h"
#include "common/channel/channel.h"
#include "tests/support/database.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"

namespace lairkeep::bench {

Filled::Filled(const Plan& plan, const std::string& program, const std::string& name, int64_t changes)
    : url_(plan.rig.EmptyDatabase(name, program)),
      replica_({program, "serve", "inventory", "--listen=127.0.0.1:0"}, url_),
      stub_(OpenChannel(replica_.endpoint())) {
  std::cerr << "Writing " << changes << " changes\n";
  test::Must(load::CreateBags(endpoint(), UsualBags()));
  const load::Pace pace{.callers = 16, .warm_up = absl::ZeroDuration(), .duration = absl::Seconds(1)};
  for (int64_t done = 0; done < changes;) {
    if (done < changes / 2) midway_ = absl::Now();
    done += Write({.batch = 250, .omit_inventory = true}, pace).done;
  }
  test::Sql(test::Must(postgres::Database::Parse(url_)), "VACUUM ANALYZE");
}

load::Tally Filled::Write(const load::BagCalls& calls, const load::Pace& pace, const load::Bags& bags) const {
  return Flawless(load::WriteToBags(endpoint(), bags, calls, pace));
}

load::Tally Filled::WriteAndWatchFeed(const load::BagCalls& calls, const load::Pace& pace,
                                      const load::Bags& bags) {
  const std::jthread watcher([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); absl::SleepFor(absl::Milliseconds(170))) {
      absl::Time as_of;
      absl::ParseTime(absl::RFC3339_full, Search("page_size: 1", load::RealmOfBag(bags, 0)).as_of(), &as_of,
                      nullptr);
      longest_lag_ = std::max(longest_lag_, absl::Now() - as_of);
    }
  });
  return Write(calls, pace, bags);
}

void Filled::PrintFeedLag() {
  std::cout << "  the feed was at most " << absl::ToInt64Milliseconds(std::exchange(longest_lag_, {}))
            << " ms behind\n";
}

inventory::v1::SearchChangesResponse Filled::Search(const std::string& request, const std::string& realm) {
  return test::Must(
      Call(stub_, &inventory::v1::InventoryService::Stub::SearchChanges,
           test::Parse<inventory::v1::SearchChangesRequest>(absl::StrCat("realm: '", realm, "' ", request))));
}

}  // namespace lairkeep::bench
