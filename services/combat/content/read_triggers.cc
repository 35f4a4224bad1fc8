// What runs beside a tree.
#include <algorithm>

#include "combat/content/read_effects.h"
#include "combat/content/readers.h"
#include "combat/sim/triggers.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

using sim::Happening;

// The names that such an event can have; none if it can have any, as a server labels its damage as it likes.
std::vector<std::string> NamesOf(const Definition& definition, Happening happening) {
  std::vector<std::string> names;
  const auto add = [&](const auto& list) {
    for (const auto& each : list) names.push_back(definition.Text(each.name));
  };
  if (happening == Happening::kAttacked || happening == Happening::kInterrupted) {
    add(definition.attacks);
    add(definition.players.attacks);
  }
  if (happening == Happening::kItemUsed) add(definition.players.items);
  if (happening == Happening::kPartBroken) add(definition.parts);
  return names;
}

void ReadFilters(Context& context, Section& section, const Vocabulary& vocabulary, bool of_add,
                 sim::Trigger& trigger) {
  const Field of = section.Optional("of");
  trigger.of = ReadFormula(context, of, vocabulary, {sim::Type::kActors});
  if (of_add && !of.present() && trigger.happening != Happening::kPulled)
    trigger.of = context.terms.Actor(sim::Op::kSelf);
  trigger.source = ReadFormula(context, section.Optional("source"), vocabulary, {sim::Type::kActors});
  const std::vector<std::string> known = NamesOf(context.definition, trigger.happening);
  trigger.names.first = static_cast<uint32_t>(context.definition.texts.size());
  for (const Field& name : section.Optional("name").OneOrMore(kMaxCues)) {
    if (!known.empty()) name.Choice("attack, item or part for this event", known);
    context.definition.texts.push_back(name.Text(kMaxIdBytes));
    ++trigger.names.count;
  }
  trigger.tags = context.TestTags(section.Optional("tag"));
  trigger.part = context.parts.Find(section.Optional("part"));
  trigger.cooldown = ReadSeconds(context, section.Optional("cooldown"), vocabulary);
}

sim::Trigger ReadTrigger(Context& context, const Field& field, bool of_add) {
  // In the order of Happening.
  const std::string events[] = {"pulled",  "spawned",  "damaged",   "healed",      "died",       "dodged",
                                "blocked", "attacked", "item_used", "interrupted", "part_broken"};
  Section section(field);
  sim::Trigger trigger{.line = field.mark().line};
  const Field event = section.Optional("event");
  const Vocabulary vocabulary{.source = event.present(), .amount = event.present()};
  if (event.present()) {
    trigger.happening = static_cast<Happening>(std::max(event.Choice("event", events), 0));
    ReadFilters(context, section, vocabulary, of_add, trigger);
    section.Forbid({"every", "first"}, R"(is for a timer; with "event", write "cooldown" or "after")");
  } else {
    trigger.every = ReadPositiveSeconds(context, section.Optional("every"), vocabulary);
    trigger.first = ReadSeconds(context, section.Optional("first"), vocabulary);
    section.Forbid({"of", "source", "name", "tag", "part", "cooldown"}, R"(needs an "event")");
    if (trigger.every == sim::kNone && trigger.first == sim::kNone)
      section.Lacks(R"("event", "every" or "first")");
  }
  trigger.times = static_cast<int32_t>(section.Optional("times").Integer(1, kMaxCount, 0));
  trigger.condition = ReadFormula(context, section.Optional("if"), vocabulary, {sim::Type::kBool});
  trigger.effects = ReadEffects(context, section.Required("do"),
                                {.vocabulary = vocabulary, .is_about_itself = !event.present()});
  return trigger;
}

}  // namespace

void ReadTriggers(Context& context, const Field& field, bool of_add, sim::Creature& creature) {
  for (const Field& entry : field.List(kMaxListEntries)) {
    creature.triggers.push_back(ReadTrigger(context, entry, of_add));
    creature.happenings |= sim::BitOf(creature.triggers.back().happening);
    context.definition.uses.formulas = true;
  }
  context.definition.uses.happenings |= creature.happenings;
}

}  // namespace lairkeep::combat::content
