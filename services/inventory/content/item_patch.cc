#include "inventory/content/item_patch.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/base/errors.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

using FieldList = std::vector<const google::protobuf::FieldDescriptor*>;

// A field of ItemRules is known by its number plus this.
constexpr int kFirstRuleField = 1'000;

absl::Status NotPatchable(const std::string& name) {
  std::string choices;
  for (int i = 0; i < v1::Item::descriptor()->field_count(); ++i) {
    const auto& field = *v1::Item::descriptor()->field(i);
    if (field.number() != v1::Item::kItemIdFieldNumber)
      absl::StrAppend(&choices, choices.empty() ? "" : ", ", field.name());
  }
  return InvalidField("fields", absl::StrCat("has ", Quoted(name), ", which is not one of: ", choices));
}

bool IsCleared(const google::protobuf::FieldDescriptor& field, const v1::Item& before,
               const v1::Item& after) {
  const google::protobuf::Reflection& reflection = *v1::Item::GetReflection();
  switch (field.number()) {
    case v1::Item::kIndexFieldNumber:
      return before.has_index() && !after.has_index() && after.index() == 0;
    case v1::Item::kRulesFieldNumber:
    case v1::Item::kHasIndexFieldNumber:
      return false;
    case v1::Item::kMaxStackFieldNumber:
      return before.max_stack() > 1 && after.max_stack() == 0;
    case v1::Item::kPropertiesFieldNumber:
      return std::any_of(before.properties().begin(), before.properties().end(),
                         [&](const auto& entry) { return !after.properties().contains(entry.first); });
    default:
      if (field.is_repeated())
        return reflection.FieldSize(before, &field) > 0 && reflection.FieldSize(after, &field) == 0;
      return reflection.HasField(before, &field) && !reflection.HasField(after, &field);
  }
}

}  // namespace

absl::StatusOr<ItemFields> ParseItemFields(const FieldNames& names) {
  ItemFields fields;
  for (const std::string& name : names) {
    absl::string_view rule = name;
    if (const auto* field = absl::ConsumePrefix(&rule, "rules.")
                                ? v1::ItemRules::descriptor()->FindFieldByName(std::string(rule))
                                : nullptr) {
      fields.insert(kFirstRuleField + field->number());
      continue;
    }
    const auto* field = v1::Item::descriptor()->FindFieldByName(name);
    if (field == nullptr || field->number() == v1::Item::kItemIdFieldNumber) return NotPatchable(name);
    fields.insert(field->number());
  }
  if (fields.contains(v1::Item::kIndexFieldNumber) || fields.contains(v1::Item::kHasIndexFieldNumber))
    fields.insert({v1::Item::kIndexFieldNumber, v1::Item::kHasIndexFieldNumber});
  return fields;
}

v1::Item Patched(v1::Item existing, v1::Item given, const ItemFields& fields) {
  FieldList list, rules;
  for (const int number : fields) {
    if (number < kFirstRuleField) {
      list.push_back(v1::Item::descriptor()->FindFieldByNumber(number));
    } else if (!fields.contains(v1::Item::kRulesFieldNumber)) {
      rules.push_back(v1::ItemRules::descriptor()->FindFieldByNumber(number - kFirstRuleField));
    }
  }
  if (!rules.empty())
    v1::ItemRules::GetReflection()->SwapFields(existing.mutable_rules(), given.mutable_rules(), rules);
  v1::Item::GetReflection()->SwapFields(&existing, &given, list);
  return existing;
}

std::vector<std::string> FieldsCleared(const v1::Item& before, const v1::Item& after) {
  std::vector<std::string> names;
  for (int i = 0; i < v1::Item::descriptor()->field_count(); ++i) {
    const auto& field = *v1::Item::descriptor()->field(i);
    if (IsCleared(field, before, after)) names.emplace_back(field.name());
  }
  const google::protobuf::Reflection& reflection = *v1::ItemRules::GetReflection();
  for (int i = 0; i < v1::ItemRules::descriptor()->field_count(); ++i) {
    const auto* rule = v1::ItemRules::descriptor()->field(i);
    if (reflection.HasField(before.rules(), rule) && !reflection.HasField(after.rules(), rule))
      names.push_back(absl::StrCat("rules.", rule->name()));
  }
  return names;
}

}  // namespace lairkeep::inventory
