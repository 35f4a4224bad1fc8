// Running and listing exchanges, with their counters.
#pragma once

#include <string>

#include "common/base/paging.h"
#include "inventory/economy/counters.h"
#include "inventory/store/command.h"

namespace lairkeep::inventory {

const Table& CountersTable();
// Empty if there is no such row.
absl::StatusOr<Counter> LoadCounter(const RowEdits& rows, const RowKey& key);

class ExchangeCommand final : public Command {
 public:
  // The request is valid.
  explicit ExchangeCommand(v1::RunExchangeRequest request) : request_(std::move(request)) {
    request_.clear_fences();
  }

  int64_t Fingerprint() const override;
  Locks NamedLocks() const override {
    return {{request_.inventory_ids().begin(), request_.inventory_ids().end()}};
  }
  std::vector<RowKey> RowsFor(const v1::Inventory& first, const Catalog& catalog) const override;
  absl::Status Apply(const Workbench& bench) const override;

 private:
  v1::RunExchangeRequest request_;
};

// A null player is a game server.
absl::Status ReadExchanges(Connection& connection, const std::string& realm, const Economy& economy,
                           const Player* player, const v1::ListExchangesRequest& request, const Page& page,
                           v1::ListExchangesResponse& response);

}  // namespace lairkeep::inventory
