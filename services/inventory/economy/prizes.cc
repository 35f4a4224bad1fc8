#include "inventory/economy/prizes.h"

#include <algorithm>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

// Tighten() walks all the entries for each prize, so only this many of an exchange's prizes get it.
constexpr int kMaxTightenedPrizes = 64;

int64_t EntriesPerDraw(const Prize& prize, const Drop& drop) {
  return prize.item->rules().unique() ? drop.max : 1;
}

// The entries that every run gives.
void ForEachCertain(const Economy& economy, const std::vector<Drop>& drops,
                    absl::FunctionRef<void(const Drop&)> visit) {
  for (const Drop& drop : drops) {
    if (!drop.item_id.empty()) visit(drop);
    if (drop.table != Drop::kNoTable) ForEachCertain(economy, economy.tables[drop.table].guaranteed, visit);
  }
}

}  // namespace

absl::StatusOr<Prizes> Prizes::Of(const Rulebook& rulebook, const Exchange& exchange, int64_t times) {
  const Economy& economy = *rulebook.catalog.economy();
  Prizes prizes(economy, exchange, times);
  prizes.rolled_ = !std::ranges::all_of(exchange.rewards, &Drop::is_fixed);
  const auto too_much = [&](int64_t actual, int64_t limit, absl::string_view unit) {
    return WouldPassLimit(absl::StrCat("at worst, ", times, " of ", Quoted(exchange.id)), actual, limit,
                          unit);
  };
  const int64_t draws =
      prizes.rolled_ ? CappedProduct(times, prizes.reach_.Worst([](const Drop&) { return 1; }, 1)) : 0;
  if (draws > kMaxDraws) return too_much(draws, kMaxDraws, "draws");

  absl::Status status;
  absl::flat_hash_map<std::string, size_t> by_kind;
  struct Sum {
    int64_t quantity = 0;
    int entries = 0;
  };
  absl::flat_hash_map<const v1::Item*, Sum> by_item;
  prizes.reach_.ForEachItem([&](const Drop& drop, int64_t draws_in_a_run) {
    const v1::Item* item = rulebook.catalog.Find(drop.item_id);
    if (item == nullptr) return status.Update(ItemNotFound(drop.item_id));
    const bool merges = drop.rolled.empty() && !item->rules().unique();
    const size_t next = prizes.all_.size();
    const size_t index =
        merges ? by_kind.try_emplace(KindKey(item->item_id(), drop.attributes), next).first->second : next;
    const int64_t lifetime = item->rules().lifetime_seconds();
    if (index == next)
      prizes.all_.push_back(
          {item, &drop, merges, lifetime == 0 ? "" : FormatInstant(SecondsAfter(rulebook.now, lifetime))});
    prizes.index_[&drop] = index;

    Prize& prize = prizes.all_[index];
    const int64_t count = CappedProduct(draws_in_a_run, times), quantity = CappedProduct(count, drop.max);
    prize.quantity = CappedSum(prize.quantity, quantity);
    prize.stacks =
        merges ? StacksFor(prize.quantity, *item) : CappedProduct(count, StacksFor(drop.max, *item));
    prize.mailbox_entries = merges ? 1 : CappedProduct(count, EntriesPerDraw(prize, drop));
    Sum& sum = by_item[item];
    sum = {CappedSum(sum.quantity, quantity), sum.entries + 1};
  });
  LK_RETURN_IF_ERROR(status);
  int tightened = 0;
  for (Prize& prize : prizes.all_) {
    const Sum& sum = by_item[prize.item];
    prize.of_its_item = sum.quantity;
    if (sum.entries > 1 && ++tightened <= kMaxTightenedPrizes) prizes.Tighten(prize);
    if (prize.of_its_item > kMaxQuantity)
      return too_much(prize.of_its_item, kMaxQuantity, prize.item->item_id());
  }
  ForEachCertain(economy, exchange.rewards,
                 [&](const Drop& drop) { prizes.all_[prizes.index_.at(&drop)].certain = true; });
  const int64_t entries = prizes.MostEntries([](size_t) { return true; });
  if (entries > kMaxReceived) return too_much(entries, kMaxReceived, "different rewards");
  return prizes;
}

void Prizes::Tighten(Prize& prize) const {
  const auto most = [this](auto counts) {
    return CappedProduct(times_,
                         reach_.Worst([&](const Drop& drop) { return counts(Of(drop)) ? drop.max : 0; }));
  };
  prize.of_its_item = most([&prize](const Prize& other) { return other.item == prize.item; });
  prize.quantity = most([&prize](const Prize& other) { return &other == &prize; });
  if (prize.merges) prize.stacks = StacksFor(prize.quantity, *prize.item);
}

// Any prize may be counted either way, so each of these is a bound. Together they are close: the gold of ten
// boxes shares a stack, and their ten rolls cannot each give every entry.
int64_t Prizes::MostPlaces(absl::FunctionRef<int64_t(size_t)> in_all,
                           absl::FunctionRef<int64_t(size_t, const Drop&)> per_draw) const {
  int64_t all_whole = 0, certain_whole = 0;
  for (size_t i = 0; i < all_.size(); ++i) {
    all_whole = CappedSum(all_whole, in_all(i));
    if (all_[i].certain) certain_whole = CappedSum(certain_whole, in_all(i));
  }
  if (all_whole == certain_whole) return all_whole;
  const auto by_draw = [&](bool certain_too) {
    return CappedProduct(times_, reach_.Worst([&](const Drop& drop) {
      const size_t i = index_.at(&drop);
      return in_all(i) > 0 && (certain_too || !all_[i].certain) ? per_draw(i, drop) : 0;
    }));
  };
  return std::min({all_whole, by_draw(true), CappedSum(certain_whole, by_draw(false))});
}

int64_t Prizes::MostEntries(absl::FunctionRef<bool(size_t)> counts) const {
  return MostPlaces([&](size_t i) { return counts(i) ? all_[i].mailbox_entries : 0; },
                    [&](size_t i, const Drop& drop) { return EntriesPerDraw(all_[i], drop); });
}

}  // namespace lairkeep::inventory
