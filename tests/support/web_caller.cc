#include "tests/support/web_caller.h"

#include <arpa/inet.h>
#include <google/protobuf/text_format.h>
#include <google/protobuf/util/json_util.h>
#include <sys/socket.h>
#include <nlohmann/json.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "tests/support/expect.h"

namespace lairkeep::test {
namespace {

using google::protobuf::Message;
using nlohmann::json;

// From RFC 6455.
constexpr int kCloseFrame = 8, kPingFrame = 9, kPongFrame = 10;

std::string FullName(const std::string& method) {
  return absl::StrContains(method, '/') ? method : "lairkeep.inventory.v1.InventoryService/" + method;
}

absl::Status StatusIn(const json& error) {
  const std::string name = error.at("code") == "canceled" ? "cancelled" : error.at("code").get<std::string>();
  for (int number = 1; number <= 16; ++number) {
    const auto code = static_cast<absl::StatusCode>(number);
    if (absl::AsciiStrToLower(absl::StatusCodeToString(code)) == name)
      return {code, error.at("message").get<std::string>()};
  }
  throw std::runtime_error("there is no such code: " + error.dump());
}

uint64_t BigEndianIn(absl::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = number << 8U | static_cast<uint8_t>(byte);
  return number;
}

absl::StatusOr<std::string> FirstOnSocket(const std::string& address, const std::string& credential,
                                          const std::string& method, const std::string& request) {
  SocketCaller socket(address, credential);
  socket.Begin(1, method, request);
  while (true) {
    const std::string text = socket.HearOf(R"({"id":1,)");
    const json message = json::parse(text);
    if (message.contains("error")) return StatusIn(message["error"]);
    // Only a closing has a reason.
    if (message.at("response").value("reason", "").empty()) return message.at("response").dump();
  }
}

}  // namespace

Wire::Wire(const std::string& address) : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const sockaddr_in server{
      .sin_family = AF_INET,
      .sin_port = htons(static_cast<uint16_t>(std::stoi(address.substr(address.rfind(':') + 1)))),
      .sin_addr = {htonl(INADDR_LOOPBACK)}};
  const timeval patience{.tv_sec = 30};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    setsockopt(socket_.get(), SOL_SOCKET, option, &patience, sizeof patience);
  if (connect(socket_.get(), reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0)
    Must(SystemError("cannot connect to " + address));
}

bool Wire::Send(absl::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno == EAGAIN) throw std::runtime_error("the server neither reads nor closes");
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return true;
}

bool Wire::ReadMore() {
  char bytes[16 << 10];
  const ssize_t count = recv(socket_.get(), bytes, sizeof bytes, 0);
  if (count < 0 && errno == EAGAIN) throw std::runtime_error("the server neither answers nor closes");
  if (count > 0) unread_.append(bytes, count);
  return count > 0 || (count < 0 && errno == EINTR);
}

std::string Wire::Drain() {
  while (ReadMore()) {
  }
  return std::exchange(unread_, {});
}

std::optional<std::string> Wire::Read(size_t count) {
  while (unread_.size() < count) {
    if (!ReadMore()) return std::nullopt;
  }
  std::string bytes = unread_.substr(0, count);
  unread_.erase(0, count);
  return bytes;
}

std::optional<std::string> Wire::ReadHeaders() {
  while (!absl::StrContains(unread_, "\r\n\r\n")) {
    if (!ReadMore()) return std::nullopt;
  }
  return Read(unread_.find("\r\n\r\n") + 4);
}

std::string HttpReply::Verdict() const {
  if (status == 0) return "closed";
  return absl::StrCat(
      status, absl::StartsWith(body, R"({"code")") ? " " + test::Verdict(StatusIn(json::parse(body))) : "");
}

std::string HttpCaller::Head(const std::string& method, size_t length, const std::string& headers) {
  const auto unless = [&](const char* given, const std::string& usual) {
    return absl::StrContains(headers, given) ? "" : usual + "\r\n";
  };
  return absl::StrCat("POST /", FullName(method), " HTTP/1.1\r\n", headers,
                      unless("Host:", "Host: localhost"),
                      unless("Content-Type:", "Content-Type: application/json"),
                      unless("Transfer-Encoding:", absl::StrCat("Content-Length: ", length)), "\r\n");
}

HttpReply HttpCaller::Await() {
  HttpReply reply;
  for (; const std::optional<std::string> headers = ReadHeaders(); ++reply.interim_replies) {
    const int status = std::stoi(headers->substr(sizeof "HTTP/1.1"));
    if (status == 100) continue;
    reply.headers = absl::AsciiStrToLower(*headers);
    const size_t length = reply.headers.find("content-length:");
    const auto body = Read(length == std::string::npos
                               ? 0
                               : std::stoul(reply.headers.substr(length + sizeof "content-length:")));
    reply.status = body ? status : 0;
    reply.body = body.value_or("");
    break;
  }
  return reply;
}

HttpReply HttpCaller::Call(const std::string& method, const std::string& body, const std::string& headers) {
  Send(Head(method, body.size(), headers) + body);
  return Await();
}

SocketCaller::SocketCaller(const std::string& address, const std::string& credential) : HttpCaller(address) {
  Send(Handshake());
  if (const HttpReply reply = Await(); reply.status != 101)
    throw std::runtime_error("no WebSocket: " + reply.Verdict());
  if (!credential.empty()) SayCredential(credential);
}

std::string SocketCaller::Handshake(const std::string& headers, const std::string& path) {
  return absl::StrCat("GET ", path, " HTTP/1.1\r\n", headers,
                      absl::StrContains(headers, "Host:") ? "" : "Host: localhost\r\n",
                      "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: "
                      "13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n");
}

// With a mask of zeros.
std::string SocketCaller::Frame(absl::string_view payload, int opcode, bool last) {
  const size_t size = payload.size();
  const int length_bytes = size < 126 ? 0 : size < 65'536 ? 2 : 8;
  std::string frame = {static_cast<char>((last ? 128 : 0) + opcode),
                       static_cast<char>(128 + (length_bytes == 0   ? size
                                                : length_bytes == 2 ? 126
                                                                    : 127))};
  for (unsigned byte = length_bytes; byte-- > 0;) frame += static_cast<char>(size >> (8 * byte));
  return absl::StrCat(frame, std::string(4, '\0'), payload);
}

void SocketCaller::Begin(int id, const std::string& method, const std::string& request) {
  Say(absl::StrCat(R"({"id": )", id, R"(, "method": ")", FullName(method), R"(", "request": )", request,
                   "}"));
}

std::string SocketCaller::Hear() {
  while (const std::optional<std::string> head = Read(2)) {
    const uint64_t opcode = BigEndianIn(head->substr(0, 1)) % 16, size = BigEndianIn(head->substr(1));
    const auto payload = Read(size < 126 ? size : BigEndianIn(Read(size == 126 ? 2 : 8).value_or("")));
    if (!payload) break;
    if (opcode == kText) return *payload;
    Send(Frame(*payload, opcode == kPingFrame ? kPongFrame : kCloseFrame));
    if (opcode == kCloseFrame)
      return absl::StrCat("closed ", BigEndianIn(payload->substr(0, 2)), " ", payload->substr(2));
  }
  return "gone";
}

std::string SocketCaller::HearOf(const std::string& text) {
  for (const absl::Time deadline = SteadyNow() + absl::Seconds(30); SteadyNow() < deadline;) {
    std::string message = Hear();
    if (message[0] != '{' || absl::StrContains(message, text)) return message;
  }
  throw std::runtime_error("no message holds " + text);
}

std::string SocketCaller::HearEnd() {
  std::string text = HearOf(R"("end":true)");
  if (text[0] != '{') return text;
  const json message = json::parse(text);
  return absl::StrCat(message["id"].dump(), " ",
                      message.contains("error") ? Verdict(StatusIn(message["error"])) : "OK");
}

absl::StatusOr<std::unique_ptr<Message>> CallOver(Carrier carrier, const std::string& address,
                                                  const std::string& credential, const std::string& method,
                                                  const std::string& request) {
  const auto* found = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(method);
  auto* factory = google::protobuf::MessageFactory::generated_factory();
  const std::unique_ptr<Message> sent(factory->GetPrototype(found->input_type())->New());
  std::unique_ptr<Message> reply(factory->GetPrototype(found->output_type())->New());
  std::string text;
  if (!google::protobuf::TextFormat::ParseFromString(request, sent.get()) ||
      !google::protobuf::util::MessageToJsonString(*sent, &text).ok())
    throw std::runtime_error("cannot parse: " + request);

  const std::string name = absl::StrCat(found->service()->full_name(), "/", found->name());
  const bool binary = carrier == Carrier::kBinary;
  if (carrier == Carrier::kSocket) {
    LK_ASSIGN_OR_RETURN(text, FirstOnSocket(address, credential, name, text));
  } else {
    const HttpReply answer =
        HttpCaller(address).Call(name, binary ? sent->SerializeAsString() : text,
                                 (credential.empty() ? "" : HttpCaller::Bearer(credential)) +
                                     (binary ? "Content-Type: application/proto\r\n" : ""));
    if (answer.status != 200) return StatusIn(json::parse(answer.body));
    text = answer.body;
  }
  if (!(binary ? reply->ParseFromString(text)
               : google::protobuf::util::JsonStringToMessage(text, reply.get()).ok()))
    throw std::runtime_error("cannot read the reply: " + text);
  return reply;
}

}  // namespace lairkeep::test
