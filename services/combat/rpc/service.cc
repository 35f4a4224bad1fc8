#include "combat/rpc/service.h"

#include "absl/strings/match.h"
#include "combat/host/limits.h"
#include "combat/rpc/handlers.h"
#include "combat/sim/limits.h"
#include "common/api/batch_limits.h"
#include "common/base/status.h"
#include "common/postgres/migrations.h"
#include "common/process/ports.h"
#include "common/telemetry/log.h"

namespace lairkeep::combat {
namespace {

class CombatService final : public Service {
 public:
  CombatService(const postgres::Database& database, const Settings& settings)
      : host_(database, settings), handlers_(host_) {}

  void AddRoutes(Dispatcher& dispatcher) override { handlers_.AddRoutes(dispatcher); }

  RequestLimits request_limits() const override {
    // Some way past the limit on bytes, so that a near miss gets an error that names it.
    return {.usual = {.bytes = 2 * host::kMaxCallBytes},
            .by_request = {{"BatchCallRequest", {.bytes = api::kMaxBatchCallBytes}}},
            .entries_by_field = {{"inputs", kMaxInputs},
                                 {"players", kMaxPlayers},
                                 {"obstacles", kMaxObstacles},
                                 {"cues", kMaxCues}}};
  }

  void OnListening(const std::string& address) override {
    handlers_.OnListening(std::stoi(address.substr(address.rfind(':') + 1)));
    const std::string& advertised = host_.settings().advertise_address;
    if (advertised.empty() && (absl::StartsWith(address, "0.0.0.0:") || absl::StartsWith(address, "[::]:"))) {
      LogWarning("other replicas cannot forward calls to " + address + "; set --advertise-address");
    }
    host_.Start(advertised.empty() ? address : WithBrackets(advertised));
  }

  void Drain() override {
    host_.Drain();
    handlers_.Drain();
  }

 private:
  host::Host host_;
  rpc::Handlers handlers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> StartCombat(const ServerOptions& server,
                                                    const postgres::Database& database,
                                                    const Settings& settings) {
  if (settings.lease < 3 * settings.save_interval) {
    return absl::InvalidArgumentError(
        "--lease must be at least three times --save-interval, so that a fight stops before its lease ends");
  }
  LK_RETURN_IF_ERROR(postgres::CheckSchema(database, "combat"));
  const postgres::Database guarded = database.Serving("combat", !server.trust_storage);
  ServerOptions options = server;
  options.ping_interval = host::kPingInterval;
  return Server::Start(options, guarded, std::make_unique<CombatService>(guarded, settings));
}

}  // namespace lairkeep::combat
