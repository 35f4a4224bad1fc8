#pragma once

#include <memory>
#include <string>

#include "common/channel/channel.h"
#include "inventory/rpc/service.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"
#include "tests/support/reader.h"

namespace lairkeep::test {

// Calls an Inventory service, with requests in Protobuf's text form. Any thread.
class InventoryCaller {
 public:
  using Stub = inventory::v1::InventoryService::Stub;
  using Watcher = Reader<inventory::v1::WatchInventoryResponse>;

  explicit InventoryCaller(const Endpoint& service)
      : address_(service.address), stub_(inventory::v1::InventoryService::NewStub(OpenChannel(service))) {}
  explicit InventoryCaller(const std::string& address) : InventoryCaller(Endpoint{address}) {}

  const std::string& address() const { return address_; }
  Stub& stub() { return *stub_; }

  // replica.Call(&Stub::PickUpItem, "inventory_id: 'bag' item_id: 'potion' quantity: 3")
  template <typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                                const std::string& request) {
    return lairkeep::Call(*stub_, method, Parse<Request>(request));
  }

  inventory::v1::Inventory Get(const std::string& id) {
    return Must(Call(&Stub::GetInventory, "inventory_id: '" + id + "'")).inventory();
  }

  std::unique_ptr<Watcher> Watch(const std::string& request) {
    return std::make_unique<Watcher>(*stub_, &Stub::WatchInventory,
                                     Parse<inventory::v1::WatchInventoryRequest>(request));
  }

 private:
  std::string address_;
  std::unique_ptr<Stub> stub_;
};

// A real Inventory replica in this process, on a free loopback port. The database must have its schema, and
// gets the default items.
class InventoryReplica : public InventoryCaller {
 public:
  explicit InventoryReplica(const postgres::Database& database,
                            const inventory::InventoryOptions& options = {})
      : InventoryReplica(Start(database, options)) {}

  // As on SIGTERM.
  void Stop() { server_.reset(); }

 private:
  static std::unique_ptr<Server> Start(const postgres::Database& database,
                                       const inventory::InventoryOptions& options) {
    Must(inventory::AddDefaultContent(database));
    return Must(inventory::StartInventory({}, database, options));
  }

  explicit InventoryReplica(std::unique_ptr<Server> server)
      : InventoryCaller(server->address()), server_(std::move(server)) {}

  std::unique_ptr<Server> server_;
};

}  // namespace lairkeep::test
