#pragma once

#include "common/dispatch/dispatcher.h"
#include "common/postgres/workers.h"
#include "inventory/feed/feed.h"
#include "inventory/store/writer.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {

// Each handler validates on gRPC's thread; everything after the queue runs on a worker.
class Handlers final {
 public:
  // All must outlive the last call.
  struct Parts {
    CatalogCache& catalog;
    const CustomConditions& custom_conditions;
    Feed& feed;
    Writer& writer;
    postgres::Workers& readers;
    postgres::Workers& admin;
    postgres::Workers& movers;
    postgres::Workers& searchers;
  };

  explicit Handlers(const Parts& parts) : parts_(parts) {}

  void AddRoutes(Dispatcher& dispatcher) {
    AddWrites(dispatcher);
    AddReads(dispatcher);
    AddEconomyReads(dispatcher);
    AddAdminCalls(dispatcher);
    AddLiveCalls(dispatcher);
    AddWatch(dispatcher);
  }

 private:
  void AddWrites(Dispatcher& dispatcher);
  template <typename Request, typename Response>
  absl::Status Submit(const CallPtr& call, const Request& request, Response& response);
  absl::Status BatchTransact(const CallPtr& call, const v1::BatchTransactRequest& request,
                             v1::BatchTransactResponse& response);
  absl::Status ImportOwners(const CallPtr& call, const v1::ImportOwnersRequest& request,
                            v1::ImportOwnersResponse& response);
  absl::Status MoveOwner(const CallPtr& call, const v1::MoveOwnerRequest& request,
                         v1::MoveOwnerResponse& response);

  void AddReads(Dispatcher& dispatcher);
  absl::Status GetInventory(const CallPtr& call, const v1::GetInventoryRequest& request,
                            v1::GetInventoryResponse& response);
  absl::Status ListInventories(const CallPtr& call, const v1::ListInventoriesRequest& request,
                               v1::ListInventoriesResponse& response);
  absl::Status ListChanges(const CallPtr& call, const v1::ListChangesRequest& request,
                           v1::ListChangesResponse& response);
  absl::Status ListItems(const CallPtr& call, const v1::ListItemsRequest& request,
                         v1::ListItemsResponse& response);
  absl::Status ListRealms(const CallPtr& call, const v1::ListRealmsRequest& request,
                          v1::ListRealmsResponse& response);
  absl::Status GetInstance(const CallPtr& call, const v1::GetInstanceRequest& request,
                           v1::GetInstanceResponse& response);
  absl::Status GetOutcome(const CallPtr& call, const v1::GetOutcomeRequest& request,
                          v1::GetOutcomeResponse& response);

  void AddEconomyReads(Dispatcher& dispatcher);
  absl::Status GetEconomy(const CallPtr& call, const v1::GetEconomyRequest& request,
                          v1::GetEconomyResponse& response);
  absl::Status ListExchanges(const CallPtr& call, const v1::ListExchangesRequest& request,
                             v1::ListExchangesResponse& response);
  absl::Status GetOffer(const CallPtr& call, const v1::GetOfferRequest& request,
                        v1::GetOfferResponse& response);
  absl::Status ListOffers(const CallPtr& call, const v1::ListOffersRequest& request,
                          v1::ListOffersResponse& response);

  void AddAdminCalls(Dispatcher& dispatcher);
  absl::Status PutEconomy(const CallPtr& call, const v1::PutEconomyRequest& request,
                          v1::PutEconomyResponse& response);
  absl::Status PutItems(const CallPtr& call, const v1::PutItemsRequest& request,
                        v1::PutItemsResponse& response);
  absl::Status EraseOwner(const CallPtr& call, const v1::EraseOwnerRequest& request,
                          v1::EraseOwnerResponse& response);

  void AddLiveCalls(Dispatcher& dispatcher);
  absl::Status ListRealmChanges(const CallPtr& call, const v1::ListRealmChangesRequest& request,
                                v1::ListRealmChangesResponse& response);
  absl::Status SearchChanges(const CallPtr& call, const v1::SearchChangesRequest& request,
                             v1::SearchChangesResponse& response);
  absl::Status GetSupply(const CallPtr& call, const v1::GetSupplyRequest& request,
                         v1::GetSupplyResponse& response);
  absl::Status RevertChanges(const CallPtr& call, const v1::RevertChangesRequest& request,
                             v1::RevertChangesResponse& response);
  absl::Status FreezeOwner(const CallPtr& call, const v1::FreezeOwnerRequest& request,
                           v1::FreezeOwnerResponse& response);
  absl::Status ListOwners(const CallPtr& call, const v1::ListOwnersRequest& request,
                          v1::ListOwnersResponse& response);
  absl::Status GetCaller(const CallPtr& call, const v1::GetCallerRequest& request,
                         v1::GetCallerResponse& response);

  void AddWatch(Dispatcher& dispatcher);
  absl::Status WatchInventory(const std::shared_ptr<Stream<v1::WatchInventoryResponse>>& stream,
                              const v1::WatchInventoryRequest& request);
  absl::Status WatchOwner(const std::shared_ptr<Stream<v1::WatchOwnerResponse>>& stream,
                          const v1::WatchOwnerRequest& request);

  const Parts parts_;
};

}  // namespace lairkeep::inventory
