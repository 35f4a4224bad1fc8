#include "tools/load/client_writes.h"
#include <random>
#include <utility>
#include "client/client.h"
#include "common/base/clock.h"
#include "common/grpc/library.h"

namespace lairkeep::load {
namespace {

class GameLoop {
 public:
  GameLoop(const Endpoint& service, const Bags& bags, bool omit_inventory, const Pace& pace)
      : bags_(bags), omit_inventory_(omit_inventory), pace_(pace), client_({.inventory = service}) {}

  Tally Run() {
    absl::Time next = SteadyNow();
    for (absl::Time now = next; now < end_ || in_progress_ > 0; now = SteadyNow()) {
      for (; now < end_ && now >= next && in_progress_ < pace_.callers; ++in_progress_) {
        if (pace_.rate > 0) next += absl::Seconds(1 / pace_.rate);
        if (IsCounted(now)) ++tally_.calls_sent;
        random_() % 2 == 0 ? Send<inventory::v1::PickUpItemRequest>(now)
                           : Send<inventory::v1::ConsumeItemRequest>(now);
      }
      client_.Poll(absl::Milliseconds(1));
    }
    tally_.seconds = absl::ToDoubleSeconds(pace_.duration);
    return std::move(tally_);
  }

 private:
  bool IsCounted(absl::Time time) const { return time >= end_ - pace_.duration && time < end_; }

  template <typename Request>
  void Send(absl::Time started) {
    const int bag = static_cast<int>(random_() % bags_.count);
    Request request;
    request.set_realm(RealmOfBag(bags_, bag));
    request.set_inventory_id(BagId(bag));
    request.set_item_id(bags_.item);
    request.set_quantity(1);
    request.set_omit_inventory(omit_inventory_);
    client_.Send(std::move(request), [this, started](const client::Reply<Request>& reply) {
      --in_progress_;
      const absl::Time now = SteadyNow();
      tally_.CountCall(IsCounted(now), now - started, [&] { tally_.Count(reply.status); });
    });
  }

  const Bags& bags_;
  const bool omit_inventory_;
  const Pace pace_;
  const absl::Time end_ = SteadyNow() + pace_.warm_up + pace_.duration;
  std::mt19937_64 random_{std::random_device()()};
  int in_progress_ = 0;
  Tally tally_;
  client::Client client_;
};

}  // namespace

Tally WriteThroughClient(const Endpoint& service, const Bags& bags, bool omit_inventory, const Pace& pace) {
  ConfigureGrpcLibrary();
  return GameLoop(service, bags, omit_inventory, pace).Run();
}

}  // namespace lairkeep::load
