#include "client/mirror.h"

#include <google/protobuf/util/message_differencer.h>

#include "client/call.h"
#include "client/errors.h"

namespace lairkeep::client {

using google::protobuf::util::MessageDifferencer;

Mirror::Mirror(Core& core, std::string inventory_id, MirrorCallbacks callbacks)
    : Subscription(core.inventory),
      core_(core),
      callbacks_(std::move(callbacks)),
      predictor_(inventory_id, {core.catalog.catalog(), core.options.custom_conditions}) {
  request_.set_realm(core.options.realm);
  request_.set_inventory_id(std::move(inventory_id));
}

void Mirror::Start() {
  core_.catalog.Listen(this, [this] {
    predictor_.Rebuild();
    Redraw();
  });
  Open();
}

void Mirror::Detach() {
  core_.catalog.Forget(this);
  Stop();
}

const google::protobuf::Message& Mirror::Resume() {
  request_.set_after_version(needs_snapshot_ ? 0 : predictor_.streamed_version());
  version_at_opening_ = predictor_.confirmed().version();
  return request_;
}

Subscription::Heard Mirror::OnMessage() {
  switch (message_.kind()) {
    case inventory::v1::WATCH_KIND_CHANGE:
      return OnChange(message_.change());
    case inventory::v1::WATCH_KIND_CLOSING:
      return Heard::kFarewell;
    case inventory::v1::WATCH_KIND_SNAPSHOT:
      return OnSnapshot(message_.inventory());
    case inventory::v1::WATCH_KIND_HEARTBEAT:
      CheckForRestore();
      // Either a reply overtook this message, or a restore undid that reply. A new stream tells which.
      return message_.version() < predictor_.confirmed().version() ? Heard::kNonsense : Heard::kNews;
    default:
      return Heard::kNews;
  }
}

Subscription::Heard Mirror::OnSnapshot(const inventory::v1::Inventory& snapshot) {
  needs_snapshot_ = false;
  // A restore, which takes the catalogue back too, is one cause of a second snapshot.
  if (predictor_.streamed_version() != 0) core_.catalog.Doubt();
  predictor_.OnSnapshot(snapshot);
  if (callbacks_.on_snapshot) Tell([this, snapshot] { callbacks_.on_snapshot(snapshot); });
  CheckForRestore();
  return Heard::kNews;
}

void Mirror::CheckForRestore() {
  if (message_.version() < std::exchange(version_at_opening_, 0)) {
    predictor_.Rewind();
    core_.catalog.Doubt();
  }
  Redraw();
}

Subscription::Heard Mirror::OnChange(const inventory::v1::Change& change) {
  const bool own = !writes_.empty() && writes_.front().exchange.outcome.request_id == change.request_id();
  const inventory::v1::Inventory predicted = own ? predictor_.view() : inventory::v1::Inventory();
  needs_snapshot_ = !predictor_.OnChange(change).ok();
  if (needs_snapshot_) return Heard::kNonsense;
  if (change.skipped_versions() != 0) core_.catalog.Doubt();
  if (own) {
    writes_.front().streamed = true;
    CheckPrediction(predicted);
  }
  if (callbacks_.on_change) Tell([this, change] { callbacks_.on_change(change); });
  Redraw();
  return Heard::kNews;
}

void Mirror::OnClosed(const absl::Status& status) {
  core_.catalog.Forget(this);
  if (callbacks_.on_closed) Tell([this, status] { callbacks_.on_closed(status); });
}

absl::Status Mirror::CheckRoom() const {
  const int most = core_.options.max_pending;
  return pending() < most ? absl::OkStatus() : TooManyPending("requests of this mirror", "max_pending", most);
}

Prediction Mirror::Enqueue(Write write, inventory::Operations operations) {
  Outcome& outcome = write.exchange.outcome;
  outcome.request_id = Stamp(write.exchange.request, core_.options.realm);
  core_.owner_fences.Stamp(write.exchange.request);
  outcome.status = CheckRoom();
  if (!outcome.ok()) {
    Tell(write.exchange.finish);
    return {outcome.request_id, outcome.status};
  }
  Prediction prediction{outcome.request_id,
                        predictor_.Add(outcome.request_id, std::move(operations), Predictor::Source::kOwn)};
  Redraw();
  writes_.push_back(std::move(write));
  if (writes_.size() == 1) {
    ++core_.busy_mirrors;
    SendOldest();
  }
  return prediction;
}

Prediction Mirror::Expect(std::string request_id, inventory::Operations operations, absl::Duration timeout) {
  if (absl::Status full = CheckRoom(); !full.ok()) return {std::move(request_id), full};
  Prediction prediction{request_id,
                        predictor_.Add(request_id, std::move(operations), Predictor::Source::kForeign)};
  if (absl::IsNotFound(prediction.result.status())) core_.catalog.Doubt();
  Redraw();
  core_.loop.After(timeout, [weak = std::weak_ptr(Self()), request_id = std::move(request_id)] {
    if (const std::shared_ptr<Mirror> self = weak.lock()) self->Withdraw(request_id);
  });
  return prediction;
}

void Mirror::Withdraw(const std::string& request_id) {
  predictor_.Withdraw(request_id);
  Redraw();
}

void Mirror::SendOldest() {
  const Exchange& exchange = writes_.front().exchange;
  predictor_.MarkSent(exchange.outcome.request_id);
  StartCall(link_,
            {exchange.request, exchange.response, exchange.outcome, [self = Self()] { self->OnReply(); }});
}

void Mirror::OnReply() {
  const Write& write = writes_.front();
  Outcome& outcome = write.exchange.outcome;
  if (outcome.unknown() && write.streamed && write.fresh_id) {
    outcome.status = absl::OkStatus();
    outcome.forgotten = false;
  }
  const bool gave_up = GaveUp(outcome.status);
  const absl::Status not_sent = gave_up ? NotSent(outcome.request_id) : absl::OkStatus();
  const inventory::v1::Inventory predicted = predictor_.view();
  FinishOldest();
  // They could overtake it, and each would wait out a deadline of its own.
  while (gave_up && !writes_.empty()) {
    writes_.front().exchange.outcome.status = not_sent;
    FinishOldest();
  }
  CheckPrediction(predicted);
  Redraw();
  if (!writes_.empty()) return SendOldest();
  // Behind the callbacks, so that an idle client has run them all.
  core_.loop.Post([&core = core_] { --core.busy_mirrors; });
}

void Mirror::FinishOldest() {
  const Write& write = writes_.front();
  predictor_.Settle(write.exchange.outcome.request_id, write.inventory());
  Tell(write.exchange.finish);
  writes_.pop_front();
}

void Mirror::Redraw() {
  if (!callbacks_.on_view || std::exchange(redraw_due_, true)) return;
  Tell([this] {
    redraw_due_ = false;
    if (MessageDifferencer::Equals(drawn_, predictor_.view())) return;
    drawn_ = predictor_.view();
    callbacks_.on_view(drawn_);
  });
}

void Mirror::CheckPrediction(const inventory::v1::Inventory& predicted) {
  if (!MessageDifferencer::Equals(predicted, predictor_.view())) core_.catalog.Doubt();
}

}  // namespace lairkeep::client
