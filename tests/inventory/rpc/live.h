#pragma once

#include "inventory/store/numbering.h"
#include "tests/inventory/rpc/market.h"

namespace lairkeep::inventory {

class Live : public Market {
 protected:
  void CatchUp(const std::string& realm = "default") {
    while (Must(NumberRealm(numbering_, realm, IfHeld::kWait))) {
    }
  }

  // "a2 b1 !a": each change's inventory and version, and each refusal's inventory.
  static std::string Show(const google::protobuf::RepeatedPtrField<v1::RealmChange>& changes) {
    return absl::StrJoin(changes, " ", [](std::string* out, const v1::RealmChange& entry) {
      entry.has_refusal() ? absl::StrAppend(out, "!", entry.inventory_id())
                          : absl::StrAppend(out, entry.inventory_id(), entry.change().version());
    });
  }

  v1::SearchChangesResponse Search(const std::string& filter, const std::string& more = "") {
    CatchUp();
    v1::SearchChangesResponse all;
    do {
      const auto page =
          Must(two.Call(&Stub::SearchChanges, absl::StrCat("filter {", filter, "} ", more, " page_token: '",
                                                           all.next_page_token(), "'")));
      all.clear_next_page_token();
      all.MergeFrom(page);
    } while (!all.next_page_token().empty());
    return all;
  }
  std::string Found(const std::string& filter, const std::string& more = "page_size: 2") {
    return Show(Search(filter, more).changes());
  }

  v1::GetSupplyResponse Supply(const std::string& item_id, const std::string& realm = "default") {
    CatchUp(realm);
    return Must(two.Call(&Stub::GetSupply, absl::StrCat("realm: '", realm, "' item_id: '", item_id, "'")));
  }

  std::string Freeze(const std::string& fields) {
    return Verdict(one.Call(&Stub::FreezeOwner, fields + " reason: 'cheat'"));
  }

  void Offer(const std::string& id, const std::string& from, const std::string& terms) {
    Must(one.Call(&Stub::CreateOffer,
                  absl::StrCat("offer_id: '", id, "' inventory_id: '", from, "' ", terms)));
  }

 private:
  Connection numbering_{database.Serving("inventory"), postgres::kPatient};
};

}  // namespace lairkeep::inventory
