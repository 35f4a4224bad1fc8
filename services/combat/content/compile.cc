#include "combat/content/compile.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "combat/content/readers.h"
#include "combat/sim/hash.h"
#include "common/base/text.h"
#include "common/yaml/slips.h"

namespace lairkeep::combat {
namespace {

void ReadFile(content::Context& context, const content::Field& root, CompiledBoss& boss) {
  content::Section file(root);
  boss.boss_id = file.Required("id").Text(kMaxIdBytes);
  boss.name = file.Optional("name").Text(kMaxIdBytes, boss.boss_id);
  context.definition.wipe_ticks = content::ReadTicks(file.Optional("wipe_after"), 10);
  const content::Field phases = file.Optional("phases");
  const content::Field players = file.Optional("players");
  const content::Field auras = file.Optional("auras");
  const content::Field blasts = file.Optional("blasts");
  const content::Field areas = file.Optional("areas");
  const content::Field hit_boxes = file.Optional("hit_boxes");
  DeclarePhases(context, phases);
  ReadBlackboard(context, file.Optional("blackboard"));
  DeclareAdds(context, root.Peek("adds"));
  DeclareClasses(context, players);
  DeclareAuras(context, auras);
  DeclareAreas(context, blasts, areas);
  DeclareHitBoxes(context, hit_boxes);
  ReadPoints(context, file.Optional("points"));
  ReadVariables(context, file.Optional("variables"));
  ReadParts(context, file.Optional("parts"));
  ReadSelectors(context, file.Optional("selectors"));
  ReadAuras(context, auras);
  ReadAreas(context, blasts, areas);
  ReadHitBoxes(context, hit_boxes);
  ReadAttacks(context, file.Optional("attacks"));
  ReadPlayers(context, players);
  ReadLoot(context, file.Optional("loot"));
  ReadPhases(context, phases);
  ReadCreatures(context, boss.name, file);
  CheckPhases(context, phases);
}

std::vector<std::string> ItemIdsOf(const Definition& definition) {
  std::set<std::string> ids;
  for (const Texts item : definition.loot.items) ids.insert(definition.Text(item));
  for (const sim::Item& item : definition.players.items) ids.insert(definition.Text(item.name));
  return {ids.begin(), ids.end()};
}

v1::Diagnostic ToMessage(const yaml::Diagnostic& found, absl::string_view file) {
  v1::Diagnostic diagnostic;
  diagnostic.set_severity(found.warning ? v1::DIAGNOSTIC_SEVERITY_WARNING : v1::DIAGNOSTIC_SEVERITY_ERROR);
  diagnostic.set_file(Printable(file));
  diagnostic.set_line(found.mark.line);
  diagnostic.set_column(found.mark.column);
  diagnostic.set_message(found.message);
  return diagnostic;
}

yaml::Diagnostic FromMessage(const v1::Diagnostic& diagnostic) {
  return {{diagnostic.line(), diagnostic.column()},
          diagnostic.severity() != v1::DIAGNOSTIC_SEVERITY_ERROR,
          diagnostic.message()};
}

CompiledBoss Compile(absl::string_view file, absl::string_view text, bool stored) {
  CompiledBoss boss;
  content::Report report(stored);
  yaml::Document document;
  Parse(text, report, document);
  auto definition = std::make_shared<Definition>();
  content::Context context{report, *definition};
  if (document.root != nullptr)
    ReadFile(context, {report, document.root, "the file", document.root->mark}, boss);
  if (!stored && !document.refused) BlameSlip(document.text, report);
  if (!report.failed()) {
    for (const content::Names* names :
         {&context.hit_boxes, &context.blasts, &context.attacks, &context.adds, &context.subtrees,
          &context.auras, &context.areas, &context.points, &context.variables, &context.selectors}) {
      names->WarnOfUnused(report);
    }
    context.WarnOfStrayTags();
    definition->hash = StableHash(document.text);
    sim::HashTexts(*definition);
    boss.item_ids = ItemIdsOf(*definition);
    boss.definition = std::move(definition);
  }
  for (const yaml::Diagnostic& found : report.Diagnostics())
    boss.diagnostics.push_back(ToMessage(found, file));
  return boss;
}

}  // namespace

CompiledBoss CompileBoss(absl::string_view file, absl::string_view text) {
  return Compile(file, text, /*stored=*/false);
}

CompiledBoss CompileStoredBoss(absl::string_view file, absl::string_view text) {
  return Compile(file, text, /*stored=*/true);
}

std::string FormatDiagnostic(const v1::Diagnostic& diagnostic) {
  return FromMessage(diagnostic).Format(diagnostic.file());
}

absl::Status StatusOf(const CompiledBoss& boss) {
  if (boss.definition != nullptr) return absl::OkStatus();
  std::vector<yaml::Diagnostic> found;
  std::ranges::transform(boss.diagnostics, std::back_inserter(found), FromMessage);
  return content::InvalidBoss(ListErrors(found, found.empty() ? "" : boss.diagnostics.front().file()));
}

}  // namespace lairkeep::combat
