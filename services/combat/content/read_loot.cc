// What players win.
#include <algorithm>

#include "combat/content/errors.h"
#include "combat/content/read_formulas.h"
#include "combat/content/readers.h"
#include "common/base/text.h"
#include "common/loot/read.h"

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
  loot::ReadEntry(section, weighted, drop);
  drop.condition = ReadFormula(context, section.Optional("if"), {}, {sim::Type::kBool});
  return drop;
}

sim::LootTable ReadLootTable(Context& context, Section& section) {
  return loot::ReadTable<sim::Drop>(
      section, [&](const Field& drop, bool weighted) { return ReadDrop(context, drop, weighted); });
}

}  // namespace

void ReadLoot(Context& context, const Field& field) {
  sim::Loot& loot = context.definition.loot;
  Section section(field);
  loot.each = ReadLootTable(context, section);
  loot.condition = ReadFormula(context, section.Optional("if"), {}, {sim::Type::kBool});
  loot.exchange_id = section.Optional("exchange").Name();
  Section party(section.Optional("party"));
  loot.party = ReadLootTable(context, party);
}

}  // namespace lairkeep::combat::content
