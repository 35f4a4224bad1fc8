#include "common/yaml/numbers.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/yaml/limits.h"

namespace lairkeep::yaml {
namespace {

struct Suffix {
  absl::string_view text;
  Unit unit;
  double factor;
};

constexpr Suffix kSuffixes[] = {
    {"ms", Unit::kSeconds, 0.001},  {"s", Unit::kSeconds, 1},       {"sec", Unit::kSeconds, 1},
    {"seconds", Unit::kSeconds, 1}, {"m", Unit::kSeconds, 60},      {"min", Unit::kSeconds, 60},
    {"cm", Unit::kCentimetres, 1},  {"m", Unit::kCentimetres, 100}, {"k", Unit::kNone, 1e3},
    {"m", Unit::kNone, 1e6},        {"%", Unit::kNone, 0.01},       {"x", Unit::kNone, 1},
    {"°", Unit::kNone, 1},          {"deg", Unit::kNone, 1}};

// With its thousands grouped, or with a decimal comma.
std::optional<double> ReadLoosely(absl::string_view text) {
  const std::vector<absl::string_view> groups =
      absl::StrSplit(absl::StripPrefix(text, "-"), absl::ByAnyChar(",._' "));
  const bool grouped = (groups.size() > 2 || !absl::StrContains(text, '.')) &&
                       std::all_of(groups.begin() + 1, groups.end(),
                                   [&](auto group) { return MayBeGroups(groups[0], group); });
  const std::string plain =
      grouped ? absl::StrReplaceAll(text, {{",", ""}, {".", ""}, {"_", ""}, {"'", ""}, {" ", ""}})
              : absl::StrReplaceAll(text, {{",", absl::StrContains(text, '.') ? "" : "."}});
  double number = 0;
  return absl::SimpleAtod(plain, &number) ? std::optional(number) : std::nullopt;
}

}  // namespace

bool IsDigits(absl::string_view text) {
  return !text.empty() && std::ranges::all_of(text, absl::ascii_isdigit);
}

bool MayBeGroups(absl::string_view first, absl::string_view last) {
  first = absl::StripPrefix(first, "-");
  return IsDigits(first) && first.size() <= 3 && first[0] != '0' && IsDigits(last) && last.size() == 3;
}

std::string NumberHint(absl::string_view text, Unit unit) {
  if (double plain = 0; text.size() > kMaxNameBytes || absl::SimpleAtod(text, &plain)) return "";
  if (text.find_first_of("+*(") != absl::string_view::npos) return "; this setting takes no expression";
  const size_t end = text.find_last_of("0123456789") + 1;
  const std::optional<double> number = ReadLoosely(text.substr(0, end));
  if (!number) return "";
  const std::string rest = absl::AsciiStrToLower(absl::StripAsciiWhitespace(text.substr(end)));
  if (rest.empty()) return absl::StrFormat("; write %.12g", *number);
  for (const Suffix& suffix : kSuffixes) {
    if (suffix.text == rest && suffix.unit == unit)
      return absl::StrFormat("; write %.12g", *number * suffix.factor);
  }
  return "; write the number alone";
}

}  // namespace lairkeep::yaml
