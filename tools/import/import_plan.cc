#include "tools/import/import_plan.h"

#include <set>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/canonical.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// By PropertyKey.
using Spellings = absl::flat_hash_map<std::string, std::string>;

// Of several spellings, the first in alphabetical order, so that the choice never varies.
void NoteSpellings(const v1::Item& item, Spellings& spellings) {
  for (const auto& [key, value] : item.properties()) {
    std::string& spelling = spellings[PropertyKey(key)];
    if (spelling.empty() || key < spelling) spelling = key;
  }
}

// Games look a property up by its key, so that stays as the item has it, or else as the catalogue does.
void KeepSpellings(const v1::Item* old, Spellings& of_catalog, v1::Item& item) {
  Spellings own;
  if (old != nullptr) NoteSpellings(*old, own);
  Attributes properties;
  for (const auto& [key, value] : item.properties()) {
    const std::string folded = PropertyKey(key);
    properties[(own.contains(folded) ? own : of_catalog).try_emplace(folded, key).first->second] = value;
  }
  item.mutable_properties()->swap(properties);
}

void KeepWhatTheFileLacks(const v1::Item& old, FileItem& row) {
  const RoleSet& given = row.given;
  v1::Item& item = row.item;
  for (const auto& property : old.properties()) {
    if (!row.columns->keys.contains(PropertyKey(property.first))) item.mutable_properties()->insert(property);
  }
  *item.mutable_conditions() = old.conditions();
  if (!given[kName]) item.set_name(old.name());
  if (!given[kMaxStack]) item.set_max_stack(old.max_stack());
  if (!given[kTags]) *item.mutable_tags() = old.tags();
  if (!given[kRetired]) item.set_retired(old.retired());
  if (!given[kMaxHeld]) item.set_max_held(old.max_held());
  v1::ItemRules& rules = *item.mutable_rules();
  if (!given[kUnique]) rules.set_unique(old.rules().unique());
  if (!given[kBind]) rules.set_bind(old.rules().bind());
  if (!given[kBindToAccount]) rules.set_bind_to_account(old.rules().bind_to_account());
  if (!given[kLifetime]) rules.set_lifetime_seconds(old.rules().lifetime_seconds());
  if (!given[kIndex]) {
    item.set_index(old.index());
    item.set_has_index(old.has_index());
  }
}

std::string ShowConditions(const v1::Item& item) {
  const auto show = [](std::string* out, const v1::Condition& condition) {
    out->append(Printable(condition.ShortDebugString()));
  };
  return absl::StrCat("[", absl::StrJoin(item.conditions(), "; ", show), "]");
}

std::vector<std::string> Differences(const v1::Item& old, const v1::Item& item) {
  std::vector<std::string> found;
  const auto compare = [&](absl::string_view field, auto show) {
    const auto before = show(old), after = show(item);
    if (before != after) found.push_back(absl::StrCat(Printable(field), " ", before, " -> ", after));
  };
  const auto compare_text = [&](absl::string_view field, auto text) {
    if (text(old) != text(item))
      found.push_back(absl::StrCat(Printable(field), " ", Quoted(text(old)), " -> ", Quoted(text(item))));
  };
  compare_text("name", [](const v1::Item& i) { return i.name(); });
  compare("max_stack", [](const v1::Item& i) { return i.max_stack(); });
  compare("max_held", [](const v1::Item& i) { return i.max_held(); });
  compare("index", [](const v1::Item& i) { return i.has_index() ? absl::StrCat(i.index()) : "none"; });
  const auto flag = [](bool value) { return std::string(value ? "true" : "false"); };
  compare("retired", [&](const v1::Item& i) { return flag(i.retired()); });
  compare("rules.unique", [&](const v1::Item& i) { return flag(i.rules().unique()); });
  compare("rules.bind", [](const v1::Item& i) { return v1::Bind_Name(i.rules().bind()); });
  compare("rules.bind_to_account", [&](const v1::Item& i) { return flag(i.rules().bind_to_account()); });
  compare("rules.lifetime_seconds", [](const v1::Item& i) { return i.rules().lifetime_seconds(); });
  compare_text("tags", [](const v1::Item& i) { return absl::StrJoin(i.tags(), ", "); });
  compare("conditions", ShowConditions);
  if (Equal(old.properties(), item.properties())) return found;
  std::set<std::string> keys;
  for (const v1::Item* side : {&old, &item}) {
    for (const auto& [key, value] : side->properties()) keys.insert(key);
  }
  for (const std::string& key : keys) {
    compare_text(key, [&key](const v1::Item& i) {
      return i.properties().contains(key) ? i.properties().at(key) : "";
    });
  }
  return found;
}

// `item` is what should be stored, and is not yet normalized. `old` may be null.
void AddToPlan(const v1::Item* old, v1::Item item, ImportPlan& plan) {
  const std::vector<std::string> cleared =
      old == nullptr ? std::vector<std::string>() : FieldsCleared(*old, item);
  Normalize(item, old);
  const std::string id = Printable(item.item_id());
  if (old == nullptr) {
    ++plan.added;
    plan.lines.push_back(absl::StrCat("+ ", id, " (max_stack ", item.max_stack(), ")"));
  } else if (CanonicalBytes(*old) == CanonicalBytes(item)) {
    ++plan.unchanged;
    return;
  } else {
    const std::string differences = absl::StrJoin(Differences(*old, item), ", ");
    plan.lines.push_back(absl::StrCat(
        "~ ", id, ": ", differences.empty() ? "an empty property, or a tag's comma" : differences));
    if (!cleared.empty()) plan.cleared.push_back(absl::StrCat(id, " loses ", absl::StrJoin(cleared, ", ")));
  }
  *plan.items.Add() = std::move(item);
}

}  // namespace

ImportPlan PlanImport(const Catalog& catalog, std::vector<FileItem> rows) {
  ImportPlan plan;
  Spellings spellings;
  for (const auto& [key, item] : catalog.items_by_key()) NoteSpellings(*item, spellings);
  for (FileItem& row : rows) {
    v1::Item& item = row.item;
    const v1::Item* old = catalog.Find(item.item_id());
    Normalize(item, old);
    KeepSpellings(old, spellings, item);
    if (old != nullptr) KeepWhatTheFileLacks(*old, row);
    AddToPlan(old, std::move(item), plan);
  }
  return plan;
}

ImportPlan PlanWholeItems(const Catalog& catalog, Items items) {
  ImportPlan plan;
  for (v1::Item& item : items) {
    const v1::Item* old = catalog.Find(item.item_id());
    AddToPlan(old, std::move(item), plan);
  }
  return plan;
}

}  // namespace lairkeep::inventory
