#include "common/postgres/database.h"

#include <libpq-fe.h>
#include <pwd.h>
#include <unistd.h>

#include <cstdlib>
#include <map>
#include <memory>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/postgres/guard.h"
#include "common/postgres/migrations.h"

namespace lairkeep::postgres {
namespace {

absl::Status BadUrl(absl::string_view cause) {
  return absl::InvalidArgumentError(
      absl::StrCat("the database URL is not valid (", cause,
                   "); write it as postgresql://USER:PASSWORD@HOST:PORT/DATABASE"));
}

// libpq quotes the offending text, which may be the password.
std::string WithoutQuotedText(absl::string_view message) {
  message = message.substr(0, message.find_first_of("\"\n"));
  return std::string(message.substr(0, message.find_last_not_of(": ") + 1));
}

// Whether libpq would find authorities by itself: in its variable, a service file, or the user's own file.
bool HasOwnAuthorities() {
  if (std::getenv("PGSSLROOTCERT") != nullptr || std::getenv("PGSERVICE") != nullptr) return true;
  const char* home = std::getenv("HOME");
  if (const passwd* user = home == nullptr ? getpwuid(geteuid()) : nullptr) home = user->pw_dir;
  return home != nullptr && access(absl::StrCat(home, "/.postgresql/root.crt").c_str(), F_OK) == 0;
}

}  // namespace

absl::StatusOr<Database> Database::Parse(const std::string& url) {
  const bool is_url = absl::StartsWith(url, "postgresql://") || absl::StartsWith(url, "postgres://");
  if (!is_url && (!absl::StrContains(url, '=') || url.find("://") < url.find('='))) {
    return BadUrl("it does not start with postgresql://");
  }
  char* error = nullptr;
  const std::unique_ptr<PQconninfoOption, decltype(&PQconninfoFree)> options(
      PQconninfoParse(url.c_str(), &error), PQconninfoFree);
  if (options == nullptr) {
    const std::string cause = WithoutQuotedText(error == nullptr ? "" : error);
    PQfreemem(error);
    return BadUrl(cause);
  }
  // The URL may override these. A standby is never used: it would answer with old data.
  std::map<std::string, std::string> settings = {
      {"application_name", "lairkeep"}, {"connect_timeout", "2"},     {"target_session_attrs", "read-write"},
      {"keepalives_idle", "10"},        {"keepalives_interval", "2"}, {"keepalives_count", "3"}};
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) settings[option->keyword] = option->val;
  }
  // An unescaped @ or / in a password shifts part of it into a field that connection errors print.
  if (settings.contains("host") && settings["host"].find('@', 1) != std::string::npos) {
    return BadUrl("an @ in the password must be written %40");
  }
  if (settings.contains("port") && settings["port"].find_first_not_of("0123456789,") != std::string::npos) {
    return BadUrl("the port is not a number; a / in the password must be written %2F");
  }
  // Only where the host's name is checked: the public authorities certify anyone, under some name.
  if (settings.contains("sslmode") && settings["sslmode"] == "verify-full" && !settings.contains("service") &&
      !HasOwnAuthorities()) {
    settings.try_emplace("sslrootcert",
                         PQlibVersion() >= 160'000 ? "system" : "/etc/ssl/certs/ca-certificates.crt");
  }
  settings["client_encoding"] = "UTF8";
  std::string connection_string;
  for (const auto& [key, value] : settings) {
    absl::StrAppend(&connection_string, key, "='", absl::StrReplaceAll(value, {{"\\", "\\\\"}, {"'", "\\'"}}),
                    "' ");
  }
  return Database(std::move(connection_string));
}

Database Database::Serving(const std::string& schema, bool check_storage) const {
  Database guarded = *this;
  guarded.guard_ = std::make_shared<Guard>(schema, std::ssize(MigrationFiles(schema)), check_storage);
  return guarded;
}

Database Database::WithoutPooler() const {
  Database direct = *this;
  direct.without_pooler_ = true;
  return direct;
}

}  // namespace lairkeep::postgres
