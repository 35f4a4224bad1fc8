#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <memory>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "common/http/io_thread.h"
#include "common/json/envelope.h"

namespace lairkeep::http {

// The calls on one WebSocket: from the client's messages to the dispatcher, and back as messages to send. Its
// thread only. It must last until it is empty().
class SocketCalls {
 public:
  // `on_output` says that there is something to send.
  SocketCalls(IoThread& thread, std::string peer, std::function<void()> on_output);

  void Receive(absl::string_view text);
  // Sends an error that belongs to no call.
  void Complain(const absl::Status& problem) { EndWith(0, problem, nullptr); }
  // From now on, new calls get this error.
  void RefuseCalls(absl::Status reason) { refusal_ = std::move(reason); }
  void CancelAll();

  bool has_output() const { return !output_.empty(); }
  // The next message, which stays as it is until Sent().
  const std::string& Next();
  void Sent(bool ok);

  bool empty() const { return calls_.empty() && output_.empty() && kept_.empty() && !awaits_keys(); }
  // While the key of its credential is being fetched, it keeps the messages that come.
  bool awaits_keys() const { return awaited_fetches_ > 0; }
  size_t kept_messages() const { return kept_.size(); }
  size_t kept_bytes() const;
  size_t unsent_ends() const { return unsent_ends_; }
  size_t unsent_bytes() const { return unsent_bytes_; }
  // Of the latest credential.
  auth::Role role() const { return role_; }
  // Checks that credential again. False unless it is valid, or a call that another has opened goes on.
  bool Recheck();
  // How many messages since then have led to no call of a known caller's, and cancelled none.
  size_t strays() const { return strays_; }
  absl::Duration ping_interval() const { return ping_interval_; }
  void NoteSilence(absl::Duration silence) { link_->silence_ms = absl::ToInt64Milliseconds(silence); }

 private:
  class Call;

  // What its calls use, from any thread and even once it is gone.
  struct Link {
    std::shared_ptr<asio::io_context> context;
    std::string peer;
    std::atomic<int64_t> silence_ms = 0;
  };

  struct OpenCall {
    CallObserver* observer = nullptr;
    // For a stream.
    const Transport* transport = nullptr;
    Gate* gate = nullptr;
    bool cancelled = false;
    bool is_authorised = false;
  };

  struct Output {
    std::string text;
    // A stream's message is printed only when its turn has come.
    const google::protobuf::Message* message = nullptr;
    int64_t id = 0;
    bool is_end = false;
    CallObserver* observer = nullptr;
  };

  void SetCredential(const std::string& credential);
  absl::Status Identify();
  void Judge(const absl::Status& credential);
  void OnKeysFetched();
  absl::Status Begin(const json::Envelope& envelope, absl::string_view text);
  void Cancel(OpenCall& call);
  void EndWith(int64_t id, const absl::Status& status, CallObserver* observer);
  void Queue(Output output);

  Port& port_;
  const std::shared_ptr<Link> link_;
  const std::function<void()> on_output_;
  std::string authorization_;
  auth::Role role_ = auth::Role::kNobody;
  size_t strays_ = 0;
  int awaited_fetches_ = 0;
  // It has waited in vain, and does so no more until it has a valid credential.
  bool lacked_key_ = false;
  std::list<std::string> kept_;
  absl::Duration ping_interval_;
  absl::Status refusal_;
  absl::flat_hash_map<int64_t, OpenCall> calls_;
  std::list<Output> output_;
  size_t unsent_ends_ = 0;
  size_t unsent_bytes_ = 0;
};

}  // namespace lairkeep::http
