#include "inventory/economy/read_rewards.h"

#include <algorithm>
#include <set>

#include "absl/strings/numbers.h"
#include "common/base/text.h"
#include "common/loot/read.h"
#include "common/yaml/errors.h"
#include "inventory/economy/odds.h"
#include "inventory/rules/limits.h"

namespace lairkeep::inventory {
namespace {

// About a second's work, on each replica that loads the file.
constexpr int64_t kMaxOddsEffort = 300'000'000;
constexpr int64_t kMaxRolledNumber = 1'000'000'000;

void ReadRolled(const yaml::Field& field, RolledAttribute& rolled) {
  if (field.is_list()) {
    const std::vector<yaml::Field> bounds = field.List(2);
    if (bounds.size() == 2) {
      rolled.min = bounds[0].Integer(-kMaxRolledNumber, kMaxRolledNumber, 0);
      rolled.max = bounds[1].Integer(-kMaxRolledNumber, kMaxRolledNumber, rolled.min);
    }
    if (bounds.size() < 2 || rolled.max < rolled.min) field.Reject("must be [least, most], in that order");
    return;
  }
  for (const auto& [value, weight] : field.Table())
    rolled.choices.push_back({value, weight.Positive(loot::kMaxWeight)});
  if (rolled.choices.empty()) field.Reject("must have at least one value with its weight");
}

void ReadRewardAttributes(const yaml::Field& field, Drop& drop) {
  for (const auto& [key, value] : field.Table()) {
    size_t longest = 0;
    if (value.is_list() || value.is_map()) {
      RolledAttribute& rolled = drop.rolled.emplace_back(RolledAttribute{key});
      ReadRolled(value, rolled);
      longest = std::max(absl::StrCat(rolled.min).size(), absl::StrCat(rolled.max).size());
      for (const RolledAttribute::Choice& choice : rolled.choices)
        longest = std::max(longest, choice.value.size());
    } else {
      longest = (drop.attributes[key] = value.Text(kMaxRewardAttributeBytes)).size();
    }
    drop.most_attribute_bytes += static_cast<int64_t>(key.size() + longest + kBytesPerAttribute);
  }
  if (drop.most_attribute_bytes > static_cast<int64_t>(kMaxRewardAttributeBytes))
    field.Reject(absl::StrCat("can come to more than ", kMaxRewardAttributeBytes, " bytes"));
}

}  // namespace

RewardReader::RewardReader(const yaml::Field& tables, const Catalog* catalog, yaml::Report& report,
                           Economy& economy)
    : catalog_(catalog), report_(report), economy_(economy) {
  for (const auto& [name, field] : tables.Table()) {
    tables_.emplace(name, Named{field});
    table_names_.push_back(name);
  }
  for (auto& [name, named] : tables_) {
    if (named.index == Drop::kNoTable) ReadTable(name, named);
  }
}

std::string RewardReader::ReadItem(const yaml::Field& field) const {
  std::string item_id = field.Text(kMaxIdBytes);
  if (item_id.empty() || catalog_ == nullptr || catalog_->Find(item_id) != nullptr || report_.full())
    return item_id;
  std::vector<std::string> known;
  for (const auto& [key, item] : catalog_->items_by_key()) known.push_back(item->item_id());
  std::ranges::sort(known);
  report_.Error(field.mark(), yaml::UnknownName("item", item_id, known));
  return item_id;
}

v1::Cost RewardReader::ReadCost(const yaml::Field& field, bool is_spent) const {
  yaml::Section section(field);
  v1::Cost cost;
  const yaml::Field item = section.Optional("item"), tag = section.Optional("tag");
  if (!item.present() && !tag.present()) section.Lacks(R"("item" or "tag")");
  if (item.present()) tag.Reject(R"(cannot share an entry with "item")");
  cost.set_item_id(ReadItem(item));

  cost.set_tag(tag.Text(kMaxIdBytes));
  cost.set_quantity(section.Optional("quantity").Integer(1, loot::kMaxQuantity, 1));
  const yaml::Field attributes = section.Optional("attributes");
  for (const auto& [key, value] : attributes.Table())
    (*cost.mutable_attributes())[key] = value.Text(kMaxRewardAttributeBytes);
  if (ByteCount(cost.attributes()) > kMaxRewardAttributeBytes)
    attributes.Reject(absl::StrCat("come to more than ", kMaxRewardAttributeBytes, " bytes"));
  // A vendor must not take an enchanted sword for a plain one, but a worn hammer is still a hammer.
  cost.set_any_attributes(section.Optional("any_attributes").Bool(!is_spent));
  return cost;
}

Drop RewardReader::ReadDrop(const yaml::Field& field, bool weighted) {
  yaml::Section section(field);
  Drop drop;
  const yaml::Field item = section.Optional("item"), table = section.Optional("table");
  const bool gives_nothing = !item.present() && !table.present();
  if (gives_nothing && !weighted) section.Lacks(R"("item" or "table")");
  if (item.present()) table.Reject(R"(cannot share an entry with "item")");
  drop.item_id = ReadItem(item);
  if (!item.present()) drop.table = TableNamed(table);
  loot::ReadEntry(section, weighted, drop);
  const yaml::Field attributes = section.Optional("attributes");
  item.present() ? ReadRewardAttributes(attributes, drop)
                 : attributes.Reject(R"(has no meaning without "item")");
  if (weighted) {
    const yaml::Field pity = section.Optional("pity");
    drop.pity = static_cast<int>(pity.Integer(2, kMaxPity, 0));
    if (gives_nothing) pity.Reject("has no meaning in an entry that gives nothing");
  } else {
    section.Forbid({"weight", "pity"}, R"(has a meaning only under "weighted")");
  }
  return drop;
}

int RewardReader::TableNamed(const yaml::Field& field) {
  if (!field.present()) return Drop::kNoTable;
  const auto found = tables_.find(field.scalar());
  if (found == tables_.end()) {
    field.Choice("table", table_names_);
    return Drop::kNoTable;
  }
  Named& named = found->second;
  if (named.is_open) {
    field.Reject("leads back to the table that it is in");
    return Drop::kNoTable;
  }
  if (std::ssize(open_) + named.depth > kMaxTableDepth) {
    report_.Error(field.mark(), yaml::OverLimit("levels of tables within tables", kMaxTableDepth));
    return Drop::kNoTable;
  }
  if (named.index == Drop::kNoTable) ReadTable(found->first, named);
  if (!open_.empty()) open_.back()->depth = std::max(open_.back()->depth, named.depth + 1);
  return named.index;
}

void RewardReader::ReadTable(const std::string& name, Named& named) {
  named.is_open = true;
  open_.push_back(&named);
  yaml::Section section(named.field);
  LootTable table{loot::ReadTable<Drop>(section, [this](const yaml::Field& drop,
                                                        bool weighted) { return ReadDrop(drop, weighted); }),
                  name};
  if (table.guaranteed.empty() && table.weighted.empty())
    section.Lacks(R"(an entry under "guaranteed" or "weighted")");
  CheckPity(named.field, table);
  if (!report_.failed()) WorkOutOdds(table);
  open_.pop_back();
  named.is_open = false;
  named.index = static_cast<int>(economy_.tables.size());
  economy_.tables.push_back(std::move(table));
}

void RewardReader::CheckPity(const yaml::Field& field, LootTable& table) {
  std::set<std::pair<std::string, int>> given;
  for (const Drop& drop : table.weighted) {
    if (drop.pity != 0 && !given.emplace(ItemKey(drop.item_id), drop.table).second)
      return field.Reject(
          "has two entries with pity that give the same, and so would share a count; put one in a table of "
          "its own");
  }
  const int64_t effort = OddsEffort(table);
  if (effort < 0)
    return field.Reject(
        absl::StrCat("has pities that, but for the largest, multiply to more than ", kMaxPityStates));
  odds_effort_ += effort;
  if (odds_effort_ > kMaxOddsEffort)
    field.Reject(
        "is one too many of the tables with several large pities, whose exact odds take long to work out");
}

}  // namespace lairkeep::inventory
