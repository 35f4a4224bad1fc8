#include "tests/faults/checks/history.h"

#include "absl/strings/str_join.h"
#include "tests/faults/clients/counts.h"
#include "tests/faults/clients/watchers.h"
#include "tests/faults/clients/world.h"

namespace lairkeep::faults {
namespace {

Amounts EffectOf(const bags::Change& change) {
  Amounts effect;
  for (const bags::SlotChange& slot : change.slots()) {
    AddTo(effect, slot.before().item_id(), -slot.before().quantity());
    AddTo(effect, slot.after().item_id(), slot.after().quantity());
  }
  for (const bags::MailboxChange& mail : change.mailbox())
    AddTo(effect, mail.item_id(), mail.after() - mail.before());
  return effect;
}

// What a bag has been, by version.
struct Version {
  uint64_t hash = 0;
  Amounts held;
};
using Past = std::map<int64_t, Version>;

// Null if the version is not stored. Only a promotion may lose one that was seen, and none is ever used
// again.
const Version* Find(Journal& journal, const Past& past, const std::string& bag, int64_t version) {
  if (const auto found = past.find(version); found != past.end()) return &found->second;
  if (journal.count(kExposingPromotions) == 0)
    journal.Violated("what was read is stored", bag, " v", version);
  journal.Count("sightings of unacknowledged commits that a promotion lost");
  return nullptr;
}

void CheckSighting(Journal& journal, const Past& past, const Sighting& sighting) {
  const Version* stored = Find(journal, past, sighting.bag, sighting.version);
  if (stored == nullptr || stored->held == sighting.held) return;
  journal.Violated("a read shows what the history adds up to", sighting.bag, " was read as ",
                   Show({{sighting.version, sighting.held}}));
}

// The watcher itself has checked that it missed nothing.
void CheckWatch(Journal& journal, const Past& past, const BagWatch& watch) {
  journal.Count("changes watched", std::ssize(watch.changes));
  for (const auto& [version, hash] : watch.changes) {
    if (const Version* stored = Find(journal, past, watch.bag, version);
        stored != nullptr && stored->hash != hash)
      journal.Violated("a bag's watcher saw its stored history", watch.bag, " differs at version ", version);
  }
}

void CheckTime(Journal& journal, const std::string& bag, const bags::Change& change) {
  absl::Time time;
  if (!absl::ParseTime(absl::RFC3339_full, change.time(), &time, nullptr) ||
      absl::AbsDuration(time - absl::Now()) > kClockJump / 2) {
    journal.Violated("a change has its true time", bag, " v", change.version(), " has ", change.time());
  }
}

}  // namespace

History::History(Caller& caller) : caller_(caller) {
  for (int i = 0; i < kPlayers; ++i) ReadAndCheck(PlayerId(i));
}

void History::ReadAndCheck(const std::string& bag) {
  Journal& journal = caller_.journal();
  Past past;
  Amounts held;
  bags::ListChangesRequest request;
  request.set_inventory_id(bag);
  request.set_page_size(1'000);
  do {
    const auto page = test::Must(caller_.Ask(&BagStub::ListChanges, request));
    for (const bags::Change& change : page.changes()) {
      Amounts effect = EffectOf(change);
      for (const auto& [item_id, quantity] : effect) AddTo(held, item_id, quantity);
      past[change.version()] = {HashOfChange(change), held};
      CheckTime(journal, bag, change);
      entries_[{bag, change.reason()}].push_back({change.version(), std::move(effect)});
    }
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  if (past.empty()) throw std::runtime_error(bag + " has no history");

  const bags::Inventory now = ReadBag(caller_, bag);
  if (now.version() != past.rbegin()->first) journal.Violated("a bag is at its history's last version", bag);
  CheckSighting(journal, past, {bag, now.version(), HeldIn(now)});
  for (const Sighting& sighting : journal.files().sightings) {
    if (sighting.bag == bag) CheckSighting(journal, past, sighting);
  }
  for (const BagWatch& watch : journal.files().bag_watches) {
    if (watch.bag == bag) CheckWatch(journal, past, watch);
  }
  for (const TakenBack& seen : journal.files().taken_back) {
    if (seen.bag == bag && Find(journal, past, bag, seen.version) != nullptr)
      journal.Violated("no read is stale, and a watch resumes from any stored version", bag, " v",
                       seen.version);
  }
}

std::vector<History::Entry> History::Take(const std::string& bag, const std::string& reason) {
  auto found = entries_.extract({bag, reason});
  return found.empty() ? std::vector<Entry>() : std::move(found.mapped());
}

void History::ReportLeftovers() const {
  for (const auto& [key, entries] : entries_) {
    caller_.journal().Violated("every change was asked for", key.first, " has \"", key.second,
                               "\": ", Show(entries));
  }
}

std::string Show(const std::vector<History::Entry>& entries) {
  if (entries.empty()) return "nothing";
  return absl::StrJoin(entries, "; ", [](std::string* out, const History::Entry& entry) {
    absl::StrAppend(out, "v", entry.version, " ", absl::StrJoin(entry.effect, " ", absl::PairFormatter(":")));
  });
}

void CheckTrades(Journal& journal, History& history) {
  for (const Trade& trade : journal.files().trades) {
    for (const auto& [bag, effect] : trade.effects) {
      std::vector<History::Entry> told;
      if (!trade.versions.empty()) told.push_back({trade.versions.at(bag), effect});
      const std::vector<History::Entry> stored = history.Take(bag, trade.id);
      if (stored == told || (trade.in_doubt && stored.size() == 1)) continue;
      journal.Violated(trade.in_doubt ? "a write with no id is stored at most once"
                       : told.empty() ? "a refused trade changes nothing"
                                      : "an acknowledged trade is stored once",
                       trade.id, " in ", bag, ": told ", Show(told), ", stored ", Show(stored));
    }
  }
}

}  // namespace lairkeep::faults
