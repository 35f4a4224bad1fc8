#include "combat/content/errors.h"

#include "absl/strings/str_join.h"
#include "common/base/status.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {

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
