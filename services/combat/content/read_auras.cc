// Timed, stacking state.
#include "combat/content/read_effects.h"
#include "combat/content/readers.h"

namespace lairkeep::combat::content {
namespace {

void ReadModifiers(Context& context, const Field& field, const Vocabulary& vocabulary, sim::Aura& aura) {
  // In the order of Quantity.
  const char* const words[] = {"damage_dealt", "damage_taken", "healing_taken", "speed",
                               "max_health",   "threat",       "recovery"};
  Section section(field);
  for (int index = 0; index < std::ssize(words); ++index) {
    const auto quantity = static_cast<sim::Quantity>(index);
    const bool takes_tags = quantity != sim::Quantity::kSpeed && quantity != sim::Quantity::kMaxHealth;
    const auto add = [&](const Field& fraction, TagSet tags) {
      const sim::Formula formula = ReadNumber(context, fraction, vocabulary, -1, kMaxScale);
      aura.modifiers.push_back({quantity, tags, ForbidRolls(context, fraction, formula)});
      aura.varies |= !takes_tags && context.terms[formula].op != sim::Op::kConstant;
    };
    const Field entry = section.Optional(words[index]);
    if (takes_tags && entry.is_map()) {
      for (const auto& [tag, fraction] : entry.Table()) add(fraction, context.TestTag(tag, fraction.mark()));
    } else if (entry.is_map()) {
      entry.Reject("must be a number or an expression, as it has no tags");
    } else if (entry.present()) {
      add(entry, 0);
    }
  }
}

sim::Aura ReadAura(Context& context, const std::string& name, const Field& field) {
  Section section(field);
  sim::Aura aura{.name = context.Intern(name), .line = field.mark().line};
  const Owner owner{
      {.source = true, .amount = true}, aura.name, {}, context.GiveTags(section.Optional("tags"))};
  aura.seconds = ReadPositiveSeconds(context, section.Optional("seconds"), {});
  aura.max_stacks = static_cast<int32_t>(section.Optional("max_stacks").Integer(1, kMaxCount, 1));
  ReadModifiers(context, section.Optional("modifiers"), {.amount = true}, aura);
  const std::string flags[] = {"untargetable", "immune", "stunned", "rooted",
                               "silenced"};  // As the bits of Flag.
  for (const Field& flag : section.Optional("flags").OneOrMore(std::size(flags))) {
    if (const int32_t bit = flag.Choice("flag", flags); bit >= 0) aura.flags |= 1 << bit;
  }
  context.definition.uses.interrupts |= (aura.flags & sim::kStunned) != 0;
  const bool pulses = field.Peek("every").present() || field.Peek("do").present();
  aura.every = ReadPositiveSeconds(context, pulses ? section.Required("every") : section.Optional("every"),
                                   owner.vocabulary);
  aura.pulse = ReadEffects(context, pulses ? section.Required("do") : section.Optional("do"), owner);
  aura.on_start = ReadEffects(context, section.Optional("on_start"), owner);
  aura.on_full = ReadEffects(context, section.Optional("on_full"), owner);
  aura.on_end = ReadEffects(context, section.Optional("on_end"), owner);
  aura.on_death = ReadEffects(context, section.Optional("on_death"), owner);
  return aura;
}

}  // namespace

void DeclareAuras(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table()) {
    for (const Field& tag : entry.Peek("tags").OneOrMore(kMaxCues))
      context.aura_tags[tag.Name()].set(context.auras.all().size());
    context.auras.Declare(name, entry.mark());
  }
}

void ReadAuras(Context& context, const Field& field) {
  for (const auto& [name, entry] : field.Table())
    context.definition.auras.push_back(ReadAura(context, name, entry));
}

}  // namespace lairkeep::combat::content
