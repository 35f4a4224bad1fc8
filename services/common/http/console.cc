#include "common/http/console.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "common/base/status.h"
#include "common/embedded/files.h"
#include "common/http/sites.h"

namespace lairkeep::http {
namespace {

constexpr char kHtmlType[] = "text/html; charset=utf-8";
constexpr char kScriptType[] = "text/javascript; charset=utf-8";
constexpr char kStyleType[] = "text/css; charset=utf-8";

// It goes into a header and into the page, so it is held to the few characters of an origin.
absl::StatusOr<std::string> CombatOrigin(const std::string& given) {
  if (given.empty()) return given;
  if (!given.starts_with("http://") && !given.starts_with("https://"))
    return absl::InvalidArgumentError("--console-combat-url must start with http:// or https://");
  return OriginFrom("--console-combat-url", given);
}

// The viewer's files share one scope, so they become one module. Its main.js only lays out a report.
std::string ReplayModule() {
  std::string text;
  for (const EmbeddedFile& file : EmbeddedFiles("web/replay/")) {
    if (absl::EndsWith(file.path, ".js") && file.path != "web/replay/main.js")
      absl::StrAppend(&text, file.text);
  }
  return text + JoinedFiles("web/console/", "replay-exports.js");
}

}  // namespace

absl::StatusOr<ConsoleFiles> ConsoleFiles::From(const HttpOptions& options) {
  LK_ASSIGN_OR_RETURN(const std::string combat, CombatOrigin(options.console_combat_url));
  ConsoleFiles console;
  console.policy_ = absl::StrCat(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; base-uri 'none'; form-action "
      "'none'; "
      "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'; connect-src 'self'",
      combat.empty() ? "" : " ", combat);
  for (const EmbeddedFile& file : EmbeddedFiles("web/console/")) {
    if (absl::EndsWith(file.path, ".html")) continue;
    console.files_[absl::StripPrefix(file.path, "web")] = {
        absl::EndsWith(file.path, ".js") ? kScriptType : kStyleType, std::string(file.text)};
  }
  console.files_["/console/replay.js"] = {kScriptType, ReplayModule()};
  console.files_["/console/replay.css"] = {kStyleType, JoinedFiles("web/replay/", ".css")};
  const File page{kHtmlType, absl::StrReplaceAll(JoinedFiles("web/console/", "index.html"),
                                                 {{"{{viewer}}", JoinedFiles("web/replay/", "viewer.html")},
                                                  {"{{combat_url}}", combat}})};
  for (const char* path : {"/console", "/console/"}) console.files_[path] = page;
  return console;
}

std::optional<Response> ConsoleFiles::Serve(absl::string_view path) const {
  const auto found = files_.find(path);
  if (found == files_.end()) return std::nullopt;
  Response response(beast::http::status::ok, 11, found->second.text);
  response.set(beast::http::field::content_type, found->second.type);
  // A kept script could meet the API of a later release.
  response.set(beast::http::field::cache_control, "no-store");
  response.set("Content-Security-Policy", policy_);
  response.set("Cross-Origin-Opener-Policy", "same-origin");
  response.set("Referrer-Policy", "no-referrer");
  return response;
}

}  // namespace lairkeep::http
