#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "common/base/files.h"

namespace lairkeep::test {

// One call to a loopback port, written as HTTP/2 frames, so that it can stop where no gRPC client would.
// Waits throw after half a minute.
class RawCaller {
 public:
  // Sends the headers.
  RawCaller(const std::string& address, const std::string& path, const std::string& credential = "");

  // What comes before a message of this length.
  static std::string Prefix(uint32_t length);

  // Sends as fast as the server allows. It stops early if the server ends the call.
  void Send(absl::string_view bytes, bool last = false);
  // Waits for the server to end the call, and gives its last headers, in which an error's message can be
  // found.
  std::string AwaitEnd();
  // Waits until the server has read all that was sent.
  void Ping();

 private:
  void WriteFrame(int type, int flags, uint32_t stream, absl::string_view payload);
  void Write(absl::string_view bytes);
  std::string Read(size_t count);
  void ReadFrame();

  Descriptor socket_;
  int64_t initial_window_ = 65'535;
  int64_t stream_credit_ = 0;  // Beyond the initial window.
  int64_t connection_window_ = 65'535;
  std::string headers_;
  bool ended_ = false;
  bool ping_answered_ = false;
};

}  // namespace lairkeep::test
