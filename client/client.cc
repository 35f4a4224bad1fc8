#include "client/client.h"

#include "client/call.h"
#include "client/core.h"
#include "client/errors.h"
#include "client/retry.h"
#include "common/base/clock.h"

namespace lairkeep::client {

Client::Client(Options options) : core_(std::make_unique<Core>(std::move(options))) {}

// The callbacks of gathered calls may own mirrors, and so must go with the loop.
Client::~Client() { core_->Flush(); }

void Client::Start(Exchange exchange) {
  Core& core = *core_;
  const google::protobuf::FieldDescriptor* id =
      exchange.request.GetDescriptor()->FindFieldByName("request_id");
  const bool may_be_repeat =
      id != nullptr && exchange.request.GetReflection()->HasField(exchange.request, id);
  exchange.outcome.request_id = Stamp(exchange.request, core.options.realm);
  core.fights.StampFence(exchange.request);
  core.owner_fences.Stamp(exchange.request);
  // A repeat must ask for what the first attempt did, and so cannot be given a later tick.
  if (!may_be_repeat) core.fights.StampInputs(exchange.request);
  if (core.calls >= core.options.max_calls) {
    exchange.outcome.status = TooManyPending("calls", "max_calls", core.options.max_calls);
    return core.loop.Post(std::move(exchange.finish));
  }
  ++core.calls;
  exchange.finish = [&core, &request = exchange.request, &response = exchange.response,
                     &outcome = exchange.outcome, finish = std::move(exchange.finish)] {
    --core.calls;
    if (outcome.ok()) core.fights.Note(request, response);
    if (outcome.ok()) core.owner_fences.Note(request, response);
    finish();
  };
  Link& link = IsForCombat(exchange.request) ? core.combat : core.inventory;
  StartCall(link, std::move(exchange));
}

void Client::Await(Exchange exchange) {
  if (core_->loop.polling()) {
    exchange.outcome.status = CalledInCallback();
    return;
  }
  // Shared, since another callback may throw before this one has run.
  const auto finished = std::make_shared<bool>(false);
  exchange.finish = [finished, storage = std::move(exchange.finish)] { *finished = true; };
  Start(std::move(exchange));
  PollUntil([&] { return *finished; }, absl::InfiniteDuration());
}

void Client::Flush() { core_->Flush(); }

void Client::Poll(absl::Duration wait) { core_->loop.Poll(wait); }

bool Client::PollUntil(const std::function<bool()>& condition, absl::Duration timeout) {
  // The condition may depend on something that does not wake the loop.
  constexpr absl::Duration kLongestWait = absl::Milliseconds(50);
  const absl::Time deadline = SteadyNow() + timeout;
  while (!condition()) {
    const absl::Duration left = deadline - SteadyNow();
    if (left <= absl::ZeroDuration() || core_->loop.polling()) return false;
    Poll(std::min(left, kLongestWait));
  }
  return true;
}

void Client::ReleaseFence(const std::string& owner_id) {
  core_->owner_fences.Release(core_->options.realm, owner_id);
}

bool Client::idle() const { return core_->calls == 0 && core_->busy_mirrors == 0; }

const inventory::Catalog& Client::catalog() const { return core_->catalog.catalog(); }

}  // namespace lairkeep::client
