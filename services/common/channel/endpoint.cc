#include "common/channel/endpoint.h"

#include <arpa/inet.h>
#include <netinet/in.h>

#include <algorithm>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"

namespace lairkeep {
namespace {

bool IsLoopbackHostAndPort(absl::string_view address) {
  const size_t colon = address.rfind(':');
  int port = 0;
  if (colon == absl::string_view::npos || !absl::SimpleAtoi(address.substr(colon + 1), &port)) return false;
  const std::string host(address.substr(0, colon));
  in_addr ipv4{};
  if (inet_pton(AF_INET, host.c_str(), &ipv4) == 1) return ntohl(ipv4.s_addr) >> 24U == IN_LOOPBACKNET;
  return host == "[::1]" || absl::EqualsIgnoreCase(host, "localhost");
}

}  // namespace

bool IsLoopbackAddress(const std::string& address) {
  absl::string_view rest = address;
  if (absl::StartsWith(rest, "unix:") || absl::StartsWith(rest, "unix-abstract:")) return true;
  for (const char* scheme : {"dns:///", "dns:", "ipv4:", "ipv6:"}) {
    if (absl::ConsumePrefix(&rest, scheme)) break;
  }
  const std::vector<absl::string_view> all = absl::StrSplit(rest, ',');
  return std::ranges::all_of(all, IsLoopbackHostAndPort);
}

}  // namespace lairkeep
