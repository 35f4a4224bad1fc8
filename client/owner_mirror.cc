#include "client/owner_mirror.h"

#include <algorithm>
#include <deque>
#include <utility>

#include "client/call.h"
#include "client/core.h"
#include "client/errors.h"
#include "client/owner_predictor.h"
#include "client/retry.h"
#include "client/subscription.h"
#include "google/protobuf/util/message_differencer.h"

namespace lairkeep::client {

// It outlives its mirror for as long as it has writes to send.
class OwnerMirror::Follower final : public Subscription {
 public:
  using Transact = inventory::v1::TransactRequest;

  Follower(Core& core, std::string owner_id, OwnerCallbacks callbacks)
      : Subscription(core.inventory),
        core_(core),
        callbacks_(std::move(callbacks)),
        predictor_({core.catalog.catalog(), core.options.custom_conditions}) {
    request_.set_realm(core.options.realm);
    request_.set_owner_id(std::move(owner_id));
  }

  const OwnerPredictor& predictor() const { return predictor_; }

  void Start() {
    core_.catalog.Listen(this, [this] {
      predictor_.Rebuild();
      Redraw();
    });
    Open();
  }

  void Detach() {
    core_.catalog.Forget(this);
    Stop();
  }

  Prediction Enqueue(Transact request, OnReply<Transact> done) {
    const auto reply = std::make_shared<Reply<Transact>>();
    reply->request = std::move(request);
    // The stream, which confirms the write, is of the client's realm; so must the write be.
    reply->request.clear_realm();
    reply->request_id = Stamp(reply->request, core_.options.realm);
    core_.owner_fences.Stamp(reply->request);
    Write write{reply, Exchange::Of(reply, std::move(done)).finish};
    if (const int most = core_.options.max_pending;
        std::max<int64_t>(predictor_.pending(), std::ssize(writes_)) >= most) {
      reply->status = TooManyPending("requests of this mirror", "max_pending", most);
      Tell(write.finish);
      return {reply->request_id, reply->status};
    }
    Prediction prediction{reply->request_id, predictor_.Add(reply->request_id, reply->request.operations())};
    if (absl::IsNotFound(prediction.result.status())) core_.catalog.Doubt();
    Redraw();
    writes_.push_back(std::move(write));
    if (writes_.size() == 1) {
      ++core_.busy_mirrors;
      SendOldest();
    }
    return prediction;
  }

 private:
  struct Write {
    std::shared_ptr<Reply<Transact>> reply;
    std::function<void()> finish;
  };

  const google::protobuf::Message& Resume() override { return request_; }
  google::protobuf::Message& Inbox() override { return message_; }

  Heard OnMessage() override {
    if (message_.kind() == inventory::v1::WATCH_KIND_CLOSING) return Heard::kFarewell;
    if (message_.kind() == inventory::v1::WATCH_KIND_HEARTBEAT) return Heard::kNews;
    if (!predictor_.OnMessage(message_).ok()) return Heard::kNonsense;
    if (callbacks_.on_change) {
      for (const auto& entry : message_.changes())
        Tell([this, entry] { callbacks_.on_change(entry.inventory_id(), entry.change()); });
    }
    Redraw();
    return Heard::kNews;
  }

  void OnClosed(const absl::Status& status) override {
    core_.catalog.Forget(this);
    if (callbacks_.on_closed) Tell([this, status] { callbacks_.on_closed(status); });
  }

  void SendOldest() {
    Reply<Transact>& reply = *writes_.front().reply;
    predictor_.MarkSent(reply.request_id);
    StartCall(link_, {reply.request, reply.response, reply,
                      [self = std::static_pointer_cast<Follower>(shared_from_this())] { self->OnAnswer(); }});
  }

  void OnAnswer() {
    const std::shared_ptr<Reply<Transact>> answered = writes_.front().reply;
    FinishOldest();
    // They could overtake it, and each would wait out a deadline of its own.
    while (GaveUp(answered->status) && !writes_.empty()) {
      writes_.front().reply->status = NotSent(answered->request_id);
      FinishOldest();
    }
    Redraw();
    if (!writes_.empty()) return SendOldest();
    // Behind the callbacks, so that an idle client has run them all.
    core_.loop.Post([&core = core_] { --core.busy_mirrors; });
  }

  void FinishOldest() {
    const Write& write = writes_.front();
    predictor_.OnReply(write.reply->request_id, write.reply->response);
    Tell(write.finish);
    writes_.pop_front();
  }

  void Redraw() {
    if (!callbacks_.on_view || std::exchange(redraw_due_, true)) return;
    Tell([this] {
      redraw_due_ = false;
      const auto same = [](const auto& a, const auto& b) {
        return google::protobuf::util::MessageDifferencer::Equals(a.second, b.second);
      };
      if (std::ranges::equal(drawn_, predictor_.view(), same)) return;
      drawn_ = predictor_.view();
      callbacks_.on_view(drawn_);
    });
  }

  Core& core_;
  const OwnerCallbacks callbacks_;
  inventory::v1::WatchOwnerRequest request_;
  inventory::v1::WatchOwnerResponse message_;
  OwnerPredictor predictor_;
  // Only the oldest has been sent.
  std::deque<Write> writes_;
  Inventories drawn_;
  bool redraw_due_ = false;
};

OwnerMirror::OwnerMirror(Client& client, std::string owner_id, OwnerCallbacks callbacks)
    : follower_(std::make_shared<Follower>(*client.core_, std::move(owner_id), std::move(callbacks))) {
  follower_->Start();
}

OwnerMirror::~OwnerMirror() { follower_->Detach(); }

bool OwnerMirror::ready() const { return follower_->predictor().ready(); }
const absl::Status& OwnerMirror::status() const { return follower_->status(); }
bool OwnerMirror::closed() const { return follower_->closed(); }
const Inventories& OwnerMirror::view() const { return follower_->predictor().view(); }
const Inventories& OwnerMirror::confirmed() const { return follower_->predictor().confirmed(); }
int OwnerMirror::pending() const { return follower_->predictor().pending(); }

Prediction OwnerMirror::Write(inventory::v1::TransactRequest request,
                              OnReply<inventory::v1::TransactRequest> done) {
  return follower_->Enqueue(std::move(request), std::move(done));
}

Prediction OwnerMirror::Move(const std::string& inventory_id, int slot, const std::string& to_inventory_id,
                             int to_slot, OnReply<inventory::v1::TransactRequest> done) {
  inventory::v1::TransactRequest request;
  request.set_omit_inventory(true);
  inventory::v1::Operation& operation = *request.add_operations();
  const bool within = inventory_id == to_inventory_id;
  operation.set_kind(within ? inventory::v1::OPERATION_KIND_MOVE : inventory::v1::OPERATION_KIND_TRANSFER);
  operation.set_inventory_id(inventory_id);
  operation.set_slot(slot);
  if (!within) operation.set_to_inventory_id(to_inventory_id);
  operation.set_to_slot(to_slot);
  operation.set_overflow(inventory::v1::OVERFLOW_LEAVE);
  return Write(std::move(request), std::move(done));
}

}  // namespace lairkeep::client
