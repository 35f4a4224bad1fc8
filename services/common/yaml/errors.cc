#include "common/yaml/errors.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/text.h"
#include "common/yaml/slips.h"
#include "common/yaml/spelling.h"

namespace lairkeep::yaml {
namespace {

constexpr size_t kMaxListedNames = 30;

// A suggestion if there is one, and otherwise what there is to choose from.
std::string Hint(absl::string_view word, std::span<const std::string> known) {
  if (const std::string* nearest = Nearest(word, known))
    return absl::StrCat("did you mean ", Quoted(*nearest), "?");
  if (known.empty()) return "there are none";
  const auto listed = known.first(std::min(known.size(), kMaxListedNames));
  return absl::StrCat("choose from: ", absl::StrJoin(listed, ", "),
                      listed.size() < known.size() ? ", ..." : "");
}

}  // namespace

std::string BadEncoding(absl::string_view problem) { return absl::StrCat("BAD_ENCODING: ", problem); }

std::string BadSyntax(absl::string_view problem) { return absl::StrCat("BAD_SYNTAX: ", problem); }

std::string OverLimit(absl::string_view what, size_t limit) {
  return absl::StrCat("LIMIT_EXCEEDED: too many ", what, "; the limit is ", limit);
}

std::string DuplicateKey(absl::string_view key, int first_line) {
  return absl::StrCat("DUPLICATE_KEY: ", Quoted(key), " was already given on line ", first_line);
}

std::string UnknownKey(absl::string_view key, absl::string_view parent, std::span<const std::string> known) {
  const std::string colon = ColonHint(key);
  return absl::StrCat("UNKNOWN_KEY: ", parent, " has no key ", Quoted(key),
                      colon.empty() ? "; " + Hint(key, known) : colon);
}

std::string MissingKey(absl::string_view parent, absl::string_view needed) {
  return absl::StrCat("MISSING_KEY: ", parent, " needs ", needed);
}

std::string BadValue(absl::string_view key, absl::string_view problem) {
  return absl::StrCat("BAD_VALUE: ", key, " ", problem);
}

std::string UnknownName(absl::string_view what, absl::string_view name, std::span<const std::string> known) {
  return absl::StrCat("UNKNOWN_NAME: there is no ", what, " ", Quoted(name), "; ", Hint(name, known));
}

}  // namespace lairkeep::yaml
