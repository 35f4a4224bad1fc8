// What a file names for its expressions: points, variables, selectors and parts.
#include <algorithm>

#include "absl/strings/str_cat.h"
#include "combat/content/read_formulas.h"
#include "combat/content/readers.h"
#include "combat/content/words.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

void ReadShares(Context& context, const Field& field, sim::Part& part) {
  if (!field.is_map()) {
    part.other_share = field.Number(0, kMaxScale, 1);
    return;
  }
  for (const auto& [tag, share] : field.Table()) {
    if (tag == "other") {
      part.other_share = share.Number(0, kMaxScale);
    } else {
      part.shares.push_back({context.TestTag(tag, share.mark()), share.Number(0, kMaxScale)});
    }
  }
}

}  // namespace

void CheckNameIsFree(Context& context, const std::string& name, const Field& field) {
  const auto among = [&](std::span<const std::string> names) { return std::ranges::count(names, name) > 0; };
  if (IsReserved(name)) {
    field.Reject(absl::StrCat("cannot be declared, as ", Quoted(name), " is built in"));
  } else if (among(context.key_names) || among(context.variables.all()) || among(context.points.all()) ||
             among(context.selectors.all())) {
    field.Reject(absl::StrCat("cannot be declared, as ", Quoted(name),
                              " is already a key, variable, point or selector"));
  }
  context.definition.uses.formulas = true;
}

void ReadPoints(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    CheckNameIsFree(context, name, entry);
    const std::vector<Field> entries = entry.is_list() ? entry.List(kMaxListEntries) : std::vector<Field>();
    sim::NamedPoints named{name, !entries.empty() && entries.front().is_list()};
    for (const Field& point : named.is_list ? entries : std::vector{entry})
      named.points.push_back(ReadPoint(point));
    context.definition.points.push_back(std::move(named));
    context.points.Declare(name, entry.mark());
  }
}

void ReadVariables(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    CheckNameIsFree(context, name, entry);
    context.definition.variables.push_back({name, entry.Number(-kMaxAmount, kMaxAmount)});
    context.variables.Declare(name, entry.mark());
  }
}

// Each may name those before it, so none can contain itself.
void ReadSelectors(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    CheckNameIsFree(context, name, entry);
    const auto read = [&](bool from_here) {
      return ReadFormula(context, entry, {.source = true, .here = true, .measures_from_here = from_here},
                         {sim::Type::kActors});
    };
    context.selector_formulas.push_back({read(false), read(true)});
    context.selectors.Declare(name, entry.mark());
  }
}

void ReadParts(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    Section section(entry);
    sim::Part part{.name = context.Intern(name), .box = context.hit_boxes.Find(section.Required("box"))};
    ReadShares(context, section.Optional("takes"), part);
    const Field breaks_at = section.Optional("breaks_at");
    const Field broken_by = section.Optional("broken_by");
    part.breaks_at = breaks_at.Positive(kMaxAmount, 0);
    part.broken_by = context.TestTags(broken_by);
    if (!breaks_at.present()) broken_by.Reject(R"(needs "breaks_at")");
    context.definition.parts.push_back(std::move(part));
    context.definition.uses.formulas = true;
    context.parts.Declare(name, entry.mark());
  }
}

}  // namespace lairkeep::combat::content
