#include "inventory/economy/exchange.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/prizes.h"
#include "inventory/economy/purse.h"
#include "inventory/economy/worst_case.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"

namespace lairkeep::inventory {
namespace {

absl::Status CheckDates(const Exchange& exchange, absl::Time time) {
  if (time < exchange.from)
    return ExchangeNotAvailable(exchange.id, /*is_over=*/false, FormatInstant(exchange.from));
  return time < exchange.until
             ? absl::OkStatus()
             : ExchangeNotAvailable(exchange.id, /*is_over=*/true, FormatInstant(exchange.until));
}

absl::Status CountAgainstLimits(const Exchange& exchange, const Holder& holder, int64_t times,
                                absl::Time time, Counters& counters) {
  for (const Limit& limit : exchange.limits) {
    Counter& counter = counters[LimitKey(exchange, limit, holder)];
    if (IsForgotten(limit, counter, time)) return JudgedTooLate(exchange.id);
    if (const int64_t left = RunsLeft(limit, counter, time); left < times) {
      return ExchangeLimitReached(
          exchange.id, limit.count, Limit::kPerNames[limit.per], left,
          limit.reset == Limit::kNever ? "" : FormatInstant(PeriodOf(limit, time).end));
    }
    CountRuns(limit, times, time, counter);
  }
  return absl::OkStatus();
}

// Or else a member of a chest would use up its owner's runs, and have more of its own.
absl::Status CheckCountersAreOwn(const Player& player, const Exchange& exchange,
                                 const v1::Inventory& inventory) {
  const bool per_owner = std::ranges::count(exchange.limits, Limit::kOwner, &Limit::per) > 0;
  return (per_owner ? inventory.owner_id() == player.id : player.Owns(inventory))
             ? absl::OkStatus()
             : NotOwn(inventory.inventory_id(), "runs an exchange with a limit or pity");
}

absl::Status CheckNoneRetired(const Prizes& prizes) {
  for (const Prize& prize : prizes.all()) {
    if (prize.item->retired())
      return ConditionNotMet(prize.item->item_id(), "is retired, so no exchange that can give it runs");
  }
  return absl::OkStatus();
}

absl::Status PayCosts(const Exchange& exchange, int64_t times, const Purse& purse, v1::Receipt& receipt) {
  if (!exchange.costs.empty()) {
    LK_ASSIGN_OR_RETURN(const Purse payer, purse.With(v1::RIGHT_WITHDRAW));
    // Named items first, so that a tag does not take what only they would do for.
    for (const bool by_tag : {false, true}) {
      for (const v1::Cost& cost : exchange.costs) {
        if (cost.tag().empty() != by_tag)
          LK_RETURN_IF_ERROR(
              payer.Pay(cost, cost.quantity() * times, nullptr, receipt, exchange.requirements));
      }
    }
  }
  for (const v1::Cost& requirement : exchange.requirements) LK_RETURN_IF_ERROR(purse.CheckHolds(requirement));
  return absl::OkStatus();
}

// What does not fit is mailed if it `may_mail`, and is there even after an error.
absl::Status Grant(const Prize& prize, const Attributes& attributes, int64_t quantity, const Purse& purse,
                   bool may_mail, v1::Receipt& receipt) {
  const bool unique = prize.item->rules().unique();
  const int64_t each = unique ? 1 : quantity;
  absl::Status status;
  for (int64_t done = 0; done < quantity; done += each) {
    const std::string instance_id = unique ? purse.drafts()[0]->rulebook().new_instance_id() : "";
    const Consignment goods{
        *prize.item, {prize.item->item_id(), attributes, instance_id, "", prize.expires_at}, Hands::kNew};
    const int64_t stowed = purse.Stow(goods, each, receipt);
    if (stowed == each) continue;
    if (!may_mail) return purse.WhyNoRoom(goods, done + stowed, quantity);
    status.Update(purse.Post(goods, each - stowed, receipt));
  }
  return status;
}

}  // namespace

absl::Status RunExchange(const v1::RunExchangeRequest& request, Drafts& drafts, Counters& counters, Dice dice,
                         v1::Receipt& receipt) {
  const Rulebook& rulebook = drafts.rulebook();
  const Economy& economy = *rulebook.catalog.economy();
  if (request.expected_economy_version() != 0 && request.expected_economy_version() != economy.version)
    return VersionMismatch("the economy", economy.version, request.expected_economy_version());
  const Exchange* exchange = economy.Find(request.exchange_id());
  if (exchange == nullptr) return ExchangeNotFound(request.exchange_id());
  if (rulebook.player != nullptr && !exchange->player_callable)
    return NotForPlayers("the exchange " + Quoted(exchange->id));

  if (rulebook.player != nullptr && !request.judged_at().empty()) return NotForPlayers("judged_at");

  LK_ASSIGN_OR_RETURN(const Purse purse,
                      Purse::Open(drafts, request.inventory_ids_size(), request.expected_owner_id()));
  LK_ASSIGN_OR_RETURN(const Purse receiver,
                      exchange->rewards.empty() ? purse : purse.With(v1::RIGHT_DEPOSIT));
  if (!exchange->costs.empty()) LK_RETURN_IF_ERROR(purse.With(v1::RIGHT_WITHDRAW).status());
  const Holder holder(purse.first());
  const auto is_personal = [](const auto& counter) {
    return !absl::StartsWith(counter.first, CounterPrefix(Limit::kRealm, ""));
  };
  if (std::ranges::any_of(counters, is_personal)) {
    if (holder.owner_id.empty())
      return NoOwner(purse.first().inventory_id(), "an exchange with a limit or pity");
    if (rulebook.player != nullptr)
      LK_RETURN_IF_ERROR(CheckCountersAreOwn(*rulebook.player, *exchange, purse.first()));
  }

  const int64_t times = std::max(request.times(), 1);
  const absl::Time time = std::min(InstantOrNever(request.judged_at()), rulebook.now);
  LK_RETURN_IF_ERROR(CheckDates(*exchange, time));
  LK_RETURN_IF_ERROR(CountAgainstLimits(*exchange, holder, times, time, counters));
  LK_ASSIGN_OR_RETURN(const Prizes prizes, Prizes::Of(rulebook, *exchange, times));
  // A late reward has been won already, like a fight's other loot.
  if (request.judged_at().empty()) LK_RETURN_IF_ERROR(CheckNoneRetired(prizes));
  LK_RETURN_IF_ERROR(PayCosts(*exchange, times, purse, receipt));
  const bool may_mail = request.overflow() == v1::OVERFLOW_MAILBOX;
  if (prizes.are_rolled())
    LK_RETURN_IF_ERROR(CheckEveryOutcomeFits(exchange->id, prizes, receiver, may_mail));

  // Once anything is rolled, nothing refuses: were the check above ever wrong, the mailbox takes the rest.
  absl::Status obstacle;
  const auto receive = [&](const Drop& drop, const Attributes& attributes, int64_t quantity) {
    obstacle.Update(
        Grant(prizes.Of(drop), attributes, quantity, receiver, may_mail || prizes.are_rolled(), receipt));
  };
  const Roller roller{economy, dice, holder.owner_id, counters, rulebook.now, receive};
  for (const Drop& reward : exchange->rewards) roller.Give(reward, times);
  receipt.set_economy_version(economy.version);
  return prizes.are_rolled() ? absl::OkStatus() : obstacle;
}

}  // namespace lairkeep::inventory
