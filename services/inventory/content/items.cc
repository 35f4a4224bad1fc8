#include "inventory/content/items.h"

#include "common/base/canonical.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/content/item_conditions.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/validate.h"

namespace lairkeep::inventory {
namespace {

// Where each item of the request is, by key.
using Positions = absl::flat_hash_map<std::string, int>;

absl::Status CheckItemSize(const v1::Item& item) {
  const size_t bytes = item.ByteSizeLong();
  return bytes <= kMaxItemBytes ? absl::OkStatus() : LimitExceeded("the item", bytes, kMaxItemBytes, "bytes");
}

absl::Status CheckReferences(const v1::Item& item, const Catalog& catalog, const Positions& positions,
                             const CustomConditions& custom) {
  for (const v1::Condition& condition : item.conditions()) {
    if (condition.kind() == v1::CONDITION_KIND_REQUIRED_ITEM &&
        catalog.Find(condition.item_id()) == nullptr && !positions.contains(ItemKey(condition.item_id()))) {
      return InvalidField("conditions",
                          "require " + Quoted(condition.item_id()) + ", which is not in the catalogue");
    }
    if (condition.kind() != v1::CONDITION_KIND_CUSTOM) continue;
    const auto found = custom.find(condition.name());
    if (found == custom.end()) {
      return InvalidField("conditions",
                          "name " + Quoted(condition.name()) + ", which is not compiled into this program");
    }
    if (const std::optional<std::string> problem = found->second->CheckParameters(condition.parameters())) {
      return InvalidField("parameters", absl::StrCat("of ", condition.name(), ": ", Printable(*problem)));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckRules(const v1::Item& item, const v1::Item* existing) {
  const v1::ItemRules& rules = item.rules();
  if (existing != nullptr && existing->rules().unique() && !rules.unique())
    return InvalidField("rules.unique", "cannot be taken off again, because items of this kind have ids");
  if (rules.unique() && item.max_stack() > 1)
    return InvalidField("max_stack", "must be 1 for a unique item; stacks that are held already stay whole");
  return absl::OkStatus();
}

// Checks an item as it would be stored. `existing` may be null.
absl::Status CheckResult(const v1::Item& item, const v1::Item* existing, const Catalog& catalog,
                         const Positions& positions, const CustomConditions& custom) {
  LK_RETURN_IF_ERROR(CheckItemSize(item));
  LK_RETURN_IF_ERROR(CheckConditionFields(item, existing));
  LK_RETURN_IF_ERROR(CheckRules(item, existing));
  return CheckReferences(item, catalog, positions, custom);
}

// The index that each item of the request would have, with the item's id.
using Indices = std::vector<std::pair<int, absl::string_view>>;

// In the catalogue as it would be, so two items may trade indices.
absl::Status CheckIndices(const Catalog& catalog, const Indices& indices, const Positions& replacing) {
  absl::flat_hash_map<int, absl::string_view> by_index;
  for (const auto& [key, item] : catalog.items_by_key()) {
    if (item->has_index() && !replacing.contains(key)) by_index[item->index()] = item->item_id();
  }
  for (const auto& [index, item_id] : indices) {
    const auto [holder, is_new] = by_index.emplace(index, item_id);
    if (!is_new) return DuplicateIndex(index, holder->second, item_id);
  }
  return absl::OkStatus();
}

void NoteCleared(const v1::Item& before, const v1::Item& after, CatalogUpdate& update) {
  std::vector<std::string> fields = FieldsCleared(before, after);
  if (!fields.empty() && ++update.cleared_count <= kMaxClearedItems)
    update.cleared.push_back({before.item_id(), std::move(fields)});
}

absl::Status AtItem(const absl::Status& status, const Items& items, int index) {
  return status.ok() ? status
                     : Locate(status, absl::StrCat("items[", index, "] ", Quoted(items[index].item_id())));
}

}  // namespace

absl::Status ValidateItem(const v1::Item& item) {
  LK_RETURN_IF_ERROR(CheckId("item_id", item.item_id()));
  LK_RETURN_IF_ERROR(CheckItemSize(item));
  LK_RETURN_IF_ERROR(CheckText("name", item.name(), kMaxItemBytes));
  LK_RETURN_IF_ERROR(CheckRange("index", item.index(), 0, INT32_MAX));
  LK_RETURN_IF_ERROR(CheckRange("max_stack", item.max_stack(), 0, kMaxQuantity));
  LK_RETURN_IF_ERROR(CheckRange("max_held", item.max_held(), 0, kMaxQuantity));
  LK_RETURN_IF_ERROR(
      CheckRange("rules.lifetime_seconds", item.rules().lifetime_seconds(), 0, kMaxLifetimeSeconds));
  if (!v1::Bind_IsValid(item.rules().bind()))
    return InvalidField("rules.bind", absl::StrCat("has the unknown value ", item.rules().bind()));
  LK_RETURN_IF_ERROR(CheckTags("tags", item.tags()));
  LK_RETURN_IF_ERROR(CheckMap("properties", item.properties(), kMaxItemBytes));
  LK_RETURN_IF_ERROR(CheckCount("conditions", item.conditions_size(), kMaxConditions));
  for (int i = 0; i < item.conditions_size(); ++i) {
    LK_RETURN_IF_ERROR(Locate(ValidateCondition(item.conditions(i)), absl::StrCat("conditions[", i, "]")));
  }
  return absl::OkStatus();
}

void Normalize(v1::Item& item, const v1::Item* existing) {
  if (existing != nullptr) item.set_item_id(existing->item_id());
  if (item.max_stack() == 0) item.set_max_stack(1);
  if (item.index() != 0) item.set_has_index(true);
  if (item.rules().ByteSizeLong() == 0) item.clear_rules();
}

absl::StatusOr<CatalogUpdate> PlanUpdate(const Catalog& catalog, const Items& items, bool only_new,
                                         const CustomConditions& custom, const ItemFields& fields) {
  LK_RETURN_IF_ERROR(CheckCount("items", items.size(), kMaxCatalogItems));
  size_t total = 0;
  for (const v1::Item& item : items) total += item.ByteSizeLong();
  if (total > kMaxPutItemsBytes) return LimitExceeded("items", total, kMaxPutItemsBytes, "encoded bytes");
  Positions positions;
  for (int i = 0; i < items.size(); ++i) {
    LK_RETURN_IF_ERROR(AtItem(ValidateItem(items[i]), items, i));
    const auto [first, is_new] = positions.emplace(ItemKey(items[i].item_id()), i);
    if (!is_new)
      return Locate(DuplicateItem(items[i].item_id(), absl::StrCat("items[", first->second, "]")),
                    absl::StrCat("items[", i, "]"));
  }
  CatalogUpdate update;
  Indices indices;
  for (int i = 0; i < items.size(); ++i) {
    std::string key = ItemKey(items[i].item_id());
    const v1::Item* existing = catalog.Find(key);
    if (only_new && existing != nullptr) {
      positions.erase(key);
      continue;
    }
    v1::Item item = existing == nullptr || fields.empty() ? items[i] : Patched(*existing, items[i], fields);
    LK_RETURN_IF_ERROR(AtItem(CheckResult(item, existing, catalog, positions, custom), items, i));
    if (existing != nullptr) NoteCleared(*existing, item, update);
    Normalize(item, existing);
    if (item.has_index()) indices.emplace_back(item.index(), items[i].item_id());
    std::string bytes = CanonicalBytes(item);
    if (existing == nullptr) ++update.added;
    if (existing == nullptr || bytes != CanonicalBytes(*existing))
      update.items.push_back({std::move(key), std::move(bytes)});
  }
  LK_RETURN_IF_ERROR(CheckIndices(catalog, indices, positions));
  if (const size_t count = catalog.items_by_key().size() + update.added; count > kMaxCatalogItems) {
    return WouldPassLimit("the catalogue", count, kMaxCatalogItems, "items");
  }
  return update;
}

}  // namespace lairkeep::inventory
