#pragma once

#include <functional>
#include <memory>
#include <string>

#include <atomic>
#include "absl/container/flat_hash_map.h"
#include "common/auth/key_store.h"
#include "common/auth/rate_limiter.h"
#include "common/dispatch/access.h"
#include "common/dispatch/call.h"
#include "common/dispatch/method.h"

namespace lairkeep {

// Every call starts here. The gate identifies the caller, applies the rules of common/api/methods.inc and the
// players' limits, and ends the streams whose credential lapses. Any thread.
class Gate {
 public:
  Gate(const AccessOptions& options, auth::Keys keys);

  bool checks_callers() const { return checks_callers_; }
  absl::StatusOr<auth::Caller> Identify(absl::string_view authorization);

  // For a credential that has just got SigningKeyUnknown(). If it gives true, `then` runs once, on another
  // thread, when the credential is worth judging again.
  bool AwaitKeys(std::string authorization, std::function<void()> then) {
    return keys_.AwaitKeys(std::move(authorization), std::move(then));
  }
  // Before the transports stop.
  void StopWaiting() { keys_.StopWaiting(); }

  // Judges a call that has its transport and method by its headers, and gives it an empty request.
  absl::Status Authorize(ServerCall& call);
  // Fills in the rest, and frees the bytes. `status` is how the call has fared so far. The request is left
  // empty if it is past its limits, or long and refused.
  absl::Status Admit(absl::Status status, RequestBytes& bytes, ServerCall& call);
  // Both of those, for a call in a batch, which has the batch's caller and its own request.
  static absl::Status AdmitBatched(const absl::Status& parsed, ServerCall& call);

  // How long to wait for this caller's request: for ever only if it has a key.
  static absl::Duration PatienceWith(const auth::Caller& caller);
  // The same, for a call that anyone may make.
  absl::Duration PatienceWith(absl::string_view authorization);

  // Count a player's unary calls in progress.
  absl::Status AddPlayerCall(const auth::Caller& player);
  void RemovePlayerCall(const auth::Caller& player);

  // A call in a batch may go on after the batch has ended, so no transport waits for it.
  void AddBatchedCall() { ++batched_calls_; }
  void RemoveBatchedCall() { --batched_calls_; }
  bool has_batched_calls() const { return batched_calls_ > 0; }

  // Has `end` called, on any thread, if the admitted stream's credential lapses before RemoveStream().
  absl::Status AddStream(const ServerCall& call, std::function<void(const absl::Status&)> end);
  // Harmless for one that was never added.
  void RemoveStream(const ServerCall& call);
  // Has the stream go on with another credential, if that is valid and the same caller's.
  void RenewStream(const Transport& transport, const std::string& authorization);
  // The one that it goes on with. Empty if it has ended, or callers are not checked.
  std::string AuthorizationOfStream(const ServerCall& call);

  // Reads the keys again, and ends streams. After an error the keys stay as they were. One thread at a time.
  absl::Status Refresh();

 private:
  using CountByPlayer = absl::flat_hash_map<std::string, size_t>;

  struct OpenStream {
    std::string authorization;
    auth::Caller caller;
    std::function<void(const absl::Status&)> end;
    // Of the keys that it was last checked against here; 0 before the first time.
    uint64_t keys_edition = 0;
  };

  absl::Status CheckCaller(ServerCall& call);
  void EndLapsedStreams();

  const AccessOptions options_;
  const bool checks_callers_;
  auth::RateLimiter rates_;

  auth::KeyStore keys_;
  uint64_t keys_edition_;  // For Refresh().
  std::atomic<int64_t> batched_calls_ = 0;

  Mutex mutex_;
  absl::flat_hash_map<const Transport*, OpenStream> streams_ ABSL_GUARDED_BY(mutex_);
  CountByPlayer streams_of_player_ ABSL_GUARDED_BY(mutex_);
  CountByPlayer calls_of_player_ ABSL_GUARDED_BY(mutex_);
};

// For the calls that anyone may make. It frees the bytes.
absl::Status ParseShortRequest(RequestBytes& bytes, google::protobuf::Message& request);

}  // namespace lairkeep
