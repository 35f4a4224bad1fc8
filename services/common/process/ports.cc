#include "common/process/ports.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <memory>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "common/base/files.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep {
namespace {

bool IsLoopback(const sockaddr* address) {
  if (address->sa_family == AF_INET6) {
    return IN6_IS_ADDR_LOOPBACK(&reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr);
  }
  return ntohl(reinterpret_cast<const sockaddr_in*>(address)->sin_addr.s_addr) >> 24U == IN_LOOPBACKNET;
}

// The port that binding gave, or -1 with errno set.
int TryBind(const addrinfo& candidate) {
  const Descriptor probe(socket(candidate.ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
  const int on = 1;
  sockaddr_in6 bound{};  // The port is at the same offset in an IPv4 address.
  socklen_t size = sizeof bound;
  if (!probe.valid() || setsockopt(probe.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) != 0 ||
      bind(probe.get(), candidate.ai_addr, candidate.ai_addrlen) != 0 ||
      getsockname(probe.get(), reinterpret_cast<sockaddr*>(&bound), &size) != 0) {
    return -1;
  }
  return ntohs(bound.sin6_port);
}

}  // namespace

absl::StatusOr<ListenAddress> ProbeListenAddress(const std::string& address) {
  const std::string failure = "cannot listen on " + Quoted(address);
  const size_t colon = address.rfind(':');
  ListenAddress result{.host = address.substr(0, colon), .loopback = true};
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(address.substr(colon + 1), &result.port) || result.port < 0 ||
      result.port > UINT16_MAX) {
    return absl::InvalidArgumentError(failure + ": write it as HOST:PORT, with a port up to 65535");
  }
  const std::string host(absl::StripSuffix(absl::StripPrefix(result.host, "["), "]"));
  const addrinfo hints{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (const int error = getaddrinfo(host.c_str(), absl::StrCat(result.port).c_str(), &hints, &found);
      error != 0) {
    return absl::InvalidArgumentError(absl::StrCat(failure, ": ", gai_strerror(error)));
  }
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> owner(found, freeaddrinfo);
  // A name may stand for several addresses. One of a family that the machine lacks does no harm; a taken one
  // does.
  absl::Status status = absl::InvalidArgumentError(failure);
  for (const addrinfo* candidate = found; candidate != nullptr; candidate = candidate->ai_next) {
    result.loopback = result.loopback && IsLoopback(candidate->ai_addr);
    if (const int port = TryBind(*candidate); port >= 0) {
      result.port = port;
      status = absl::OkStatus();
    } else if (errno == EADDRINUSE) {
      return SystemError(failure);
    } else if (!status.ok()) {
      status = SystemError(failure);
    }
  }
  LK_RETURN_IF_ERROR(status);
  return result;
}

std::string WithBrackets(const std::string& address) {
  const std::string host = address.substr(0, address.rfind(':'));
  in6_addr parsed{};
  if (inet_pton(AF_INET6, host.c_str(), &parsed) != 1) return address;
  return "[" + host + "]" + address.substr(host.size());
}

}  // namespace lairkeep
