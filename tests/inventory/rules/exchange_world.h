#pragma once

#include <random>

#include "inventory/economy/exchange.h"
#include "inventory/economy/read.h"
#include "inventory/rules/conservation.h"
#include "tests/inventory/rules/world.h"

namespace lairkeep::inventory {

// Runs exchanges on a World, with seeded dice.
class ExchangeWorld : public World {
 public:
  void Use(const std::string& text) {
    const EconomyFile file = ReadEconomy(text, &catalog);
    Must(file.status("economy"));
    catalog.set_economy(file.economy);
  }

  // "OK", or the error's code and token.
  std::string Buy(const std::string& text) { return Buy(Parse<v1::RunExchangeRequest>(text)); }
  std::string Buy(const v1::RunExchangeRequest& request) {
    std::vector<v1::Inventory*> named;
    for (const std::string& id : request.inventory_ids()) named.push_back(&bags.at(id));
    const Rulebook rules = rulebook();
    Drafts drafts(rules, named);
    Counters edited = counters;
    if (const Exchange* exchange = catalog.economy()->Find(request.exchange_id())) {
      for (const std::string& key : CounterKeys(*catalog.economy(), *exchange, Holder(*named[0])))
        edited.try_emplace(key);
    }
    receipt.Clear();
    throws = 0;
    status = RunExchange(request, drafts, edited, [this] { return ++throws, dice(); }, receipt);
    if (status.ok()) {
      EXPECT_EQ(FindUnconservedItems(drafts.Commit()), std::nullopt);
      counters = std::move(edited);
    } else {
      drafts.Revert();
    }
    return Verdict(status);
  }

  std::mt19937_64 dice{1};  // NOLINT(cert-msc32-c,cert-msc51-cpp,bugprone-random-generator-seed)
  Counters counters;
  // Of the last run.
  v1::Receipt receipt;
  int throws = 0;
};

}  // namespace lairkeep::inventory
