// What players win.
#include <algorithm>

#include "combat/content/errors.h"
#include "combat/content/read_formulas.h"
#include "combat/content/readers.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

int32_t ReadLootItem(Context& context, const Field& field) {
  const std::string item_id = field.Text(kMaxIdBytes);
  if (item_id.empty()) return sim::kNone;
  std::vector<Texts>& items = context.definition.loot.items;
  const auto known =
      std::ranges::find_if(items, [&](Texts item) { return context.definition.Text(item) == item_id; });
  const auto index = static_cast<int32_t>(known - items.begin());
  if (known != items.end()) return index;
  if (items.size() == kMaxLootItems)
    context.report.Error(field.mark(), OverLimit("different items of loot", kMaxLootItems));
  items.push_back(context.Intern(item_id));
  return index;
}

sim::Drop ReadDrop(Context& context, const Field& field, bool weighted) {
  Section section(field);
  sim::Drop drop;
  drop.item = ReadLootItem(context, weighted ? section.Optional("item") : section.Required("item"));
  const Field quantity = section.Optional("quantity");
  if (const std::vector<Field> bounds = quantity.OneOrMore(2); !bounds.empty()) {
    drop.min = bounds.front().Integer(1, kMaxLootQuantity, 1);
    drop.max = bounds.back().Integer(1, kMaxLootQuantity, drop.min);
    if (drop.max < drop.min) quantity.Reject("must be [least, most], in that order");
  }
  if (weighted) drop.weight = section.Required("weight").Positive(kMaxCount);
  drop.condition = ReadFormula(context, section.Optional("if"), {}, {sim::Type::kBool});
  return drop;
}

sim::LootTable ReadLootTable(Context& context, Section& section) {
  sim::LootTable table;
  for (const Field& drop : section.Optional("guaranteed").List(kMaxListEntries))
    table.guaranteed.push_back(ReadDrop(context, drop, false));
  for (const Field& drop : section.Optional("weighted").List(kMaxListEntries))
    table.weighted.push_back(ReadDrop(context, drop, true));
  table.rolls = static_cast<int32_t>(section.Optional("rolls").Integer(0, kMaxLootRolls, 1));
  return table;
}

}  // namespace

void ReadLoot(Context& context, const Field& field) {
  sim::Loot& loot = context.definition.loot;
  Section section(field);
  loot.each = ReadLootTable(context, section);
  loot.condition = ReadFormula(context, section.Optional("if"), {}, {sim::Type::kBool});
  Section party(section.Optional("party"));
  loot.party = ReadLootTable(context, party);
}

}  // namespace lairkeep::combat::content
