#include "tools/import/content_diff.h"

#include <string>
#include <vector>

#include "common/base/text.h"
#include "tools/import/import.h"
#include "tools/import/line_diff.h"

namespace lairkeep::content {
namespace {

void PrintTextChange(const std::string& what, const TextChange& change, bool verbose, std::ostream& out) {
  if (change.before.version == 0) {
    out << "+ " << what << ", from " << Printable(change.path) << '\n';
    return;
  }
  out << "--- " << what << ", live at version " << change.before.version << "\n+++ " << Printable(change.path)
      << '\n';
  const std::vector<std::string> lines = DiffLines(PlainText(change.before.text), change.text);
  inventory::PrintSome(lines, "", verbose, out);
  if (lines.empty()) out << "only the line ending at the end of the file differs\n";
}

}  // namespace

void PrintPlan(const ContentPlan& plan, bool verbose, std::ostream& out) {
  inventory::PrintSome(plan.items.lines, "", verbose, out);
  inventory::PrintSome(plan.items.cleared, "! ", verbose, out);
  if (plan.economy) PrintTextChange("the economy", *plan.economy, verbose, out);
  for (const TextChange& boss : plan.bosses)
    PrintTextChange("the boss " + Quoted(boss.boss_id), boss, verbose, out);
}

}  // namespace lairkeep::content
