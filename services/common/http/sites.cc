#include "common/http/sites.h"

#include <arpa/inet.h>
#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/http/errors.h"

namespace lairkeep::http {
namespace {

std::string NameIn(absl::string_view host) {
  const size_t end = absl::ConsumePrefix(&host, "[") ? host.find(']') : host.find(':');
  return absl::AsciiStrToLower(host.substr(0, end));
}

// No name server has a say in where these lead.
bool IsFixed(const std::string& name) {
  in6_addr address{};
  return name == "localhost" || inet_pton(AF_INET, name.c_str(), &address) == 1 ||
         inet_pton(AF_INET6, name.c_str(), &address) == 1;
}

bool IsHostAndPort(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return absl::ascii_isalnum(c) || absl::StrContains("-_.:[]", c);
  });
}

}  // namespace

absl::StatusOr<std::string> OriginFrom(absl::string_view flag, absl::string_view given) {
  std::string lower = absl::AsciiStrToLower(absl::StripSuffix(absl::StripAsciiWhitespace(given), "/"));
  if (lower == "*") return lower;
  const size_t scheme_end = lower.find("://");
  if (scheme_end == 0 || scheme_end == lower.npos || !IsHostAndPort(lower.substr(scheme_end + 3)))
    return absl::InvalidArgumentError(absl::StrCat(
        flag, ": ", Quoted(given),
        " must be a scheme and a host with no path or wildcard, such as https://game.example.com"));
  return std::string(absl::StripSuffix(lower, lower.starts_with("https:") ? ":443" : ":80"));
}

absl::StatusOr<Sites> Sites::From(const HttpOptions& options, bool checks_callers) {
  Sites sites;
  sites.any_host_ = checks_callers;
  for (const std::string& given : options.origins) {
    LK_ASSIGN_OR_RETURN(std::string origin, OriginFrom("--http-origins", given));
    if (origin == "*" && !checks_callers)
      return absl::InvalidArgumentError(
          "--http-origins: with no keys, * would let any page change any data; name the sites");
    sites.origins_.push_back(std::move(origin));
  }
  for (const std::string& given : options.hosts) {
    const absl::string_view host = absl::StripAsciiWhitespace(given);
    if (!IsHostAndPort(host))
      return absl::InvalidArgumentError("--http-hosts: " + Quoted(given) +
                                        " must be a host's name, such as lairkeep.test");
    sites.hosts_.push_back(NameIn(host));
  }
  return sites;
}

absl::Status Sites::Check(absl::string_view host, absl::string_view origin) const {
  if (!any_host_ && !host.empty()) {
    const std::string name = NameIn(host);
    if (!IsFixed(name) && std::ranges::count(hosts_, name) == 0) return HostNotAllowed(host);
  }
  if (origin.empty()) return absl::OkStatus();
  absl::string_view site = origin;
  const bool is_own = (absl::ConsumePrefix(&site, "http://") || absl::ConsumePrefix(&site, "https://")) &&
                      absl::EqualsIgnoreCase(site, host);
  const auto names_it = [&](const std::string& listed) {
    return listed == "*" || absl::EqualsIgnoreCase(listed, origin);
  };
  return is_own || std::ranges::any_of(origins_, names_it) ? absl::OkStatus() : OriginNotAllowed(origin);
}

}  // namespace lairkeep::http
