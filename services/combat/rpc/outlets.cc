#include "combat/rpc/outlets.h"

#include <atomic>
#include <utility>

#include "common/dispatch/gatherer.h"

namespace lairkeep::combat::rpc {
namespace {

class Whole final : public Outlet {
 public:
  explicit Whole(std::shared_ptr<Stream<v1::WatchEncounterResponse>> stream) : stream_(std::move(stream)) {}

  const ServerCall& call() const override { return stream_->call(); }
  std::string authorization() const override { return stream_->authorization(); }
  void SetHooks(StreamHooks hooks) override { stream_->SetHooks(std::move(hooks)); }
  bool HasRoom() override { return stream_->HasRoom(); }
  void Send(v1::WatchEncounterResponse message) override { stream_->Send(std::move(message)); }
  void Close(v1::WatchEncounterResponse last, const absl::Status& status) override {
    stream_->Close(std::move(last), status);
  }
  void End(const absl::Status& reason) override { stream_->End(reason); }

 private:
  const std::shared_ptr<Stream<v1::WatchEncounterResponse>> stream_;
};

struct SharedStream {
  const std::shared_ptr<Stream<v1::WatchEncountersResponse>> stream;
  const std::shared_ptr<Gatherer<v1::WatchEncountersResponse>> updates;
  std::atomic<int64_t> written = 0;       // Messages.
  std::atomic<bool> room_wanted = false;  // By any part.
};

class Part final : public Outlet {
 public:
  Part(std::shared_ptr<SharedStream> shared, int index, v1::WatchEncounterResponse closing)
      : shared_(std::move(shared)), index_(index), closing_(std::move(closing)) {}

  const ServerCall& call() const override { return shared_->stream->call(); }
  std::string authorization() const override { return shared_->stream->authorization(); }
  void SetHooks(StreamHooks hooks) override {
    MutexLock lock(mutex_);
    hooks_ = std::move(hooks);
  }

  bool HasRoom() override {
    MutexLock lock(mutex_);
    if (unsent_bytes_ < kStreamRoomBytes) return !closed_;
    // First, so that a write which ends just now either is seen here or sees this.
    shared_->room_wanted = true;
    room_wanted_ = !HasCaughtUp();
    return !room_wanted_ && !closed_;
  }

  void Send(v1::WatchEncounterResponse message) override {
    MutexLock lock(mutex_);
    FollowSequence(message, closing_);
    Add(std::move(message), absl::StatusCode::kOk, /*last=*/false);
  }

  void Close(v1::WatchEncounterResponse last, const absl::Status& status) override {
    const absl::Status told = call().Told(status);
    if (!told.ok()) last.set_reason(std::string(told.message()));
    {
      MutexLock lock(mutex_);
      Add(std::move(last), told.code(), /*last=*/true);
    }
    OnDone();
  }

  void End(const absl::Status& reason) override {
    v1::WatchEncounterResponse last;
    {
      MutexLock lock(mutex_);
      last = closing_;
    }
    Close(std::move(last), reason);
  }

  void OnWritten() {
    std::function<void()> on_room;
    {
      MutexLock lock(mutex_);
      if (!room_wanted_) return;
      room_wanted_ = !HasCaughtUp();
      if (room_wanted_) return shared_->room_wanted.store(true);
      on_room = hooks_.on_room;
    }
    if (on_room) on_room();
  }

  void OnDone() {
    StreamHooks hooks;
    {
      MutexLock lock(mutex_);
      closed_ = true;
      hooks = std::exchange(hooks_, {});
    }
    if (hooks.on_done) hooks.on_done();
  }

 private:
  bool HasCaughtUp() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (shared_->written >= last_message_) unsent_bytes_ = 0;
    return unsent_bytes_ == 0;
  }

  void Add(v1::WatchEncounterResponse message, absl::StatusCode code, bool last)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (closed_) return;
    closed_ = last;
    const size_t bytes = message.ByteSizeLong() + sizeof message;
    unsent_bytes_ = (HasCaughtUp() ? 0 : unsent_bytes_) + bytes;
    last_message_ = shared_->updates->Add(bytes, last, [&](v1::WatchEncountersResponse& next) {
      v1::EncounterUpdate& update = *next.add_updates();
      update.set_index(index_);
      update.set_code(static_cast<int32_t>(code));
      update.mutable_message()->Swap(&message);
    });
  }

  const std::shared_ptr<SharedStream> shared_;
  const int index_;
  Mutex mutex_;
  StreamHooks hooks_ ABSL_GUARDED_BY(mutex_);
  v1::WatchEncounterResponse closing_ ABSL_GUARDED_BY(mutex_);
  // Since the stream last had written all of this part's, of which the last is in that message.
  size_t unsent_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  int64_t last_message_ ABSL_GUARDED_BY(mutex_) = 0;
  bool room_wanted_ ABSL_GUARDED_BY(mutex_) = false;
  bool closed_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace

v1::WatchEncounterResponse ClosingOf(const v1::WatchEncounterRequest& request) {
  v1::WatchEncounterResponse closing;
  closing.set_kind(v1::WATCH_KIND_CLOSING);
  closing.set_epoch(request.epoch());
  closing.set_sequence(request.after_sequence());
  return closing;
}

void FollowSequence(const v1::WatchEncounterResponse& sent, v1::WatchEncounterResponse& closing) {
  closing.set_epoch(sent.epoch());
  closing.set_sequence(sent.sequence());
}

std::shared_ptr<Outlet> WholeOutlet(std::shared_ptr<Stream<v1::WatchEncounterResponse>> stream) {
  return std::make_shared<Whole>(std::move(stream));
}

std::vector<std::shared_ptr<Outlet>> SharedOutlets(
    const std::shared_ptr<Stream<v1::WatchEncountersResponse>>& stream,
    const v1::WatchEncountersRequest& request) {
  const std::shared_ptr<SharedStream> shared(new SharedStream{
      stream, std::make_shared<Gatherer<v1::WatchEncountersResponse>>(stream, request.entries_size())});
  std::vector<std::shared_ptr<Part>> parts;
  for (const v1::WatchEncounterRequest& entry : request.entries())
    parts.push_back(std::make_shared<Part>(shared, static_cast<int>(parts.size()), ClosingOf(entry)));
  const auto on_done = [parts] {
    for (const std::shared_ptr<Part>& part : parts) part->OnDone();
  };
  const auto on_written = [shared, parts] {
    ++shared->written;
    if (!shared->room_wanted.exchange(false)) return;
    for (const std::shared_ptr<Part>& part : parts) part->OnWritten();
  };
  stream->SetHooks({.on_done = on_done, .on_written = on_written});
  return {parts.begin(), parts.end()};
}

}  // namespace lairkeep::combat::rpc
