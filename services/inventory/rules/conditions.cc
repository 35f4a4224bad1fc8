#include "inventory/rules/conditions.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/errors.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/tags.h"

namespace lairkeep::inventory {
namespace {

bool Compares(const std::string& left, v1::Comparison comparison, const std::string& right) {
  const std::optional<long double> a = ParseNumber(left);
  const std::optional<long double> b = ParseNumber(right);
  const bool numbers = a && b;
  switch (comparison) {
    case v1::COMPARISON_EQUAL:
      return numbers ? *a == *b : left == right;
    case v1::COMPARISON_NOT_EQUAL:
      return numbers ? *a != *b : left != right;
    case v1::COMPARISON_LESS:
      return numbers && *a < *b;
    case v1::COMPARISON_LESS_OR_EQUAL:
      return numbers && *a <= *b;
    case v1::COMPARISON_GREATER:
      return numbers && *a > *b;
    case v1::COMPARISON_GREATER_OR_EQUAL:
      return numbers && *a >= *b;
    default:
      return false;
  }
}

absl::Status CheckContext(const PickUp& pick_up, const v1::Condition& condition) {
  const auto found = pick_up.context.find(condition.key());
  const bool given = found != pick_up.context.end();
  if (given && Compares(found->second, condition.comparison(), condition.value())) return absl::OkStatus();
  return ConditionNotMet(
      pick_up.item.item_id(),
      absl::StrCat(
          "needs ", condition.key(), " ", Symbol(condition.comparison()), " ", condition.value(), ", but ",
          given ? "it is " + Quoted(found->second) : "the request's context has no " + condition.key()));
}

absl::Status CheckRequiredItem(const PickUp& pick_up, const v1::Condition& condition) {
  const v1::Item* required = pick_up.catalog.Find(condition.item_id());
  int64_t held = 0;
  for (const v1::Stack& stack : pick_up.inventory.stacks()) {
    if (required != nullptr && stack.item_id() == required->item_id() &&
        !HasExpired(stack.expires_at(), pick_up.now))
      held += stack.quantity();
  }
  const int64_t needed = std::max<int64_t>(condition.quantity(), 1);
  if (held >= needed) return absl::OkStatus();
  return ConditionNotMet(pick_up.item.item_id(),
                         absl::StrCat("needs ", needed, " ", condition.item_id(), ", but ",
                                      Quoted(pick_up.inventory.inventory_id()), " holds ", held));
}

absl::Status CheckCustom(const PickUp& pick_up, const v1::Condition& condition,
                         const CustomConditions& custom) {
  const auto found = custom.find(condition.name());
  if (found == custom.end()) return UnknownCondition(pick_up.item.item_id(), condition.name());
  const std::optional<std::string> objection = found->second->Objection(pick_up, condition.parameters());
  return objection ? ConditionNotMet(pick_up.item.item_id(), Printable(*objection)) : absl::OkStatus();
}

}  // namespace

absl::Status CheckPickUp(const PickUp& pick_up, const CustomConditions& custom) {
  if (pick_up.item.retired())
    return ConditionNotMet(pick_up.item.item_id(), "is retired, and can no longer be picked up");
  for (const v1::Condition& condition : pick_up.item.conditions()) {
    switch (condition.kind()) {
      case v1::CONDITION_KIND_REQUIRED_ITEM:
        LK_RETURN_IF_ERROR(CheckRequiredItem(pick_up, condition));
        break;
      case v1::CONDITION_KIND_CONTEXT:
        LK_RETURN_IF_ERROR(CheckContext(pick_up, condition));
        break;
      default:
        LK_RETURN_IF_ERROR(CheckCustom(pick_up, condition, custom));
    }
  }
  return absl::OkStatus();
}

Admission Admit(const v1::Inventory& inventory, const v1::Item& item, int64_t quantity) {
  if (!Accepts(inventory, item)) return {0, CheckAccepts(inventory, item)};
  if (item.max_held() == 0) return {quantity};
  const int64_t held = CountHeld(inventory, item.item_id());
  if (quantity <= item.max_held() - held) return {quantity};
  return {std::max<int64_t>(item.max_held() - held, 0),
          ConditionNotMet(item.item_id(), absl::StrCat("has a max_held of ", item.max_held(), ", and ",
                                                       Quoted(inventory.inventory_id()), " holds ", held,
                                                       ", so it cannot take ", quantity, " more"))};
}

std::optional<long double> ParseNumber(absl::string_view text) {
  if (int64_t whole = 0; absl::SimpleAtoi(text, &whole)) return static_cast<long double>(whole);
  double value = 0;
  if (text.find_first_of("xX") != absl::string_view::npos || !absl::SimpleAtod(text, &value))
    return std::nullopt;
  return std::isfinite(value) ? std::optional<long double>(value) : std::nullopt;
}

absl::string_view Symbol(v1::Comparison comparison) {
  constexpr const char* kSymbols[] = {"", "==", "!=", "<", "<=", ">", ">="};
  return v1::Comparison_IsValid(comparison) ? kSymbols[comparison] : "";
}

}  // namespace lairkeep::inventory
