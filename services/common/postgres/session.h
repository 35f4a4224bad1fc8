// The only place that calls libpqxx to connect or execute, and so hides how versions 6 and 7 differ.
// Everything here throws what libpqxx throws: use Connection.
#pragma once

#include <memory>
#include <optional>
#include <pqxx/pqxx>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "common/postgres/database.h"
#include "common/postgres/statement.h"
#include "common/postgres/watchdog.h"

namespace lairkeep::postgres {

// One libpq connection. It never reconnects.
class Session {
 public:
  explicit Session(const Database& database);

  pqxx::result Script(const std::string& sql);
  pqxx::result Run(const Statement& statement, absl::Span<const Parameter> parameters);

  // Says which process serves the session, and so whether a pooler stands between. Until then nothing is
  // prepared.
  void NoteServerProcess(int64_t process_id);
  bool pooled() const { return pooled_; }

  // What the server last warned of since this was last called, if anything.
  std::string TakeWarning() { return std::exchange(warning_, {}); }

  void Listen(const std::string& channel);
  std::vector<std::string> AwaitNotifications(absl::Duration timeout);

  // Whether the server said something unasked, which on an idle connection is its goodbye.
  bool HasInput() const;

  Watchdog& watchdog() { return watchdog_; }

 private:
#if PQXX_VERSION_MAJOR < 7
  struct WarningHandler : pqxx::errorhandler {
    explicit WarningHandler(Session& session)
        : errorhandler(session.connection_), warning(session.warning_) {}
    bool operator()(const char* message) noexcept override {
      warning = message;
      return false;
    }
    std::string& warning;
  };
#endif

  std::string warning_;
  const bool without_pooler_;
  pqxx::connection connection_;
  Watchdog watchdog_;
  bool pooled_ = true;
  absl::flat_hash_map<const Statement*, std::string> prepared_;
  std::vector<std::string> notifications_;
#if PQXX_VERSION_MAJOR < 7
  WarningHandler warning_handler_{*this};
  std::unique_ptr<pqxx::notification_receiver> receiver_;
#endif
};

}  // namespace lairkeep::postgres
