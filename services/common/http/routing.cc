#include "common/http/routing.h"

#include <algorithm>
#include <boost/beast/websocket/rfc6455.hpp>

#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/text.h"
#include "common/http/errors.h"
#include "common/telemetry/log.h"

namespace lairkeep::http {
namespace {

using beast::http::field;
using beast::http::verb;

absl::Status CheckSite(const Port& port, const Request& request) {
  return port.sites.Check(View(request[field::host]), View(request[field::origin]));
}

Response Preflight() {
  Response response(beast::http::status::no_content, 11);
  response.set(field::access_control_allow_methods, "POST");
  response.set(field::access_control_allow_headers,
               "Authorization, Content-Type, Connect-Protocol-Version, Connect-Timeout-Ms, X-User-Agent");
  response.set(field::access_control_max_age, "7200");
  return response;
}

Response Health(const Port& port) {
  const bool serving = std::ranges::all_of(port.apis, [](const Api& api) { return api.is_serving(); });
  Response response(serving ? beast::http::status::ok : beast::http::status::service_unavailable, 11,
                    serving ? "SERVING\n" : "NOT_SERVING\n");
  response.set(field::content_type, "text/plain");
  return response;
}

std::variant<UnaryCall, Upgrade, Response> RouteCall(const Port::Target& target, const Request& request) {
  const Method& method = target.route->method;
  if (method.streams()) return ErrorResponse(WatchNeedsSocket(method.name()));
  if (request.method() != verb::post) {
    Response response = ErrorResponse(NotSupported("a call must be a POST"), 405);
    response.set(field::allow, "POST");
    return response;
  }
  const std::optional<Codec> codec = CodecOf(View(request[field::content_type]));
  if (!codec)
    return ErrorResponse(
        NotSupported(absl::StrCat("Content-Type must be ", kJsonType, " in UTF-8 or ", kProtoType, ", not ",
                                  Quoted(View(request[field::content_type])))),
        415);
  if (const absl::string_view coding = View(request[field::content_encoding]);
      !coding.empty() && coding != "identity")
    return ErrorResponse(NotSupported("Content-Encoding must be identity; do not compress requests"));
  if (const absl::string_view version = HeaderOf(request, "connect-protocol-version");
      !version.empty() && version != "1")
    return ErrorResponse(InvalidField("Connect-Protocol-Version", "must be 1"));
  const absl::StatusOr<absl::Duration> timeout = TimeoutOf(HeaderOf(request, "connect-timeout-ms"));
  if (!timeout.ok()) return ErrorResponse(timeout.status());
  return UnaryCall{&target, *codec, *timeout};
}

}  // namespace

std::variant<UnaryCall, Upgrade, Response> Route(const Port& port, const Request& request,
                                                 const std::string& peer) {
  if (const absl::Status site = CheckSite(port, request); !site.ok()) {
    if (MayLogAnother(LogLevel::kWarning)) Log(LogLevel::kWarning, site.message(), {{"peer", peer}});
    return ErrorResponse(site);
  }
  if (request.method() == verb::options) return Preflight();
  const absl::string_view target = View(request.target());
  const absl::string_view path = target.substr(0, target.find('?'));
  if (path == "/healthz") return Health(port);
  if (path == "/ws") {
    if (!beast::websocket::is_upgrade(request))
      return ErrorResponse(NotSupported("/ws is a WebSocket; connect to it with ws:// or wss://"), 426);
    if (path != target)
      return ErrorResponse(
          InvalidField("the URL", "must have no query; send a credential as the first message"));
    return Upgrade{};
  }
  if (request.method() == verb::get || request.method() == verb::head) {
    if (std::optional<Response> file = port.console.Serve(path)) return *std::move(file);
  }
  const Port::Target* found = port.Find(path);
  if (found == nullptr) return ErrorResponse(UnknownMethod(absl::StripPrefix(path, "/")), 404);
  return RouteCall(*found, request);
}

Response ErrorResponse(const absl::Status& status, int http_status) {
  Response response;
  response.result(static_cast<unsigned>(http_status == 0 ? HttpStatusOf(status) : http_status));
  response.set(field::content_type, kJsonType);
  if (absl::IsUnauthenticated(status)) response.set(field::www_authenticate, "Bearer");
  response.body() = ErrorJson(status);
  return response;
}

void FinishResponse(const Port& port, const Request& request, Response& response) {
  if (const beast::string_view origin = request[field::origin]; !origin.empty()) {
    if (CheckSite(port, request).ok()) response.set(field::access_control_allow_origin, origin);
    response.set(field::vary, "Origin");
  }
  response.set("X-Content-Type-Options", "nosniff");
  if (response.result() != beast::http::status::no_content) response.content_length(response.body().size());
  if (request.method() == verb::head) response.body().clear();
}

// Godot, Node's fetch and nginx take one for the reply itself. None of them repeats a POST unasked.
bool TakesInterimReplies(const Request& request) {
  const absl::string_view agent = View(request[field::user_agent]);
  return request.version() >= 11 && !absl::StartsWith(agent, "GodotEngine/") && agent != "node" &&
         agent != "undici" && HeaderOf(request, "x-forwarded-for").empty();
}

}  // namespace lairkeep::http
