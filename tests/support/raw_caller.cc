#include "tests/support/raw_caller.h"

#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/time.h>

#include <algorithm>
#include <stdexcept>

#include "tests/support/expect.h"

namespace lairkeep::test {
namespace {

// From RFC 9113.
enum FrameType : uint8_t { kData = 0, kHeaders = 1, kSettings = 4, kPing = 6, kWindowUpdate = 8, kReset = 3 };
constexpr int kEndOrAck = 1;
constexpr int kEndHeaders = 4;
constexpr uint32_t kInitialWindowSetting = 4;
constexpr int64_t kMaxFrameBytes = 16'384;

std::string BigEndian(uint64_t number, int bytes) {
  std::string text;
  while (bytes-- > 0) text += static_cast<char>(number >> (8U * static_cast<unsigned>(bytes)));
  return text;
}

uint32_t NumberIn(absl::string_view bytes) {
  uint32_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<uint8_t>(byte);
  return number;
}

// HPACK's plainest form.
std::string Literal(const std::string& name, const std::string& value) {
  std::string length = BigEndian(std::min<size_t>(value.size(), 127), 1);
  if (value.size() >= 127) {
    const size_t rest = value.size() - 127;
    length += BigEndian(rest % 128 + 128, 1) + BigEndian(rest / 128, 1);
  }
  return BigEndian(name.size(), 2) + name + length + value;
}

}  // namespace

RawCaller::RawCaller(const std::string& address, const std::string& path, const std::string& credential)
    : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in server{
      .sin_family = AF_INET,
      .sin_port = htons(static_cast<uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)))),
      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const timeval patience{.tv_sec = 30};
  setsockopt(socket_.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
  if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0)
    Must(SystemError("cannot connect to " + address));
  Write("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
  WriteFrame(kSettings, 0, 0, "");
  WriteFrame(kHeaders, kEndHeaders, 1,
             Literal(":method", "POST") + Literal(":scheme", "http") + Literal(":path", path) +
                 Literal(":authority", address) + Literal("content-type", "application/grpc") +
                 Literal("te", "trailers") +
                 (credential.empty() ? "" : Literal("authorization", "Bearer " + credential)));
}

std::string RawCaller::Prefix(uint32_t length) { return BigEndian(length, 5); }

void RawCaller::Send(absl::string_view bytes, bool last) {
  while (!bytes.empty() && !ended_) {
    const int64_t count = std::min({static_cast<int64_t>(bytes.size()), kMaxFrameBytes, connection_window_,
                                    initial_window_ + stream_credit_});
    if (count <= 0) {
      ReadFrame();
      continue;
    }
    WriteFrame(kData, 0, 1, bytes.substr(0, static_cast<size_t>(count)));
    bytes.remove_prefix(static_cast<size_t>(count));
    stream_credit_ -= count;
    connection_window_ -= count;
  }
  if (last && !ended_) WriteFrame(kData, kEndOrAck, 1, "");
}

std::string RawCaller::AwaitEnd() {
  while (!ended_) ReadFrame();
  return headers_;
}

void RawCaller::Ping() {
  WriteFrame(kPing, 0, 0, "lairkeep");
  for (ping_answered_ = false; !ping_answered_;) ReadFrame();
}

void RawCaller::WriteFrame(int type, int flags, uint32_t stream, absl::string_view payload) {
  Write(absl::StrCat(BigEndian(payload.size(), 3), BigEndian(static_cast<uint64_t>(type), 1),
                     BigEndian(static_cast<uint64_t>(flags), 1), BigEndian(stream, 4), payload));
}

void RawCaller::Write(absl::string_view bytes) {
  if (send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL) != static_cast<ssize_t>(bytes.size()))
    Must(SystemError("cannot send"));
}

std::string RawCaller::Read(size_t count) {
  std::string bytes(count, '\0');
  if (count > 0 && recv(socket_.get(), bytes.data(), count, MSG_WAITALL) != static_cast<ssize_t>(count))
    throw std::runtime_error("the server said no more");
  return bytes;
}

void RawCaller::ReadFrame() {
  const std::string head = Read(9);
  const std::string payload = Read(NumberIn(head.substr(0, 3)));
  const uint32_t type = NumberIn(head.substr(3, 1));
  const bool end_or_ack = NumberIn(head.substr(4, 1)) % 2 == kEndOrAck;
  if (type == kHeaders) headers_ = payload;
  if (type == kReset || (type == kHeaders && end_or_ack)) ended_ = true;
  if (type == kWindowUpdate)
    (NumberIn(head.substr(5)) == 0 ? connection_window_ : stream_credit_) += NumberIn(payload);
  if (type == kPing && end_or_ack) ping_answered_ = true;
  if (type == kPing && !end_or_ack) WriteFrame(kPing, kEndOrAck, 0, payload);
  if (type != kSettings || end_or_ack) return;
  for (size_t at = 0; at < payload.size(); at += 6) {
    if (NumberIn(payload.substr(at, 2)) == kInitialWindowSetting)
      initial_window_ = NumberIn(payload.substr(at + 2, 4));
  }
  WriteFrame(kSettings, kEndOrAck, 0, "");
}

}  // namespace lairkeep::test
