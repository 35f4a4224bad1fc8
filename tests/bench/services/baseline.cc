#include "tests/bench/services/baseline.h"

#include "common/base/status.h"
#include "common/dispatch/dispatcher.h"
#include "inventory/rpc/replies.h"
#include "inventory/rpc/request_limits.h"
#include "inventory/rpc/requests.h"
#include "inventory/rules/fingerprint.h"
#include "inventory/store/batch.h"
#include "inventory/store/catalog_cache.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"

namespace lairkeep::bench {
namespace {

namespace v1 = inventory::v1;
using inventory::Batch;
using postgres::Connection;

constexpr int kBaselineConnections = 16;
constexpr size_t kBaselineQueue = 10'000;

constexpr postgres::Statement kReadOne{R"sql(
  SELECT i.state, i.changed_micros, (extract(epoch FROM statement_timestamp()) * 1000000)::bigint,
         (SELECT edition FROM inventory.catalog), o.fingerprint, o.result
  FROM inventory.inventories i LEFT JOIN inventory.outcomes o ON o.realm = $1::text AND o.key = $3::text
  WHERE i.realm = $1::text AND i.id = $2::text FOR UPDATE OF i)sql"};

constexpr postgres::Statement kWriteOne{R"sql(
  WITH new_state AS (
    UPDATE inventory.inventories SET version = $3::bigint, changed_micros = $4::bigint, checksum = $5::bigint, state = $6::bytea
    WHERE realm = $1::text AND id = $2::text
  ), new_history AS (
    INSERT INTO inventory.history VALUES ($1::text, $2::text, $3::bigint, $4::bigint, $7::bigint, $8::bytea)
  )
  INSERT INTO inventory.outcomes VALUES ($1::text, $9::text, $10::bigint, $4::bigint, $11::bytea))sql"};

absl::Status LoadOne(Connection& connection, const inventory::Write& write, Batch& batch) {
  const absl::string_view id = write.locks.inventory_ids[0];
  LK_ASSIGN_OR_RETURN(const postgres::Rows rows,
                      connection.Run(kReadOne, {write.realm, id, write.outcome_key}));
  if (rows.empty()) return absl::NotFoundError("no such inventory");
  inventory::InventoryRow& row = batch.inventories.at(id);
  LK_RETURN_IF_ERROR(inventory::Decode(rows[0], 0, "inventory", id, row.inventory));
  row.changed_micros = rows[0].Int(1);
  batch.now_micros = rows[0].Int(2);
  batch.catalog_edition = rows[0].Int(3);
  if (!rows[0].IsNull(4)) batch.outcomes[write.outcome_key] = {rows[0].Int(4), rows[0].Bytes(5)};
  return absl::OkStatus();
}

// The benchmark sends nothing that the rules refuse, so a refusal is not remembered.
absl::Status StoreOne(Connection& connection, const inventory::Write& write, const Batch& batch) {
  if (batch.history.empty()) return absl::OkStatus();
  const inventory::HistoryRow& change = batch.history[0];
  const inventory::OutcomeRow& outcome = batch.outcomes.at(write.outcome_key);
  const std::string state = batch.inventories.at(change.inventory_id).inventory.SerializeAsString();
  return connection
      .Run(kWriteOne, {write.realm, change.inventory_id, change.version, change.at_micros,
                       inventory::Checksum(state), state, change.previous_micros, change.change,
                       write.outcome_key, outcome.fingerprint, outcome.result})
      .status();
}

class Baseline final : public lairkeep::Service {
 public:
  explicit Baseline(const postgres::Database& database)
      : workers_(database, kBaselineConnections, kBaselineQueue, {.lock = absl::Seconds(4)},
                 postgres::Planning::kOnce) {}

  void AddRoutes(Dispatcher& dispatcher) override {
    dispatcher.Add(this, &Baseline::Handle<v1::PickUpItemRequest, v1::PickUpItemResponse>);
    dispatcher.Add(this, &Baseline::Handle<v1::ConsumeItemRequest, v1::ConsumeItemResponse>);
  }
  RequestLimits request_limits() const override { return inventory::InventoryRequestLimits(); }
  void Drain() override {}

 private:
  template <typename Request, typename Response>
  absl::Status Handle(const CallPtr& call, const Request& request, Response& response) {
    return FinishOnWorker(call, workers_,
                          [this, call, &request, &response](Connection& connection) -> absl::Status {
                            inventory::Writes writes;
                            LK_ASSIGN_OR_RETURN(writes.emplace_back(), inventory::ToWrite(request));
                            writes[0]->realm = call->realm;
                            LK_ASSIGN_OR_RETURN(inventory::Answer result, Commit(connection, writes));
                            inventory::FillReply(result, response);
                            return absl::OkStatus();
                          });
  }

  absl::StatusOr<inventory::Answer> Commit(Connection& connection, const inventory::Writes& writes) {
    inventory::Write& write = *writes[0];
    if (write.request_id.empty()) return absl::InvalidArgumentError("the baseline needs a request id");
    write.Prepare();
    Batch batch(writes);
    LK_RETURN_IF_ERROR(connection.Transaction([&]() -> absl::Status {
      LK_RETURN_IF_ERROR(LoadOne(connection, write, batch));
      auto catalog = catalog_.Find(batch.catalog_edition);
      if (catalog == nullptr) {
        LK_ASSIGN_OR_RETURN(catalog, catalog_.RefreshLocked(connection));
      }
      LK_RETURN_IF_ERROR(inventory::Decide(*catalog, no_conditions_, batch));
      return StoreOne(connection, write, batch);
    }));
    return std::move(inventory::TakeAnswers(batch)[0]);
  }

  inventory::CatalogCache catalog_;
  const inventory::CustomConditions no_conditions_;
  postgres::Workers workers_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Server>> StartBaseline(const postgres::Database& database) {
  return Server::Start({}, database, std::make_unique<Baseline>(database));
}

}  // namespace lairkeep::bench
