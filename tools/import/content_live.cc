#include "tools/import/content_live.h"

#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/channel/channel.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tools/import/import.h"

namespace lairkeep::content {

absl::Status FetchItemsAndEconomy(const Endpoint& service, LiveContent& live, std::ostream& notes) {
  using Stub = inventory::v1::InventoryService::Stub;
  Stub stub(OpenChannel(service));
  LK_ASSIGN_OR_RETURN(live.catalog, inventory::FetchCatalog(stub, notes));
  LK_ASSIGN_OR_RETURN(const auto economy, Call(stub, &Stub::GetEconomy, inventory::v1::GetEconomyRequest()));
  live.economy = {economy.version(), economy.text()};
  inventory::v1::ListItemsRequest again;
  again.set_page_size(1);
  LK_ASSIGN_OR_RETURN(const auto page, Call(stub, &Stub::ListItems, again));
  if (page.version() == live.catalog.version()) return absl::OkStatus();
  return absl::AbortedError("someone changed the catalogue while it was read; run this again");
}

absl::Status FetchBosses(const Endpoint& service, LiveContent& live) {
  using Stub = combat::v1::CombatService::Stub;
  Stub stub(OpenChannel(service));
  combat::v1::ListBossesRequest list;
  list.set_page_size(kMaxPageSize);
  do {
    LK_ASSIGN_OR_RETURN(const auto page, Call(stub, &Stub::ListBosses, list));
    for (const combat::v1::Boss& listed : page.bosses()) {
      combat::v1::GetBossRequest get;
      get.set_boss_id(listed.boss_id());
      LK_ASSIGN_OR_RETURN(const auto reply, Call(stub, &Stub::GetBoss, get));
      live.bosses[listed.boss_id()] = {reply.boss().version(), reply.boss().text()};
    }
    list.set_page_token(page.next_page_token());
  } while (!list.page_token().empty());
  return absl::OkStatus();
}

}  // namespace lairkeep::content
