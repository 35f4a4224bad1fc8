// The boss's phases.
#include <utility>

#include "combat/content/errors.h"
#include "combat/content/read_effects.h"
#include "combat/content/readers.h"

namespace lairkeep::combat::content {

void DeclarePhases(Context& context, const Field& field) {
  std::vector<sim::Key>& keys = context.definition.keys;
  keys = {{"target", sim::KeyType::kActor}, {"phase", sim::KeyType::kEnum, {"start"}}, {"health"}};
  for (const Field& entry : field.List(kMaxListEntries))
    AddUnique(keys[sim::kPhaseKey].values, entry.Peek("name").Name(), entry.Peek("name"));
}

void ReadPhases(Context& context, const Field& field) {
  Definition& definition = context.definition;
  definition.phases.emplace_back();
  std::vector<std::pair<std::string, Mark>> timed;  // Those that only time starts, and nothing skips so far.
  for (const Field& entry : field.List(kMaxListEntries)) {
    Section section(entry);
    const std::string name = section.Required("name").Name();
    sim::Phase phase{.name = context.Intern(name)};
    const Field health = section.Optional("at_health");
    const Field after = section.Optional("after");
    phase.health = health.Positive(1, 0);
    phase.after_ticks = ReadPositiveTicks(after, 0);
    phase.damage_scale = section.Optional("damage_scale").Number(0, kMaxScale, 1);
    phase.speed_scale = section.Optional("speed_scale").Number(0, kMaxScale, 1);
    phase.pause = ReadInterlude(context, section.Optional("pause"), name);
    phase.effects =
        ReadEffects(context, section.Optional("do"), {.name = phase.name, .is_about_itself = true});
    const sim::Phase& before = definition.phases.back();
    if (before.health > 0 && phase.health >= before.health)
      health.Reject("must be lower than that of the phase before");
    if (phase.after_ticks > 0 && phase.after_ticks <= before.after_ticks)
      after.Reject("must be later than that of the phase before");
    definition.phases.push_back(phase);
    if (!health.present()) {
      if (after.present()) timed.emplace_back(name, entry.mark());
      continue;
    }
    for (const auto& [skipped, mark] : std::exchange(timed, {}))
      context.report.Warn(mark, MayBeSkipped(skipped, name));
  }
}

void CheckPhases(Context& context, const Field& field) {
  int32_t phase = 0;
  for (const Field& entry : field.List(kMaxListEntries)) {
    if (!context.phases_entered.contains(++phase) && !entry.Peek("at_health").present() &&
        !entry.Peek("after").present())
      context.report.Error(
          entry.mark(),
          MissingKey("a phase", R"("at_health" or "after", unless a "phase" effect goes to it)"));
  }
}

}  // namespace lairkeep::combat::content
