#include "common/postgres/session.h"

#include <poll.h>

#include <utility>

#include "absl/strings/str_cat.h"

namespace lairkeep::postgres {

Session::Session(const Database& database)
    : without_pooler_(database.without_pooler()),
      connection_(database.connection_string()),
      watchdog_(connection_.sock()) {
#if PQXX_VERSION_MAJOR < 7
  // A silent reconnection would run the rest of a transaction outside it.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
  connection_.inhibit_reactivation(true);
#pragma GCC diagnostic pop
#else
  connection_.set_notice_handler([this](pqxx::zview message) { warning_ = message; });
#endif
}

pqxx::result Session::Script(const std::string& sql) { return pqxx::nontransaction(connection_).exec(sql); }

pqxx::result Session::Run(const Statement& statement, absl::Span<const Parameter> parameters) {
  // A pooler may give each transaction another server connection, where nothing is prepared.
  const std::string* name = nullptr;
  if (!pooled_) {
    auto entry = prepared_.find(&statement);
    if (entry == prepared_.end()) {
      const std::string next_name = absl::StrCat("s", prepared_.size());
      connection_.prepare(next_name, statement.sql);
      entry = prepared_.emplace(&statement, next_name).first;
    }
    name = &entry->second;
  }
  pqxx::nontransaction direct(connection_);
#if PQXX_VERSION_MAJOR < 7
  std::vector<pqxx::binarystring> values;
  values.reserve(parameters.size());
  for (const Parameter& parameter : parameters) {
    values.emplace_back(parameter.encoded().empty() ? "" : parameter.encoded().data(),
                        parameter.encoded().size());
  }
  const auto arguments = pqxx::prepare::make_dynamic_params(values);
  return name != nullptr ? direct.exec_prepared(*name, arguments)
                         : direct.exec_params(statement.sql, arguments);
#else
  pqxx::params arguments;
  for (const Parameter& parameter : parameters) {
    arguments.append(pqxx::binary_cast(parameter.encoded().empty() ? "" : parameter.encoded().data(),
                                       parameter.encoded().size()));
  }
  return name != nullptr ? direct.exec(pqxx::prepped{*name}, arguments)
                         : direct.exec(statement.sql, arguments);
#endif
}

// A pooler makes up the process id that it announces to its clients.
void Session::NoteServerProcess(int64_t process_id) {
  pooled_ = !without_pooler_ && process_id != connection_.backendpid();
}

void Session::Listen(const std::string& channel) {
#if PQXX_VERSION_MAJOR < 7
  struct Receiver : pqxx::notification_receiver {
    Receiver(Session& session, const std::string& name)
        : notification_receiver(session.connection_, name), payloads(session.notifications_) {}
    void operator()(const std::string& payload, int /*sender*/) override { payloads.push_back(payload); }
    std::vector<std::string>& payloads;
  };
  receiver_ = std::make_unique<Receiver>(*this, channel);
#else
  connection_.listen(channel, [this](pqxx::notification note) { notifications_.emplace_back(note.payload); });
#endif
}

std::vector<std::string> Session::AwaitNotifications(absl::Duration timeout) {
  if (notifications_.empty()) {
    const timeval wait = absl::ToTimeval(timeout);
    connection_.await_notification(wait.tv_sec, wait.tv_usec);
  }
  return std::exchange(notifications_, {});
}

bool Session::HasInput() const {
  pollfd socket{.fd = connection_.sock(), .events = POLLIN};
  return poll(&socket, 1, 0) > 0;
}

}  // namespace lairkeep::postgres
