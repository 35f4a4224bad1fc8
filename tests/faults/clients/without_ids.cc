#include "tests/faults/clients/without_ids.h"

#include "common/base/files.h"
#include "tests/faults/clients/counts.h"
#include "tests/faults/clients/world.h"

namespace lairkeep::faults {

void WriteWithoutIds(Caller& caller, const std::string& name, const std::string& inventory_address) {
  constexpr int kConnections = 3;
  test::Proxy link(std::stoi(inventory_address.substr(inventory_address.rfind(':') + 1)));
  grpc::ChannelArguments arguments;
  arguments.SetServiceConfigJSON(test::Must(ReadFile(SERVICE_CONFIG, 1 << 20)));
  Journal& journal = caller.journal();
  for (int connection = 0; connection < kConnections; ++connection) {
    const auto stub = bags::InventoryService::NewStub(OpenChannel({link.address()}, arguments));
    // Only the first reply on a connection spells this header out.
    link.CutAt("grpc-status", test::Proxy::Moment::kInAnswer);
    for (const char* turn : {"lost", "kept"}) {
      bags::PickUpItemRequest request;
      request.set_inventory_id(PlayerId(caller.dice().Roll(0, kPlayers - 1)));
      request.set_item_id("gold");
      request.set_quantity(1);
      request.set_reason(absl::StrCat(name, "-", connection, "-", turn));
      const auto reply = Call(*stub, &BagStub::PickUpItem, request, kPatience);

      Trade trade{.id = request.reason(), .in_doubt = IsInDoubt(reply.status())};
      trade.effects[request.inventory_id()] = {{"gold", 1}};
      if (reply.ok()) trade.versions[request.inventory_id()] = reply->version();
      if (TokenOf(reply.status()) == "OUTCOME_UNKNOWN") journal.Count(kStoppedRetries);
      journal.Count(kOperations);
      journal.File(&Journal::Files::trades, std::move(trade));
    }
  }
}

}  // namespace lairkeep::faults
