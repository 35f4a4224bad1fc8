#include "tools/import/content_names.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "combat/sim/definition.h"
#include "common/base/text.h"

namespace lairkeep::content {
namespace {

// Every tag for which HasTag() finds an item, in lower case.
absl::flat_hash_set<std::string> TagsAndTheirParents(const inventory::Catalog& catalog) {
  absl::flat_hash_set<std::string> tags;
  for (const auto& [key, item] : catalog.items_by_key()) {
    for (const std::string& own : item->tags()) {
      std::string tag = absl::AsciiStrToLower(own);
      while (tags.insert(tag).second && tag.rfind('.') != std::string::npos) tag.resize(tag.rfind('.'));
    }
  }
  return tags;
}

}  // namespace

BossNames BossNames::Of(const combat::CompiledBoss& boss) {
  return {boss.item_ids, boss.definition == nullptr ? "" : boss.definition->loot.exchange_id};
}

NamesByBoss NamesOfBosses(const LiveContent& live) {
  NamesByBoss names;
  for (const auto& [boss_id, boss] : live.bosses)
    names[boss_id] = BossNames::Of(combat::CompileStoredBoss(boss_id, boss.text));
  return names;
}

std::set<std::string> TagsNamed(const inventory::Economy& economy) {
  std::set<std::string> tags;
  for (const auto& [id, exchange] : economy.exchanges) {
    for (const auto& cost : exchange.costs) tags.insert(cost.tag());
    for (const auto& held : exchange.requirements) tags.insert(held.tag());
  }
  tags.erase("");
  return tags;
}

std::map<std::string, std::string> BrokenNames(const inventory::Catalog& catalog,
                                               const inventory::Economy& economy, const NamesByBoss& bosses) {
  std::map<std::string, std::string> broken;
  const absl::flat_hash_set<std::string> tags = TagsAndTheirParents(catalog);
  for (const std::string& tag : TagsNamed(economy)) {
    if (!tags.contains(absl::AsciiStrToLower(tag)))
      broken.emplace("an exchange asks for the tag " + Quoted(tag) + ", which no item has", "");
  }
  const auto check_rewards = [&](const std::string& giver, const std::vector<inventory::Drop>& drops) {
    for (const inventory::Drop& drop : drops) {
      const inventory::v1::Item* item = catalog.Find(drop.item_id);
      if (item != nullptr && item->retired())
        broken.emplace(absl::StrCat(giver, " gives the item ", Quoted(item->item_id()), ", which is retired"),
                       "");
    }
  };
  for (const auto& [id, exchange] : economy.exchanges)
    check_rewards("the exchange " + Quoted(id), exchange.rewards);
  for (const inventory::LootTable& table : economy.tables) {
    check_rewards("the loot table " + Quoted(table.name), table.guaranteed);
    check_rewards("the loot table " + Quoted(table.name), table.weighted);
  }
  for (const auto& [boss_id, names] : bosses) {
    const std::string boss = "the boss " + Quoted(boss_id);
    for (const std::string& item_id : names.item_ids) {
      if (catalog.Find(item_id) == nullptr)
        broken.emplace(absl::StrCat(boss, " names the item ", Quoted(item_id), ", which the catalogue lacks"),
                       boss_id);
    }
    if (!names.exchange_id.empty() && economy.Find(names.exchange_id) == nullptr)
      broken.emplace(
          absl::StrCat(boss, " names the exchange ", Quoted(names.exchange_id), ", which the economy lacks"),
          boss_id);
  }
  return broken;
}

}  // namespace lairkeep::content
