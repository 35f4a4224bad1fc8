#include "common/http/http_server.h"

#include <sys/resource.h>
#include <algorithm>
#include <future>
#include <optional>

#include "common/base/periodic.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/http/certificate.h"
#include "common/http/http_connection.h"
#include "common/http/io_thread.h"
#include "common/process/ports.h"
#include "common/telemetry/log.h"
#include "common/telemetry/metrics.h"

// After socket.h, which makes up for what Asio forgets.
#include <boost/asio/ip/v6_only.hpp>

namespace lairkeep::http {
namespace {

using asio::ip::tcp;

// Lifts the limit on open files as far as it goes, and leaves enough of them to gRPC and the database.
size_t AffordableConnections(size_t wanted) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  setrlimit(RLIMIT_NOFILE, &files);
  return std::min<size_t>(wanted, files.rlim_max - std::min<size_t>(files.rlim_max / 2, 2'000));
}

class Listener final : public HttpServer {
 public:
  Listener(const HttpOptions& options, const SharedOptions& shared, Sites sites, ConsoleFiles console,
           std::vector<Api> apis)
      : port_(options, shared, std::move(sites), std::move(console), std::move(apis)),
        certificate_(shared.cert_file, shared.key_file) {
    for (unsigned i = 0; i < std::clamp(std::thread::hardware_concurrency() / 2, 1U, 8U); ++i)
      threads_.push_back(std::make_unique<IoThread>(port_));
    first_ = threads_.front()->context();
  }

  ~Listener() override {
    // Once this has run, no new connection can reach a thread after it has been told to drain.
    std::promise<void> closed;
    asio::post(first(), [&] {
      entrances_.clear();
      closed.set_value();
    });
    closed.get_future().wait();
    for (const auto& thread : threads_) thread->Drain();
    threads_.clear();
  }

  const std::string& address() const override { return address_; }

  absl::Status Listen() {
    if (!port_.shared.cert_file.empty()) {
      LK_RETURN_IF_ERROR(certificate_.Reload());
      // The service reports files that have become unusable.
      reloader_.emplace(absl::Milliseconds(500), [this] { certificate_.Reload().IgnoreError(); });
    }
    const std::string& listen = port_.options.listen;
    LK_ASSIGN_OR_RETURN(const ListenAddress asked, ProbeListenAddress(listen));
    auto number = static_cast<uint16_t>(listen.ends_with(":0") ? 0 : asked.port);
    ErrorCode error;
    const std::string host(absl::StripSuffix(absl::StripPrefix(asked.host, "["), "]"));
    std::vector<std::shared_ptr<Entrance>> entrances;
    // A name may stand for several addresses, some of a family that the machine lacks.
    for (const auto& found : tcp::resolver(first()).resolve(host, "0", tcp::resolver::passive, error)) {
      const auto entrance = std::make_shared<Entrance>(first());
      error = Open({found.endpoint().address(), number}, entrance->acceptor);
      if (error) continue;
      number = entrance->acceptor.local_endpoint().port();
      entrances.push_back(entrance);
    }
    if (entrances.empty())
      return absl::UnavailableError(absl::StrCat("cannot listen on ", Quoted(listen), ": ", error.message()));
    address_ = absl::StrCat(asked.host, ":", number);
    asio::post(first(), [this, entrances] {
      entrances_ = entrances;
      for (const auto& entrance : entrances_) Accept(entrance);
    });
    return absl::OkStatus();
  }

 private:
  struct Entrance {
    explicit Entrance(asio::io_context& context) : acceptor(context), pause(context) {}
    tcp::acceptor acceptor;
    asio::steady_timer pause;
  };

  static ErrorCode Open(const tcp::endpoint& endpoint, tcp::acceptor& acceptor) {
    ErrorCode error;
    if (acceptor.open(endpoint.protocol(), error)) return error;
    if (endpoint.address().is_v6() && acceptor.set_option(asio::ip::v6_only(false), error)) return error;
    if (acceptor.set_option(tcp::acceptor::reuse_address(true), error) || acceptor.bind(endpoint, error))
      return error;
    return acceptor.listen(SOMAXCONN, error);
  }

  asio::io_context& first() { return *first_; }

  // The next connection waits in the kernel until this one has been counted.
  void Accept(const std::weak_ptr<Entrance>& weak) {
    const std::shared_ptr<Entrance> entrance = weak.lock();
    if (entrance == nullptr) return;
    IoThread& thread = *threads_[turn_++ % threads_.size()];
    entrance->acceptor.async_accept(
        thread.context()->get_executor(), [this, weak, &thread](ErrorCode error, Socket::Tcp tcp) {
          const std::shared_ptr<Entrance> still = weak.lock();
          if (still == nullptr) return;
          if (!error)
            return asio::post(*thread.context(), [this, weak, &thread, tcp = std::move(tcp)]() mutable {
              Admit(thread, std::move(tcp), weak);
            });
          if (MayLogAnother(LogLevel::kWarning))
            LogWarning("cannot accept an HTTP connection: " + error.message());
          still->pause.expires_after(std::chrono::milliseconds(100));
          still->pause.async_wait([this, weak](ErrorCode /*cancelled*/) { Accept(weak); });
        });
  }

  void Admit(IoThread& thread, Socket::Tcp tcp, const std::weak_ptr<Entrance>& entrance) {
    thread.MakeRoom() ? ServeHttp(thread, Socket(std::move(tcp), certificate_.context().get()))
                      : metrics::HttpDrops("connections").Increment();
    asio::post(first(), [this, entrance] { Accept(entrance); });
  }

  Port port_;
  Certificate certificate_;
  std::optional<Periodic> reloader_;
  std::string address_;
  std::vector<std::unique_ptr<IoThread>> threads_;
  std::shared_ptr<asio::io_context> first_;
  // These two are the first thread's.
  std::vector<std::shared_ptr<Entrance>> entrances_;
  size_t turn_ = 0;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const HttpOptions& options,
                                                              const SharedOptions& shared,
                                                              std::vector<Api> apis) {
  LK_ASSIGN_OR_RETURN(Sites sites, Sites::From(options, apis.front().dispatcher->gate().checks_callers()));
  LK_ASSIGN_OR_RETURN(ConsoleFiles console, ConsoleFiles::From(options));
  HttpOptions affordable = options;
  affordable.max_connections = AffordableConnections(options.max_connections);
  metrics::HttpConnections();
  for (const char* cause : {"slow", "memory", "connections"}) metrics::HttpDrops(cause);
  auto listener =
      std::make_unique<Listener>(affordable, shared, std::move(sites), std::move(console), std::move(apis));
  LK_RETURN_IF_ERROR(listener->Listen());
  return listener;
}

}  // namespace lairkeep::http
