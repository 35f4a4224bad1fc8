// What the dispatcher needs of gRPC, or of any other way to carry a call.
#pragma once

#include <google/protobuf/io/zero_copy_stream.h>
#include <google/protobuf/message.h>

#include <cstddef>
#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "absl/time/time.h"

namespace lairkeep {

struct ServerCall;

// How long a server that is stopping gives its calls. It is longer than a write can wait for the database, so
// only a stream whose reader has stalled lasts to the end.
inline constexpr absl::Duration kFinishTimeout = absl::Seconds(10);

// A request in Protobuf's encoding, wherever its transport holds it.
class RequestBytes {
 public:
  using Reader = absl::FunctionRef<absl::Status(google::protobuf::io::ZeroCopyInputStream&)>;

  virtual size_t size() const = 0;
  // Has `reader` read them from the start. Not after Free().
  virtual absl::Status Read(Reader reader) = 0;
  // They are freed early, since a caller that reads no reply keeps its call open.
  virtual void Free() = 0;

 protected:
  ~RequestBytes() = default;
};

// Told how a call fares, on the transport's threads and never inside a call to the transport.
class CallObserver {
 public:
  // A Write() has gone out, or has failed because the caller has gone.
  virtual void OnWritten(bool /*ok*/) {}
  virtual void OnCancelled() {}
  // Exactly once, after End() and after every other notice. It may destroy the transport.
  virtual void OnDone() = 0;

 protected:
  ~CallObserver() = default;
};

// One call's way back to its caller. Any thread, until End(). No method blocks.
class Transport {
 public:
  virtual ~Transport() = default;

  // Empty if there is none. The name is in lower case. This and Deadline() only until the handler returns.
  virtual absl::string_view Header(const char* name) const = 0;
  // The caller's address, for the log.
  virtual std::string Peer() const = 0;
  // When the caller will stop waiting, on the wall clock. It may be infinite.
  virtual absl::Time Deadline() const = 0;

  // How long the caller's connection has sent nothing, pings' answers included, if the transport can tell.
  // Also after End().
  virtual std::optional<absl::Duration> Silence() const { return std::nullopt; }

  // Whether a stream's messages go out in Protobuf's encoding, so that a field may be given already encoded.
  virtual bool writes_protobuf() const { return false; }

  // Inside Dispatcher::Dispatch(), just before the handler runs.
  virtual void OnAdmitted(const ServerCall& /*call*/) {}
  // At most once, inside Dispatcher::Dispatch(), before Write() or End(). A stream always has an observer.
  virtual void Observe(CallObserver& observer) = 0;
  // For a stream, one at a time. `message` lasts until OnWritten().
  virtual void Write(const google::protobuf::Message& message) = 0;
  // Exactly once, with no write in flight. `response` is null unless a unary call has succeeded.
  virtual void End(const absl::Status& status, const google::protobuf::Message* response) = 0;
};

}  // namespace lairkeep
