#include "inventory/feed/feed.h"

#include <algorithm>

#include "common/base/clock.h"
#include "common/base/errors.h"
#include "common/telemetry/log.h"

namespace lairkeep::inventory {
namespace {

// The poll checks one slice of the watches at a time, so that hinted ones never wait long behind it.
constexpr size_t kPollSlices = 50;
// With no hints, polling is the only way to learn of other replicas' writes.
constexpr int kDeafSpeedUp = 4;
// Bounds a reply, in which each watch may have a whole inventory.
constexpr size_t kWatchesPerQuery = 128;

template <typename Kind, typename Serve>
void InGroups(std::vector<Kind*>& watches, Serve serve) {
  std::stable_sort(watches.begin(), watches.end(),
                   [](const Kind* a, const Kind* b) { return a->realm < b->realm; });
  for (size_t first = 0, end = 0; first < watches.size(); first = end) {
    while (end < watches.size() && end - first < kWatchesPerQuery &&
           watches[end]->realm == watches[first]->realm)
      ++end;
    serve(absl::MakeSpan(watches).subspan(first, end - first));
  }
}

}  // namespace

Feed::Feed(const postgres::Database& database, const FeedOptions& options)
    : options_(options),
      connection_(database, {}, postgres::Planning::kOnce),
      thread_(options.poll / (kPollSlices * kDeafSpeedUp), [this] { Round(); }),
      hints_(database, options.listen_database.value_or(database), [this](const auto& hints) {
        if (absl::IsUnimplemented(hints.status()) && !std::exchange(warned_of_pooler_, true))
          LogWarning(
              "other replicas' changes reach watchers only by polling, because the database URL leads to a "
              "pooler; set --direct-database-url");
        hearing_hints_ = hints.ok();
        if (hints.ok()) Look(*hints);
      }) {}

void Feed::Add(const std::shared_ptr<Watcher>& watch) {
  absl::Status refusal;
  {
    MutexLock lock(mutex_);
    if (draining_) {
      refusal = ShuttingDown();
    } else if (count_ >= options_.max_watches) {
      refusal = Overloaded("watches", options_.max_watches);
    } else {
      ++count_;
      watches_[watch->hints[0]].insert(watch);
      due_.insert(watch);
    }
  }
  refusal.ok() ? thread_.Wake() : watch->Close(refusal);
}

bool Feed::Unfile(const std::shared_ptr<Watcher>& watch) {
  bool was_filed = false;
  for (const Hint hint : watch->hints) {
    const auto found = watches_.find(hint);
    if (found == watches_.end()) continue;
    was_filed |= found->second.erase(watch) > 0;
    if (found->second.empty()) watches_.erase(found);
  }
  return was_filed;
}

void Feed::Remove(const std::shared_ptr<Watcher>& watch) {
  MutexLock lock(mutex_);
  if (Unfile(watch)) --count_;
  due_.erase(watch);
}

void Feed::Refile(const std::shared_ptr<Watcher>& watch, std::vector<Hint> hints) {
  MutexLock lock(mutex_);
  if (hints == watch->hints || !Unfile(watch)) return;
  watch->hints = std::move(hints);
  for (const Hint hint : watch->hints) watches_[hint].insert(watch);
  // A hint may have come before it was listened for.
  watch->wants_more = true;
}

void Feed::Resume(const std::shared_ptr<Watcher>& watch) {
  {
    MutexLock lock(mutex_);
    due_.insert(watch);
  }
  thread_.Wake();
}

void Feed::Changed(const std::string& realm, const std::vector<absl::string_view>& inventory_ids,
                   const std::vector<std::string>& owner_ids) {
  std::vector<Hint> hints;
  hints.reserve(inventory_ids.size());
  for (const absl::string_view id : inventory_ids) hints.push_back(HintFor(realm, id));
  for (const std::string& id : owner_ids) hints.push_back(HintForOwner(realm, id));
  Look(hints);
  hints_.Announce(hints);
}

void Feed::Look(const std::vector<Hint>& hints) {
  {
    MutexLock lock(mutex_);
    for (const Hint hint : hints) {
      if (const auto found = watches_.find(hint); found != watches_.end()) {
        due_.insert(found->second.begin(), found->second.end());
      }
    }
    if (due_.empty()) return;
  }
  thread_.Wake();
}

void Feed::Drain() {
  {
    MutexLock lock(mutex_);
    draining_ = true;
  }
  thread_.Wake();
}

std::pair<Feed::Watches, Feed::Watches> Feed::TakeDue(bool& draining) {
  const absl::Time now = SteadyNow();
  const bool polling = now >= next_poll_;
  if (polling) {
    poll_slice_ = (poll_slice_ + 1) % kPollSlices;
    next_poll_ = now + options_.poll / (kPollSlices * (hearing_hints_ ? 1 : kDeafSpeedUp));
  }
  MutexLock lock(mutex_);
  draining = draining_;
  Watches polled;
  if (polling || draining) {
    for (const auto& [hint, watches] : watches_) {
      if (!draining && hint % kPollSlices != poll_slice_) continue;
      for (const auto& watch : watches) {
        if (watch->hints[0] != hint) continue;
        const bool followed = std::exchange(watch->followed, false);
        if ((draining || !followed) && !due_.contains(watch)) polled.push_back(watch);
      }
    }
  }
  Watches hinted(due_.begin(), due_.end());
  due_.clear();
  return {std::move(hinted), std::move(polled)};
}

void Feed::Round() {
  bool draining = false;
  const auto [hinted, polled] = TakeDue(draining);
  std::vector<Watch*> under_way, rest;
  std::vector<OwnerWatch*> of_owners;
  for (const Watches* due : {&hinted, &polled}) {
    for (const auto& watch : *due) {
      watch->wants_more = false;
      if (draining && !watch->closed) watch->Close(ShuttingDown());
      if (watch->closed || !watch->HasRoom()) continue;
      if (auto* of_one = dynamic_cast<Watch*>(watch.get())) {
        (due == &hinted && of_one->changed_micros != 0 ? under_way : rest).push_back(of_one);
      } else {
        of_owners.push_back(&dynamic_cast<OwnerWatch&>(*watch));
      }
    }
  }
  InGroups(under_way, [&](absl::Span<Watch* const> group) {
    // After a failure, the poll comes back to them.
    const auto left = Follow(connection_, group);
    if (left.ok()) rest.insert(rest.end(), left->begin(), left->end());
  });
  InGroups(rest, [this](absl::Span<Watch* const> group) { Serve(group); });
  InGroups(of_owners, [this](absl::Span<OwnerWatch* const> group) { Serve(group); });
  for (const Watches* due : {&hinted, &polled}) {
    for (const auto& watch : *due) {
      if (const auto* of_owner = dynamic_cast<OwnerWatch*>(watch.get()))
        Refile(watch, of_owner->WantedHints());
      if (watch->wants_more) Resume(watch);
    }
  }
}

// A watch that is under way outlasts an outage: the poll comes back to it. One that has had nothing is told.
template <typename Kind>
void Feed::Serve(absl::Span<Kind* const> watches) {
  const absl::Status status = CatchUp(connection_, watches, options_.heartbeat);
  if (status.ok() || absl::IsAborted(status)) return;
  for (Kind* watch : watches) {
    if (!watch->started() || !absl::IsUnavailable(status)) watch->Close(status);
  }
}

}  // namespace lairkeep::inventory
