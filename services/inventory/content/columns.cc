#include "inventory/content/columns.h"

#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::inventory {
namespace {

// Best first: a table may have several, and the others stay properties.
constexpr absl::string_view kNameHeadings[] = {"displayname", "itemdisplayname", "itemname", "name", "title"};

std::string Squeezed(absl::string_view heading) {
  std::string squeezed = absl::AsciiStrToLower(absl::StrReplaceAll(heading, {{"\xC2\xA0", ""}}));
  std::erase_if(squeezed, [](unsigned char c) { return absl::ascii_isspace(c) || absl::ascii_ispunct(c); });
  return squeezed;
}

size_t NameRank(absl::string_view heading) {
  return std::find(std::begin(kNameHeadings), std::end(kNameHeadings), Squeezed(heading)) -
         std::begin(kNameHeadings);
}

// The chosen column; or else Unreal's "---"; or else the first, if its heading says so and no other's does.
absl::StatusOr<size_t> FindId(const std::vector<std::string>& headings, const std::string& chosen) {
  const std::string wanted = chosen.empty() ? "---" : PropertyKey(chosen);
  for (size_t i = 0; i < headings.size(); ++i) {
    if (PropertyKey(headings[i]) == wanted) return i;
  }
  if (!chosen.empty())
    return absl::InvalidArgumentError("there is no " + Quoted(chosen) + ", which holds the ids");
  const auto says_id = [](const std::string& heading) { return RoleOf(heading, {}) == kId; };
  const auto rival = std::find_if(headings.begin() + 1, headings.end(), says_id);
  if (rival == headings.end() && (says_id(headings[0]) || headings[0].empty() ||
                                  Squeezed(headings[0]) == "name" || Squeezed(headings[0]) == "item"))
    return 0;
  return absl::InvalidArgumentError(absl::StrCat(
      "the ids could be under the first heading, ", Quoted(headings[0]), ", or under ",
      rival == headings.end() ? "another" : Quoted(*rival), "; name their column with --id-column"));
}

}  // namespace

Role RoleOf(absl::string_view heading, const ColumnChoices& choices, absl::string_view parent) {
  if (heading.empty()) return kUnnamed;
  const std::string word = Squeezed(heading);
  const auto is = [&](const std::string& choice) {
    return !choice.empty() && Squeezed(choice) == Squeezed(parent) + word;
  };
  if (is(choices.stack)) return kMaxStack;
  if (is(choices.name)) return kName;
  if (is(choices.id) || heading == "---") return kId;
  if (choices.name.empty() && NameRank(heading) < std::size(kNameHeadings)) return kName;
  // A stack size is "stack" with a word of limit near it: MaxStack, StackLimit, MaxItemsPerStack.
  static const std::pair<Role, RE2> kUsual[] = {
      {kId, "id|itemid|rowname"},
      {kMaxStack,
       absl::StrReplaceAll(
           "~@~stacks?~|~stacks?~@~",
           {{"@", "(max(imum)?|limit|cap(acity)?|size)"},
            {"~", "(max(imum)?|limit|cap(acity)?|size|count|amount|quantity|num(ber)?|items?|per|able)*"}})},
      {kStackable, "b?((is)?stackable|canstack|canbestacked)"},
      {kTags, "(item|gameplay)?tags"},
      {kRetired, "b?(is)?retired"},
      {kIndex, "itemindex"},
      {kMaxHeld, "maxheld"},
      {kUnique, "(rules)?b?(is)?unique"},
      {kBind, "(rules)?bind"},
      {kBindToAccount, "(rules)?b?bindtoaccount"},
      {kLifetime, "(rules)?lifetimeseconds"}};
  const bool stack_is_settled = choices.no_stack || !choices.stack.empty();
  for (const auto& [role, pattern] : kUsual) {
    if ((role == kMaxStack && stack_is_settled) || !RE2::FullMatch(word, pattern)) continue;
    const bool plain_rule = role >= kUnique && parent.empty() && !absl::StartsWith(word, "rules");
    return plain_rule && choices.is_property && choices.is_property(heading) ? kProperty : role;
  }
  return kProperty;
}

std::string PropertyKey(absl::string_view heading) {
  return absl::AsciiStrToLower(absl::StrReplaceAll(heading, {{" ", ""}, {"_", ""}, {"\xC2\xA0", ""}}));
}

absl::Status RivalColumns(Role role, absl::string_view first, absl::string_view second) {
  return absl::InvalidArgumentError(absl::StrCat("the columns ", Quoted(first), " and ", Quoted(second),
                                                 " seem to mean the same; ",
                                                 role == kMaxStack ? "choose one with --stack-column"
                                                 : role == kName   ? "choose one with --name-column"
                                                                   : "rename one"));
}

absl::StatusOr<Columns> Columns::Read(std::vector<std::string> headings, ColumnChoices choices) {
  Columns columns{.headings = std::move(headings)};
  const std::vector<std::string>& names = columns.headings;
  LK_ASSIGN_OR_RETURN(columns.id, FindId(names, std::exchange(choices.id, "")));
  for (size_t i = 0; i < names.size(); ++i) {
    if (i != columns.id && !names[i].empty() && !columns.keys.insert(PropertyKey(names[i])).second)
      return absl::InvalidArgumentError("two columns are called " + Quoted(names[i]));
    Role role = RoleOf(names[i], choices);
    if (role == kId || i == columns.id) role = i == columns.id ? kId : kProperty;
    const size_t rival = std::find(columns.roles.begin(), columns.roles.end(), role) - columns.roles.begin();
    if (role == kName && rival < i) {
      (NameRank(names[i]) < NameRank(names[rival]) ? columns.roles[rival] : role) = kProperty;
    } else if (role < kProperty && role != kTags && rival < i) {
      return RivalColumns(role, names[rival], names[i]);
    }
    columns.roles.push_back(role);
    if (role == kProperty && absl::StrContains(Squeezed(names[i]), "stack")) columns.like_stack = names[i];
    if (role < kProperty) columns.present.set(role);
  }
  return columns;
}

}  // namespace lairkeep::inventory
