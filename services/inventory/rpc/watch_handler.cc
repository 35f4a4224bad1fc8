// Joins a watch's stream to the feed.

#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/feed/owner_watch.h"
#include "inventory/feed/watch.h"
#include "inventory/rpc/handlers.h"
#include "inventory/rpc/player_view.h"
#include "inventory/rules/errors.h"

namespace lairkeep::inventory {
namespace {

template <typename Message>
class StreamSink final : public Sink<Message> {
 public:
  explicit StreamSink(std::shared_ptr<Stream<Message>> stream) : stream_(std::move(stream)) {}

  bool HasRoom() override { return stream_->HasRoom(); }
  void Send(Message message) override {
    HideFrom(stream_->call().caller, message);
    stream_->Send(std::move(message));
  }
  void Close(Message last, const absl::Status& status) override { stream_->Close(std::move(last), status); }

 private:
  const std::shared_ptr<Stream<Message>> stream_;
};

template <typename Kind, typename Message>
void Join(Feed& feed, const std::shared_ptr<Kind>& watch, const std::shared_ptr<Stream<Message>>& stream,
          Hint hint) {
  watch->sink = std::make_unique<StreamSink<Message>>(stream);
  watch->realm = stream->call().realm;
  watch->player = PlayerOf(stream->call().caller);
  watch->hints = {hint};
  stream->SetHooks(
      {.on_room = [&feed, watch] { feed.Resume(watch); }, .on_done = [&feed, watch] { feed.Remove(watch); }});
  feed.Add(watch);
}

void FollowVersion(const v1::WatchInventoryResponse& sent, v1::WatchInventoryResponse& closing) {
  closing.set_version(sent.version());
}

v1::WatchInventoryResponse ClosingOf(const v1::WatchInventoryRequest& request) {
  v1::WatchInventoryResponse closing;
  closing.set_kind(v1::WATCH_KIND_CLOSING);
  closing.set_version(request.after_version());
  return closing;
}

// It has no place to resume from.
void FollowNothing(const v1::WatchOwnerResponse& /*sent*/, v1::WatchOwnerResponse& /*closing*/) {}

v1::WatchOwnerResponse OwnerClosing(const v1::WatchOwnerRequest& /*request*/) {
  v1::WatchOwnerResponse closing;
  closing.set_kind(v1::WATCH_KIND_CLOSING);
  return closing;
}

}  // namespace

absl::Status Handlers::WatchInventory(const std::shared_ptr<Stream<v1::WatchInventoryResponse>>& stream,
                                      const v1::WatchInventoryRequest& request) {
  LK_RETURN_IF_ERROR(CheckId("inventory_id", request.inventory_id()));
  LK_RETURN_IF_ERROR(CheckRange("after_version", request.after_version(), 0));
  const auto watch = std::make_shared<Watch>();
  watch->inventory_id = request.inventory_id();
  watch->version = request.after_version();
  Join(parts_.feed, watch, stream, HintFor(stream->call().realm, watch->inventory_id));
  return absl::OkStatus();
}

absl::Status Handlers::WatchOwner(const std::shared_ptr<Stream<v1::WatchOwnerResponse>>& stream,
                                  const v1::WatchOwnerRequest& request) {
  const auto watch = std::make_shared<OwnerWatch>();
  LK_ASSIGN_OR_RETURN(watch->owner_id, OwnOrAny(stream->call().caller, "owner_id", request.owner_id()));
  LK_RETURN_IF_ERROR(CheckId("owner_id", watch->owner_id));
  Join(parts_.feed, watch, stream, HintForOwner(stream->call().realm, watch->owner_id));
  return absl::OkStatus();
}

void Handlers::AddWatch(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::WatchInventory, ClosingOf, FollowVersion);
  dispatcher.Add(this, &Handlers::WatchOwner, OwnerClosing, FollowNothing);
}

}  // namespace lairkeep::inventory
