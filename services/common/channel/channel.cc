#include "common/channel/channel.h"

#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>
#include <grpcpp/support/client_interceptor.h>

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace lairkeep {
namespace {

namespace extra = grpc::experimental;

// gRPC's own call credentials would refuse a channel without TLS.
class Bearer final : public extra::Interceptor {
 public:
  explicit Bearer(std::string credential) : credential_(std::move(credential)) {}

  void Intercept(extra::InterceptorBatchMethods* batch) override {
    // gRPC ends the process that sends other bytes. Without them, the server says what is wrong.
    if (batch->QueryInterceptionHookPoint(extra::InterceptionHookPoints::PRE_SEND_INITIAL_METADATA)) {
      std::erase_if(credential_, [](char c) { return !absl::ascii_isprint(c); });
      if (!credential_.empty())
        batch->GetSendInitialMetadata()->emplace(kAuthorization, AsBearer(credential_));
    }
    batch->Proceed();
  }

 private:
  std::string credential_;
};

class BearerFactory final : public extra::ClientInterceptorFactoryInterface {
 public:
  explicit BearerFactory(std::function<std::string()> credential) : credential_(std::move(credential)) {}

  extra::Interceptor* CreateClientInterceptor(extra::ClientRpcInfo* /*call*/) override {
    return new Bearer(credential_());
  }

 private:
  const std::function<std::string()> credential_;
};

std::shared_ptr<grpc::ChannelCredentials> TransportOf(const Endpoint& endpoint) {
  if (!endpoint.tls) return grpc::InsecureChannelCredentials();
  if (endpoint.ca_file.empty()) return grpc::SslCredentials({});
  extra::TlsChannelCredentialsOptions options;
  options.set_certificate_provider(
      std::make_shared<extra::FileWatcherCertificateProvider>(endpoint.ca_file, /*refresh_interval_sec=*/1));
  options.watch_root_certs();
  return extra::TlsCredentials(options);
}

}  // namespace

// Of two arguments with one name, gRPC takes the first.
std::shared_ptr<grpc::Channel> OpenChannel(const Endpoint& endpoint, grpc::ChannelArguments arguments) {
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_INITIAL_RECONNECT_BACKOFF_MS, 100);
  arguments.SetInt(GRPC_ARG_MAX_RECONNECT_BACKOFF_MS, 1'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIME_MS, 10'000);
  arguments.SetInt(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, 5'000);
  arguments.SetInt(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
  // The default of 30 s could outlast every address during a rolling restart.
  arguments.SetInt(GRPC_ARG_DNS_MIN_TIME_BETWEEN_RESOLUTIONS_MS, 1'000);
  if (absl::StartsWith(endpoint.address, "dns:") || absl::StartsWith(endpoint.address, "ipv4:")) {
    arguments.SetLoadBalancingPolicyName("round_robin");
  }
  if (endpoint.tls && !endpoint.server_name.empty()) arguments.SetSslTargetNameOverride(endpoint.server_name);
  std::vector<std::unique_ptr<extra::ClientInterceptorFactoryInterface>> interceptors;
  if (endpoint.credential) interceptors.push_back(std::make_unique<BearerFactory>(endpoint.credential));
  return extra::CreateCustomChannelWithInterceptors(endpoint.address, TransportOf(endpoint), arguments,
                                                    std::move(interceptors));
}

absl::Status FromGrpc(const grpc::Status& status) {
  return {static_cast<absl::StatusCode>(status.error_code()), status.error_message()};
}

}  // namespace lairkeep
