#pragma once

#include <cstddef>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <utility>

#include "common/base/mutex.h"
#include "common/dispatch/gate.h"

namespace lairkeep {

// They run on the transport's threads, never inside a call to the stream, with no lock held. They must not
// block.
struct StreamHooks {
  // All that was queued has gone out, and HasRoom() had said no.
  std::function<void()> on_room;
  // The call is over, however it ended. It runs exactly once, after every other hook.
  std::function<void()> on_done;
  // One more message has gone out.
  std::function<void()> on_written;
};

inline constexpr size_t kStreamRoomBytes = 32 << 10;

// A server stream that any thread may write to or close, at any time, for as long as it holds the pointer.
// It keeps the transport's rules: one write in flight, and End exactly once, never with a write outstanding.
//
// Memory stays bounded if producers send only while HasRoom(), and otherwise wait for `on_room`.
template <typename Message>
class Stream final : public CallObserver {
 public:
  // Copies into `closing` what a watcher needs of `sent` to resume after it.
  using Follow = void (*)(const Message& sent, Message& closing);

  // For the Dispatcher. `closing` is the last message if nothing is sent before End(). The stream keeps
  // itself alive until the transport is done with it.
  static std::shared_ptr<Stream> Open(Gate& gate, ServerCall call, Message closing, Follow follow) {
    auto stream = std::make_shared<Stream>(gate, std::move(call), std::move(closing), follow);
    stream->self_ = stream;
    stream->call_.transport->Observe(*stream);
    return stream;
  }

  Stream(Gate& gate, ServerCall call, Message closing, Follow follow)
      : gate_(gate), follow_(follow), call_(std::move(call)), closing_(std::move(closing)) {}

  const ServerCall& call() const { return call_; }
  // Its caller may have renewed the one that the call began with.
  std::string authorization() const { return gate_.AuthorizationOfStream(call_); }

  // Only before the handler returns. Hooks are dropped when the call ends, so they may own the stream's
  // owner.
  void SetHooks(StreamHooks hooks) { hooks_ = std::move(hooks); }

  // Ignored once the stream is closed or its client has gone. `bytes` spares measuring it again.
  void Send(Message message, size_t bytes = 0) {
    {
      MutexLock lock(mutex_);
      follow_(message, closing_);
      Enqueue(std::move(message), std::nullopt, bytes);
    }
    Advance();
  }

  // Sends what is queued, then `last`, then ends the call with `status`. Only the first call counts. An error
  // is also the reason of `last`.
  void Close(Message last, const absl::Status& status) {
    if (!status.ok()) last.set_reason(std::string(call_.Told(status).message()));
    {
      MutexLock lock(mutex_);
      Enqueue(std::move(last), status);
    }
    Advance();
  }

  // Closes it with a message that gives the reason, and the place to resume from.
  void End(const absl::Status& reason) {
    {
      MutexLock lock(mutex_);
      closing_.set_reason(std::string(call_.Told(reason).message()));
      Enqueue(closing_, reason);
    }
    Advance();
  }

  size_t queued_bytes() {
    MutexLock lock(mutex_);
    return queued_bytes_;
  }

  bool HasRoom() {
    MutexLock lock(mutex_);
    if (queued_bytes_ >= kStreamRoomBytes) room_wanted_ = true;
    return !room_wanted_ && !final_status_;
  }

 private:
  struct Queued {
    Message message;
    size_t bytes = 0;
  };

  void Enqueue(Message message, std::optional<absl::Status> final_status, size_t bytes = 0)
      ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    if (final_status_) return;
    final_status_ = std::move(final_status);
    bytes = (bytes == 0 ? message.ByteSizeLong() : bytes) + sizeof(Queued);
    queue_.push_back({std::move(message), bytes});
    queued_bytes_ += bytes;
  }

  // Starts the next write, or finishes, unless a write is in flight.
  void Advance() {
    const Message* next = nullptr;
    absl::Status status;
    {
      MutexLock lock(mutex_);
      if (writing_ || finished_) return;
      if (client_gone_) queue_.clear();
      if (!queue_.empty()) {
        writing_ = true;
        next = &queue_.front().message;
      } else if (final_status_) {
        finished_ = true;
        status = *final_status_;
      } else {
        return;
      }
    }
    next != nullptr ? call_.transport->Write(*next) : call_.transport->End(call_.Conclude(status), nullptr);
  }

  void OnWritten(bool ok) override {
    bool has_room_again = false;
    std::list<Queued> written;  // Freed outside the lock.
    {
      MutexLock lock(mutex_);
      writing_ = false;
      queued_bytes_ -= queue_.front().bytes;
      written.splice(written.end(), queue_, queue_.begin());
      if (!ok) Abandon();
      has_room_again = queue_.empty() && !final_status_ && std::exchange(room_wanted_, false);
    }
    if (has_room_again && hooks_.on_room) hooks_.on_room();
    if (hooks_.on_written) hooks_.on_written();
    Advance();
  }

  void OnCancelled() override {
    {
      MutexLock lock(mutex_);
      Abandon();
    }
    Advance();
  }

  void OnDone() override {
    // The transport already orders this after its other notices; the lock shows ThreadSanitizer that it does.
    {
      MutexLock lock(mutex_);
    }
    const std::shared_ptr<Stream> self = std::move(self_);
    const StreamHooks hooks = std::exchange(hooks_, {});
    gate_.RemoveStream(call_);
    if (hooks.on_done) hooks.on_done();
  }

  void Abandon() ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_) {
    client_gone_ = true;
    if (!final_status_) final_status_ = absl::CancelledError();
  }

  Gate& gate_;
  const Follow follow_;
  const ServerCall call_;
  std::shared_ptr<Stream> self_;
  StreamHooks hooks_;
  Mutex mutex_;
  Message closing_ ABSL_GUARDED_BY(mutex_);
  // While `writing_`, the transport is using the front.
  std::list<Queued> queue_ ABSL_GUARDED_BY(mutex_);
  size_t queued_bytes_ ABSL_GUARDED_BY(mutex_) = 0;
  // Set once nothing more may be queued.
  std::optional<absl::Status> final_status_ ABSL_GUARDED_BY(mutex_);
  bool writing_ ABSL_GUARDED_BY(mutex_) = false;
  bool finished_ ABSL_GUARDED_BY(mutex_) = false;
  bool client_gone_ ABSL_GUARDED_BY(mutex_) = false;
  bool room_wanted_ ABSL_GUARDED_BY(mutex_) = false;
};

}  // namespace lairkeep
