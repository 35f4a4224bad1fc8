#include "inventory/economy/read.h"

#include <cmath>
#include <set>

#include "common/base/text.h"
#include "common/yaml/errors.h"
#include "common/yaml/slips.h"
#include "inventory/economy/counters.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/reach.h"
#include "inventory/economy/read_rewards.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

constexpr int64_t kSecondsInADay = 86'400;
constexpr size_t kMaxRewards = 64;

Limit ReadLimit(const yaml::Field& field) {
  yaml::Section section(field);
  Limit limit;
  limit.count = section.Required("count").Integer(1, loot::kMaxQuantity, 1);
  limit.per = static_cast<Limit::Per>(
      std::max(section.Required("per").Choice("kind of holder", Limit::kPerNames), 0));
  const yaml::Field reset = section.Optional("reset"), offset = section.Optional("offset_seconds");
  const int32_t chosen = reset.Choice("period", std::span(Limit::kResetNames).first(Limit::kNever));
  if (chosen >= 0) limit.reset = static_cast<Limit::Reset>(chosen);
  constexpr int64_t kLongestDays[] = {1, 7, 28, 28};
  const int64_t longest = kLongestDays[limit.reset] * kSecondsInADay - 1;
  limit.offset = absl::Seconds(offset.Integer(-longest, longest, 0));
  if (!reset.present()) offset.Reject(R"(has no meaning without "reset")");
  return limit;
}

absl::Time ReadTime(const yaml::Field& field, absl::Time fallback) {
  const absl::StatusOr<absl::Time> time = ParseInstant("", field.scalar());
  if (!time.ok()) field.Reject("must be a time with its zone, such as 2027-03-01T00:00:00Z");
  return time.value_or(fallback);
}

Exchange ReadExchange(const std::string& id, const yaml::Field& field, RewardReader& reader) {
  yaml::Section section(field);
  Exchange exchange{id};
  for (const yaml::Field& cost : section.Optional("costs").List(kMaxCosts))
    exchange.costs.push_back(reader.ReadCost(cost, /*is_spent=*/true));
  for (const yaml::Field& held : section.Optional("requires").List(kMaxCosts))
    exchange.requirements.push_back(reader.ReadCost(held, /*is_spent=*/false));
  for (const yaml::Field& reward : section.Optional("rewards").List(kMaxRewards))
    exchange.rewards.push_back(reader.ReadDrop(reward, /*weighted=*/false));
  if (exchange.costs.empty() && exchange.rewards.empty())
    section.Lacks(R"(an entry under "costs" or "rewards")");
  std::set<std::pair<Limit::Per, Limit::Reset>> kinds;
  for (const yaml::Field& entry : section.Optional("limits").List(kMaxLimits)) {
    const Limit& limit = exchange.limits.emplace_back(ReadLimit(entry));
    if (!kinds.emplace(limit.per, limit.reset).second)
      entry.Reject(R"(has the same "per" and "reset" as another)");
  }
  exchange.player_callable = section.Optional("player_callable").Bool();
  yaml::Section available(section.Optional("available"));
  exchange.from = ReadTime(available.Optional("from"), exchange.from);
  const yaml::Field until = available.Optional("until");
  exchange.until = ReadTime(until, exchange.until);
  if (exchange.until <= exchange.from) until.Reject(R"(must be later than "from")");
  return exchange;
}

void CheckReach(const Economy& economy, const Exchange& exchange, const yaml::Field& field,
                yaml::Report& report) {
  if (Reach(economy, exchange.rewards).Worst([](const Drop&) { return 1; }, 1) > kMaxDraws)
    return report.Error(field.mark(),
                        yaml::OverLimit("draws in one run of " + Quoted(exchange.id), kMaxDraws));
  if (CounterKeys(economy, exchange, Holder(v1::Inventory())).size() >
      kMaxPityCounters + exchange.limits.size())
    report.Error(field.mark(), yaml::OverLimit("entries with pity within reach of " + Quoted(exchange.id),
                                               kMaxPityCounters));
}

void ReadOfferRules(const yaml::Field& field, const RewardReader& reader, OfferRules& rules) {
  constexpr int64_t kMostOpen = 1'000'000;
  yaml::Section section(field);
  rules.player_callable = section.Optional("player_callable").Bool();
  rules.max_lifetime_seconds =
      section.Optional("max_lifetime_seconds").Integer(1, kMaxLifetimeSeconds, rules.max_lifetime_seconds);
  rules.max_open_from_owner =
      section.Optional("max_open_from_owner").Integer(0, kMostOpen, rules.max_open_from_owner);
  rules.max_open_to_owner =
      section.Optional("max_open_to_owner").Integer(0, kMostOpen, rules.max_open_to_owner);
  yaml::Section fee(section.Optional("fee"));
  rules.fee_item_id = reader.ReadItem(fee.Required("item"));
  rules.fee = std::lround(fee.Required("percent").Number(0, 100) * (OfferRules::kWholeFee / 100.0));
}

void ReadWhole(const yaml::Field& root, const Catalog* catalog, yaml::Report& report, Economy& economy) {
  yaml::Section file(root);
  RewardReader reader(file.Optional("loot_tables"), catalog, report, economy);
  for (const auto& [id, field] : file.Optional("exchanges").Table()) {
    const Exchange& exchange = economy.exchanges[id] = ReadExchange(id, field, reader);
    if (!report.failed()) CheckReach(economy, exchange, field, report);
  }
  ReadOfferRules(file.Optional("offers"), reader, economy.offers);
}

EconomyFile ReadText(absl::string_view text, const Catalog* catalog, bool stored) {
  yaml::Report report(stored);
  yaml::Document document;
  Parse(text, report, document, kMaxEconomyEntries);
  auto economy = std::make_shared<Economy>();
  if (document.root != nullptr)
    ReadWhole({report, document.root, "the file", document.root->mark}, catalog, report, *economy);
  if (!stored && !document.refused) BlameSlip(document.text, report);
  return {report.failed() ? nullptr : std::move(economy), report.Diagnostics()};
}

}  // namespace

absl::Status EconomyFile::status(absl::string_view name) const {
  return economy != nullptr ? absl::OkStatus() : InvalidEconomy(ListErrors(diagnostics, name));
}

EconomyFile ReadEconomy(absl::string_view text, const Catalog* catalog) {
  return ReadText(text, catalog, /*stored=*/false);
}

EconomyFile ReadStoredEconomy(absl::string_view text) { return ReadText(text, nullptr, /*stored=*/true); }

}  // namespace lairkeep::inventory
