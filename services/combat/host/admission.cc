#include "combat/host/admission.h"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <map>
#include <memory>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "combat/host/limits.h"
#include "combat/sim/characters.h"
#include "combat/sim/validate.h"
#include "common/base/errors.h"
#include "common/base/paging.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::host {
namespace {

// By StatKey().
using Sums = std::map<std::string, double>;

void AddNumbers(const google::protobuf::Map<std::string, std::string>& texts, Sums& sums) {
  for (const auto& [name, text] : texts) {
    const std::string key = sim::StatKey(name);
    // One more than the limit is enough to be refused.
    if (double number = 0; absl::SimpleAtod(text, &number) && std::abs(number) <= kMaxAmount &&
                           CheckId("", key).ok() && (sums.size() <= kMaxStats || sums.contains(key)))
      sums[key] += number;
  }
}

// One inventory to read, and what came of it.
struct Reading {
  std::string inventory_id;
  v1::Player* owner = nullptr;  // Null for the party's.
  bool equipment = false;
  absl::Status verdict;
  std::string owner_id;
  std::vector<std::string> item_ids;  // One for each stack.
  Sums attributes;

  absl::Status Take(const absl::StatusOr<inventory::v1::Inventory>& read) {
    LK_RETURN_IF_ERROR(OwnerVerdict(owner == nullptr ? "" : owner->player_id(), inventory_id, read));
    owner_id = read->owner_id();
    if (!equipment) return absl::OkStatus();
    if (const size_t stacks = read->stacks().size(); stacks > kMaxEquippedStacks)
      return LimitExceeded(absl::StrCat("the equipment ", Quoted(inventory_id)), stacks, kMaxEquippedStacks,
                           "stacks");
    for (const inventory::v1::Stack& stack : read->stacks()) {
      // Inventory removes it only a moment later.
      absl::Time expiry;
      if (absl::ParseTime(absl::RFC3339_full, stack.expires_at(), &expiry, nullptr) && expiry <= absl::Now())
        continue;
      item_ids.push_back(stack.item_id());
      AddNumbers(stack.attributes(), attributes);
    }
    return absl::OkStatus();
  }
};

class Admission : public std::enable_shared_from_this<Admission> {
 public:
  Admission(InventoryClient& inventory, std::vector<v1::Player> players, Done<Admitted> done)
      : inventory_(inventory), players_(std::move(players)), done_(std::move(done)) {}

  void Start(const std::string& realm, const std::string& party_inventory_id) {
    absl::Status malformed = CheckOptionalId("party_inventory_id", party_inventory_id);
    for (v1::Player& player : players_) {
      malformed.Update(sim::ValidatePlayer(player));
      if (!malformed.ok()) break;
      if (!player.inventory_id().empty()) readings_.push_back({player.inventory_id(), &player});
      if (!player.wallet_inventory_id().empty()) readings_.push_back({player.wallet_inventory_id(), &player});
      for (const std::string& id : player.equipment_inventory_ids()) readings_.push_back({id, &player, true});
    }
    if (!party_inventory_id.empty()) readings_.push_back({party_inventory_id});
    if (!malformed.ok()) return done_(malformed);
    if (readings_.empty()) return Finish();
    for (Reading& reading : readings_) {
      inventory_.GetInventory(realm, reading.inventory_id,
                              [self = shared_from_this(), &reading](const auto& read) {
                                reading.verdict = reading.Take(read);
                                if (++self->answered_ == self->readings_.size()) self->ReadItems();
                              });
    }
  }

 private:
  void ReadItems() {
    for (const Reading& reading : readings_) {
      if (!reading.verdict.ok()) return done_(reading.verdict);
      for (const std::string& item_id : reading.item_ids) properties_[item_id];
    }
    if (properties_.empty()) return Finish();
    if (std::ssize(properties_) > kMaxPageSize)
      return done_(
          LimitExceeded("the players' equipment", properties_.size(), kMaxPageSize, "different items"));
    std::vector<std::string> item_ids;
    item_ids.reserve(properties_.size());
    for (const auto& [item_id, sums] : properties_) item_ids.push_back(item_id);
    const auto self = shared_from_this();
    inventory_.GetItems(
        item_ids,
        [self](const inventory::v1::Item& item) {
          AddNumbers(item.properties(), self->properties_[item.item_id()]);
        },
        [self](const absl::Status& status) { status.ok() ? self->Finish() : self->done_(status); });
  }

  void Finish() {
    for (v1::Player& player : players_) {
      if (player.equipment_inventory_ids().empty()) continue;
      Sums sums;
      const auto add = [&](const auto& more) {
        for (const auto& [name, amount] : more) sums[sim::StatKey(name)] += amount;
      };
      add(player.stats());
      for (const Reading& reading : readings_) {
        if (reading.owner != &player) continue;
        add(reading.attributes);
        for (const std::string& item_id : reading.item_ids) add(properties_[item_id]);
      }
      player.clear_stats();
      for (const auto& [name, sum] : sums)
        (*player.mutable_stats())[name] =
            static_cast<float>(std::clamp<double>(sum, -kMaxAmount, kMaxAmount));
    }
    const bool has_party = !readings_.empty() && readings_.back().owner == nullptr;
    done_(Admitted{std::move(players_), has_party ? readings_.back().owner_id : ""});
  }

  InventoryClient& inventory_;
  std::vector<v1::Player> players_;
  const Done<Admitted> done_;
  // Each is written by its own call. The last call to be answered goes on alone.
  std::vector<Reading> readings_;
  std::atomic<size_t> answered_ = 0;
  std::map<std::string, Sums> properties_;  // By item.
};

}  // namespace

void Admit(InventoryClient& inventory, const std::string& realm, std::vector<v1::Player> players,
           const std::string& party_inventory_id, Done<Admitted> done) {
  if (players.empty() && party_inventory_id.empty()) return done(Admitted());
  std::make_shared<Admission>(inventory, std::move(players), std::move(done))
      ->Start(realm, party_inventory_id);
}

}  // namespace lairkeep::combat::host
