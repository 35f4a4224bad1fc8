#include "combat/content/errors.h"

#include "absl/strings/str_join.h"
#include "combat/content/slips.h"
#include "combat/content/spelling.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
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

std::string BadExpression(absl::string_view problem, absl::string_view expression) {
  return absl::StrCat("BAD_EXPRESSION: ", problem, ", in ", Quoted(expression));
}

std::string SubtreeCycle(std::span<const std::string> chain) {
  return absl::StrCat("SUBTREE_CYCLE: a subtree contains itself: ", absl::StrJoin(chain, " > "));
}

std::string NeverRuns(absl::string_view why) {
  return absl::StrCat("NEVER_RUNS: this branch can never run: ", why);
}

std::string NeverUsed(absl::string_view what, absl::string_view name) {
  return absl::StrCat("NEVER_USED: nothing uses the ", what, " ", Quoted(name));
}

std::string NeverTargets() {
  return "NEVER_SET: nothing in this tree sets \"target\", so it never has a target unless the game server "
         "gives it one; add a detect service";
}

std::string HealthIsAFraction(float value, bool passes) {
  return absl::StrCat(passes ? "ALWAYS_PASSES" : "NEVER_PASSES",
                      ": \"health\" is a fraction from 0 to 1, so this can never ", passes ? "fail" : "pass",
                      value <= 100 ? absl::StrCat("; for ", value, "% write ", value / 100) : "");
}

std::string HealthIsNoAmount(float value) {
  return absl::StrCat("NEVER_CHANGES: \"health\" is a fraction from 0 to 1, and is compared with ", value,
                      "; read \"hp\" for the amount");
}

std::string NeverGiven(absl::string_view tag, absl::string_view nearest) {
  return absl::StrCat("NEVER_GIVEN: nothing in the file has the tag ", Quoted(tag), "; did you mean ",
                      Quoted(nearest), "?");
}

std::string HurtsItself() {
  return "HURTS_ITSELF: with no \"who\", this would hurt the actor whose list it is; write who: players, "
         "who: "
         "target "
         "or who: self";
}

std::string StaleRead() {
  return "STALE_READ: a hit that can be dodged is worked out whole before any of it happens, so this does "
         "not see what an earlier effect changes; give it an \"after\", or move it to a trigger or a hook";
}

std::string MayBeSkipped(absl::string_view phase, absl::string_view later) {
  return absl::StrCat("MAY_BE_SKIPPED: phases only go forward, so the later phase ", Quoted(later),
                      " can skip ", Quoted(phase), " by starting first; list a phase with \"after\" last");
}

absl::Status InvalidBoss(absl::string_view errors) {
  return Error(absl::StatusCode::kInvalidArgument, "INVALID_BOSS", errors);
}

}  // namespace lairkeep::combat::content
