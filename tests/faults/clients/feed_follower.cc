#include "tests/faults/clients/feed_follower.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "absl/strings/str_join.h"
#include "tests/faults/clients/counts.h"
#include "tests/support/expect.h"

namespace lairkeep::faults {
namespace {

constexpr char kFeedRule[] = "a follower of the feed gets every change once and in order";

std::set<std::string> LiveInventories(Caller& caller, const std::string& realm) {
  std::set<std::string> ids;
  bags::ListInventoriesRequest request;
  request.set_realm(realm);
  request.set_whole_realm(true);
  do {
    const auto page = test::Must(caller.Ask(&BagStub::ListInventories, request));
    for (const bags::Inventory& bag : page.inventories()) ids.insert(bag.inventory_id());
    request.set_page_token(page.next_page_token());
  } while (!request.page_token().empty());
  return ids;
}

// None if it has been erased.
std::vector<int64_t> StoredVersions(Caller& caller, const std::string& realm, const std::string& id) {
  std::vector<int64_t> versions;
  bags::ListChangesRequest request;
  request.set_realm(realm);
  request.set_inventory_id(id);
  request.set_page_size(1'000);
  do {
    const auto page = caller.Ask(&BagStub::ListChanges, request);
    if (absl::IsNotFound(page.status())) break;
    const auto listed = test::Must(page);
    for (const bags::Change& change : listed.changes()) versions.push_back(change.version());
    request.set_page_token(listed.next_page_token());
  } while (!request.page_token().empty());
  return versions;
}

}  // namespace

void FeedFollower::Follow(Caller& caller, const std::atomic<bool>& finishing) {
  bags::ListRealmChangesRequest request;
  request.set_realm(realm_);
  request.set_page_size(500);
  for (absl::Time until = absl::InfiniteFuture(), reached = absl::InfinitePast(); reached < until;) {
    if (finishing) until = std::min(until, absl::Now());
    const auto page = test::Must(caller.Ask(&BagStub::ListRealmChanges, request));
    Take(caller.journal(), page);
    request.set_cursor(page.cursor());
    if (page.more()) continue;
    absl::ParseTime(absl::RFC3339_full, page.as_of(), &reached, nullptr);
    if (absl::Now() > until + kPatience) throw std::runtime_error("the feed stays at " + page.as_of());
    absl::SleepFor(absl::Milliseconds(200));
  }
}

void FeedFollower::Take(Journal& journal, const bags::ListRealmChangesResponse& page) {
  if (page.gap()) journal.Violated(kFeedRule, realm_, " has a gap, though nothing is pruned");
  if (page.rewound()) {
    if (++rewinds_ > journal.count(kRestoresBegun))
      journal.Violated("only a restore rewinds the feed", realm_, " at ", page.cursor());
    journal.Count("feeds rewound by a restore");
    std::erase_if(seen_, [&](const Seen& seen) { return seen.position > page.after_position(); });
  }
  for (const bags::RealmChange& entry : page.changes()) {
    if (!seen_.empty() && entry.position() <= seen_.back().position)
      journal.Violated(kFeedRule, realm_, " went back to ", entry.position());
    seen_.push_back({entry.position(), entry.inventory_id(), entry.change().version()});
  }
  journal.Count("changes followed in the feed", page.changes_size());
}

void FeedFollower::Check(Caller& caller) const {
  std::map<std::string, std::vector<int64_t>> versions;
  for (const std::string& id : LiveInventories(caller, realm_)) versions.try_emplace(id);
  for (const Seen& seen : seen_) versions[seen.inventory_id].push_back(seen.version);
  for (const auto& [id, followed] : versions) {
    const std::vector<int64_t> stored = StoredVersions(caller, realm_, id);
    // Before those, it may have seen an erased inventory that had the same id.
    const auto first = stored.empty() ? followed.end() : std::ranges::find(followed, stored.front());
    if (!std::equal(first, followed.end(), stored.begin(), stored.end()) ||
        std::ranges::adjacent_find(followed, std::greater_equal()) != followed.end())
      caller.journal().Violated(kFeedRule, id, " in ", realm_, ": followed ",
                                absl::StrJoin(followed, " ").substr(0, 300), "; stored ",
                                absl::StrJoin(stored, " ").substr(0, 300));
  }
}

}  // namespace lairkeep::faults
