#include "tools/inspect/odds.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "common/text/table.h"
#include "common/yaml/errors.h"
#include "inventory/economy/odds.h"
#include "inventory/economy/reach.h"

namespace lairkeep::inventory {
namespace {

std::string Percent(double share) { return absl::StrFormat("%.6g%%", 100 * share); }

std::string Range(int64_t least, int64_t most) {
  return least == most ? absl::StrCat(least) : absl::StrCat(least, " to ", most);
}

std::string EntryName(const Economy& economy, const Drop& drop) {
  if (drop.table != Drop::kNoTable) return "table " + economy.tables[drop.table].name;
  return drop.item_id.empty() ? "nothing" : Describe(drop.item_id, drop.attributes);
}

std::string RolledValues(const RolledAttribute& rolled) {
  if (rolled.choices.empty()) return Range(rolled.min, rolled.max) + ", each as likely";
  double total = 0;
  for (const auto& choice : rolled.choices) total += choice.weight;
  return absl::StrJoin(rolled.choices, ", ", [total](std::string* out, const auto& choice) {
    absl::StrAppend(out, choice.value, " ", Percent(choice.weight / total));
  });
}

std::string ShowTable(const Economy& economy, const LootTable& table) {
  std::vector<TextRow> rows = {{"ENTRY", "QUANTITY", "BY WEIGHT", "WITH PITY", "AT THE LATEST"}};
  std::string attributes;
  const auto add = [&](const Drop& drop, TextRow odds) {
    odds.insert(odds.begin(),
                {EntryName(economy, drop),
                 drop.item_id.empty() && drop.table == Drop::kNoTable ? "" : Range(drop.min, drop.max)});
    rows.push_back(std::move(odds));
    for (const RolledAttribute& rolled : drop.rolled)
      absl::StrAppend(&attributes,
                      Printable(absl::StrCat(rolled.key, " of ", drop.item_id, ": ", RolledValues(rolled))),
                      "\n");
  };
  for (const Drop& drop : table.guaranteed) add(drop, {"always", "always", ""});
  for (const Drop& drop : table.weighted)
    add(drop, {Percent(drop.base_chance), Percent(drop.chance),
               drop.pity == 0 ? "" : absl::StrCat("roll ", drop.pity)});
  const int rolls = table.weighted.empty() ? 0 : table.rolls;
  return absl::StrCat(Printable(table.name), ", with ", rolls, rolls == 1 ? " roll" : " rolls",
                      " for each opening\n", FormatTable(std::move(rows), OtherColumns::kRight), attributes,
                      "\n");
}

}  // namespace

absl::StatusOr<std::string> ShowOdds(const Economy& economy, const std::string& table_name) {
  std::vector<std::string> names;
  names.reserve(economy.tables.size());
  for (const LootTable& table : economy.tables) names.push_back(table.name);
  std::vector<Drop> opening(1);
  opening[0].table = static_cast<int>(std::ranges::find(names, table_name) - names.begin());
  if (opening[0].table == std::ssize(names))
    return absl::NotFoundError(yaml::UnknownName("table", table_name, names));

  std::string text;
  const Reach reach(economy, opening);
  for (auto opened = reach.openings().rbegin(); opened != reach.openings().rend(); ++opened)
    text += ShowTable(economy, economy.tables[opened->first]);
  std::vector<TextRow> yield = {{"ITEM", "AVERAGE FOR EACH OPENING"}};
  for (const auto& [item_id, average] : AverageYield(economy, opening[0].table))
    yield.push_back({item_id, absl::StrFormat("%.6g", average)});
  return text + FormatTable(std::move(yield), OtherColumns::kRight);
}

}  // namespace lairkeep::inventory
