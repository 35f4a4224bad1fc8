#include "tools/load/bags.h"

#include "absl/strings/str_cat.h"
#include "common/base/random_id.h"
#include "common/base/status.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/load/channel.h"
#include "tools/load/client_writes.h"
#include "tools/load/streams.h"

namespace lairkeep::load {
namespace {

namespace api = inventory::v1;
using InventoryStub = api::InventoryService::Stub;

constexpr int64_t kStartingQuantity = 500'000;
constexpr int kBagsPerCreation = 200;
constexpr int kWatchConnections = 16;

void AddBagOperation(api::Transaction& transaction, api::OperationKind kind, const std::string& bag,
                     const std::string& item, int64_t quantity) {
  api::Operation& operation = *transaction.add_operations();
  operation.set_kind(kind);
  operation.set_inventory_id(bag);
  operation.set_item_id(item);
  operation.set_quantity(quantity);
}

class BagWriter final : public Caller {
 public:
  BagWriter(InventoryStub& stub, const Bags& bags, const BagCalls& calls)
      : stub_(stub), bags_(bags), calls_(calls) {}

  void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) override {
    bag_ = static_cast<int>(Random() % bags_.count);
    if (!calls_.owners_tokens.empty()) {
      context.AddMetadata(kAuthorization, AsBearer(calls_.owners_tokens.at(bag_)));
    } else if (Random() % 2 == 0) {
      return Await(stub_.AsyncPickUpItem(&context, Filled(pick_up_), &queue), picked_up_);
    }
    Await(stub_.AsyncConsumeItem(&context, Filled(consume_), &queue), consumed_);
  }

 private:
  template <typename Request>
  const Request& Filled(Request& request) {
    request.set_realm(RealmOfBag(bags_, bag_));
    request.set_request_id(calls_.ordered_ids ? OrderedId() : NewRequestId());
    request.set_inventory_id(BagId(bag_));
    request.set_item_id(bags_.item);
    request.set_quantity(1);
    request.set_omit_inventory(calls_.omit_inventory);
    return request;
  }

  InventoryStub& stub_;
  const Bags& bags_;
  const BagCalls& calls_;
  int bag_ = 0;
  api::PickUpItemRequest pick_up_;
  api::PickUpItemResponse picked_up_;
  api::ConsumeItemRequest consume_;
  api::ConsumeItemResponse consumed_;
};

class BatchWriter final : public Caller {
 public:
  BatchWriter(InventoryStub& stub, const Bags& bags, int size) : stub_(stub), bags_(bags), size_(size) {}

  void Start(grpc::ClientContext& context, grpc::CompletionQueue& queue) override {
    request_.Clear();
    request_.set_realm(bags_.realm);
    for (int i = 0; i < size_; ++i) {
      api::Transaction& transaction = *request_.add_transactions();
      transaction.set_request_id(NewRequestId());
      AddBagOperation(transaction, Random() % 2 == 0 ? api::OPERATION_KIND_ADD : api::OPERATION_KIND_REMOVE,
                      BagId(static_cast<int>(Random() % bags_.count)), bags_.item, 1);
    }
    Await(stub_.AsyncBatchTransact(&context, request_, &queue), response_);
  }

  void CountReply(Tally& tally) override {
    if (size_ == 0) ++tally.done;
    for (const api::TransactionResult& result : response_.results()) tally.CountResult(result);
  }

 private:
  InventoryStub& stub_;
  const Bags& bags_;
  const int size_;
  api::BatchTransactRequest request_;
  api::BatchTransactResponse response_;
};

absl::Status CreateRealmsBags(InventoryStub& stub, const Bags& bags, int realm) {
  for (int number = realm; number < bags.count;) {
    api::BatchTransactRequest request;
    request.set_realm(RealmOfBag(bags, realm));
    for (; number < bags.count && request.transactions_size() < kBagsPerCreation; number += bags.realms) {
      const std::string bag = BagId(number);
      api::Transaction& transaction = *request.add_transactions();
      AddBagOperation(transaction, api::OPERATION_KIND_CREATE, bag, "", 0);
      transaction.mutable_operations(0)->set_slot_count(bags.stacks);
      transaction.mutable_operations(0)->set_owner_id(bag);
      transaction.mutable_operations(0)->set_player_writable(bags.player_writable);
      if (bags.stacks > 1)
        AddBagOperation(transaction, api::OPERATION_KIND_ADD, bag, bags.filler, bags.stacks - 1);
      AddBagOperation(transaction, api::OPERATION_KIND_ADD, bag, bags.item, kStartingQuantity);
    }
    LK_ASSIGN_OR_RETURN(const auto response, Call(stub, &InventoryStub::BatchTransact, request));
    for (const api::TransactionResult& result : response.results()) {
      const absl::Status status(static_cast<absl::StatusCode>(result.code()), result.error());
      if (!status.ok() && !absl::IsAlreadyExists(status)) return status;
    }
  }
  return absl::OkStatus();
}

}  // namespace

std::string BagId(int number) { return absl::StrCat("bag-", absl::Dec(number, absl::kZeroPad8)); }

std::string RealmOfBag(const Bags& bags, int number) {
  return bags.realms == 1 ? bags.realm : absl::StrCat(bags.realm, "-", number % bags.realms);
}

absl::Status CreateBags(const Endpoint& service, const Bags& bags) {
  InventoryStub stub(OpenLeanChannel(service));
  for (int realm = 0; realm < bags.realms; ++realm) LK_RETURN_IF_ERROR(CreateRealmsBags(stub, bags, realm));
  return absl::OkStatus();
}

Tally WriteToBags(const Endpoint& service, const Bags& bags, const BagCalls& calls, const Pace& pace) {
  if (calls.through_client) return WriteThroughClient(service, bags, calls.omit_inventory, pace);
  std::deque<InventoryStub> stubs = Connect<InventoryStub>(service, calls.connections);
  size_t callers = 0;
  return Drive(pace, [&]() -> std::unique_ptr<Caller> {
    InventoryStub& stub = stubs[callers++ % stubs.size()];
    if (calls.batch > 0) return std::make_unique<BatchWriter>(stub, bags, calls.batch);
    return std::make_unique<BagWriter>(stub, bags, calls);
  });
}

Tally CallForNothing(const Endpoint& service, const Pace& pace) {
  InventoryStub stub(OpenLeanChannel(service));
  const Bags none;
  return Drive(pace, [&] { return std::make_unique<BatchWriter>(stub, none, 0); });
}

absl::StatusOr<Samples> WatchBags(const Endpoint& service, const Bags& bags,
                                  const std::function<void()>& meanwhile) {
  std::deque<InventoryStub> stubs = Connect<InventoryStub>(service, kWatchConnections);
  Samples delays;
  {
    Streams<api::WatchInventoryResponse> streams(
        [&](int /*index*/, const api::WatchInventoryResponse& message) {
          absl::Time time;
          if (absl::ParseTime(absl::RFC3339_full, message.change().time(), &time, nullptr))
            delays.Add(absl::Now() - time);
        });
    LK_RETURN_IF_ERROR(streams.Open(bags.count, [&](int index, auto* context, auto* queue) {
      api::WatchInventoryRequest request;
      request.set_realm(RealmOfBag(bags, index));
      request.set_inventory_id(BagId(index));
      return stubs[index % kWatchConnections].PrepareAsyncWatchInventory(context, request, queue);
    }));
    meanwhile();
    if (streams.ended() > 0)
      return absl::UnavailableError(absl::StrCat(streams.ended(), " watches were closed"));
  }
  return delays;
}

}  // namespace lairkeep::load
