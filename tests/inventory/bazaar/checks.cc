// Holding what the services store against the bazaar's ledger.

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "inventory/rules/contents.h"
#include "tests/inventory/bazaar/bazaar.h"

namespace lairkeep::bazaar {
namespace {

std::vector<bags::Inventory> WholeRealm(Line& line, const std::string& realm) {
  std::vector<bags::Inventory> all;
  std::string token;
  do {
    const auto page = test::Must(
        line.Ask(&Stub::ListInventories,
                 absl::StrCat("realm: '", realm, "' whole_realm: true page_token: '", token, "'")));
    all.insert(all.end(), page.inventories().begin(), page.inventories().end());
    token = page.next_page_token();
  } while (!token.empty());
  return all;
}

inventory::Amounts ContentsOf(const bags::Inventory& bag) {
  inventory::Amounts contents = bag.mailbox();
  for (const bags::Stack& stack : bag.stacks()) contents.Add(inventory::Amount(stack, stack.quantity()));
  return contents;
}

}  // namespace

std::map<std::string, std::string> Bazaar::Violations(Line& line) {
  std::map<std::string, std::string> violations;
  std::vector<Deal> deals;
  {
    MutexLock lock(mutex_);
    deals = deals_;
    if (runs_["rare"] > kCharmsPerRealm)
      violations["no limit is passed"] = absl::StrCat(runs_["rare"], " in the realm");
    for (int i = 0; i < kTraders; ++i) {
      if (runs_["box" + Trader(i)] > kBoxesPerOwner)
        violations["no limit is passed"] = absl::StrCat(runs_["box" + Trader(i)], " by ", Trader(i));
    }
    if (!let_through_.empty()) violations["a fenced writer changes nothing"] = let_through_[0];
  }
  // So that none expires between the pages of a listing.
  for (Deal& deal : deals) {
    const std::string on_offer =
        absl::StrCat("realm: '", kRealms[0], "' offer_id: '", deal.offer.offer_id(), "'");
    bags::OfferState state = test::Must(line.Ask(&Stub::GetOffer, on_offer)).offer().state();
    if (state == bags::OFFER_STATE_OPEN && deal.endings.empty()) {
      Expect("last cancel", line.Ask(&Stub::CancelOffer, on_offer).status(), {"OFFER_ENDED"});
    } else if (deal.endings != std::vector{state} &&
               !(deal.endings.empty() && state == bags::OFFER_STATE_EXPIRED)) {
      violations["each offer ends once"] =
          absl::StrCat(deal.offer.offer_id(), " is ", state, " after ", absl::StrJoin(deal.endings, ", "));
    }
  }
  CheckMover(line, violations);
  CheckHoldings(line, violations);
  return violations;
}

void Bazaar::CheckHoldings(Line& line, std::map<std::string, std::string>& violations) {
  std::map<std::string, Holdings> found;
  Holdings everywhere;
  for (const char* realm : kRealms) {
    for (const bags::Inventory& bag : WholeRealm(line, realm)) {
      const std::string offer_id = bag.inventory_id().substr(bag.inventory_id().rfind('/') + 1);
      const std::string owner_id =
          bag.escrow() ? test::Must(line.Ask(&Stub::GetOffer,
                                             absl::StrCat("realm: '", realm, "' offer_id: '", offer_id, "'")))
                             .offer()
                             .owner_id()
                       : bag.owner_id();
      Count(ContentsOf(bag), 1, found[owner_id]);
      Count(ContentsOf(bag), 1, everywhere);
    }
  }
  for (const auto& [key, quantity] : everywhere) {
    if (absl::StartsWith(key, "charm") && quantity > 1) violations["no instance is in two places"] = key;
  }
  MutexLock lock(mutex_);
  for (const auto& [owner_id, holdings] : ledger_) found.try_emplace(owner_id);
  for (const auto& [owner_id, holdings] : found) {
    if (owner_id == "mover" || holdings == ledger_[owner_id] ||
        (ledger_[owner_id].empty() && ledger_.contains("maybe " + owner_id)))
      continue;
    const auto show = [](const Holdings& side) { return absl::StrJoin(side, " ", absl::PairFormatter("=")); };
    violations["each owner has what its answers come to"] =
        absl::StrCat(owner_id, " has ", show(holdings), ", not ", show(ledger_[owner_id]));
  }
}

void Bazaar::CheckMover(Line& line, std::map<std::string, std::string>& violations) {
  constexpr char kRule[] = "a moved owner is never spendable twice";
  // It finishes any move that is under way.
  for (const int to : {1, 0})
    Expect("last move",
           line.Ask(&Stub::MoveOwner,
                    absl::StrCat(Header(kRealms[1 - to]), "owner_id: 'mover' to_realm: '", kRealms[to], "'"))
               .status(),
           {"OWNER_NOT_FOUND", "MOVE_REFUSED"});
  std::vector<Doubt> spends;
  {
    MutexLock lock(mutex_);
    spends = spends_;
  }
  int64_t coins = 0;
  std::set<std::string> once_keys;
  for (const Doubt& spend : spends) {
    const auto read = line.Ask(
        &Stub::GetOutcome, absl::StrCat("realm: '", spend.realm, "' request_id: '", spend.request_id, "'"));
    const bool applied = read.ok() && read->outcome().code() == 0;
    if (spend.acknowledged && !applied)
      violations["an acknowledged write has its outcome"] = spend.request_id;
    if (applied && !spend.once_key.empty() && !once_keys.insert(spend.once_key).second)
      violations["a once key moves with its owner"] = spend.once_key;
    coins += applied ? 1 : 0;
  }
  int homes = 0;
  for (const char* realm : kRealms) {
    const auto read =
        line.Ask(&Stub::GetInventory, absl::StrCat("realm: '", realm, "' inventory_id: 'mover'"));
    homes += read.ok() ? 1 : 0;
    coins += read.ok() ? inventory::CountHeld(read->inventory(), "coin") : 0;
  }
  if (homes != 1 || coins != kPurse)
    violations[kRule] = absl::StrCat("it is in ", homes, " realms, and has spent or holds ", coins);
}

}  // namespace lairkeep::bazaar
