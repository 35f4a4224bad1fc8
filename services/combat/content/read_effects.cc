#include "combat/content/read_effects.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "combat/content/readers.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

using sim::Type;
using sim::Verb;

// Returns its slot.
int32_t DeclareName(Context& context, const std::string& name, Type type, const Field& field,
                    Vocabulary& vocabulary) {
  if (type == Type::kEnum || type == Type::kPoints) {
    field.Reject(absl::StrCat("must be an actor, a place, a number, or true or false, not ", InWords(type)));
    type = Type::kNumber;
  }
  if (vocabulary.names.size() == kMaxNames) {
    context.report.Error(field.mark(), OverLimit("names from \"let\" and \"each\" at one place", kMaxNames));
    vocabulary.names.pop_back();
  }
  vocabulary.names.emplace_back(name, type == Type::kActors ? Type::kActor : type);
  return static_cast<int32_t>(vocabulary.names.size() - 1);
}

void ReadLet(Context& context, const Field& value, Vocabulary& vocabulary,
             std::vector<sim::Effect>& effects) {
  for (const auto& [name, entry] : value.Table()) {
    CheckNameIsFree(context, name, entry);
    sim::Effect effect{.verb = Verb::kLet, .line = entry.mark().line};
    effect.amount = ReadFormula(context, entry, vocabulary, {});
    effect.index = DeclareName(context, name, context.terms[effect.amount].type, entry, vocabulary);
    effects.push_back(effect);
  }
}

void ReadEach(Context& context, const Field& value, Section& section, Owner owner, sim::Effect& effect) {
  effect.amount = ReadFormula(context, value, owner.vocabulary, {});
  const Type type = context.terms[effect.amount].type;
  if (type == Type::kBool || type == Type::kEnum || type == Type::kPlace)
    value.Reject(absl::StrCat("must be actors, a list of points or a number, not ", InWords(type)));
  owner.vocabulary.here |= type == Type::kPoints;
  owner.ticks = 0;
  owner.is_about_itself &= type == Type::kNumber || type == Type::kPoints;
  effect.index = DeclareName(context, "index", Type::kNumber, value, owner.vocabulary);
  if (const Field as = section.Optional("as"); as.present()) {
    CheckNameIsFree(context, as.Name(), as);
    effect.entry_name =
        DeclareName(context, as.Name(), type == Type::kPoints ? Type::kPlace : type, as, owner.vocabulary);
  }
  effect.body = ReadEffects(context, section.Required("do"), std::move(owner));
}

void ReadTiming(Context& context, Section& section, const Owner& owner, sim::Effect& effect) {
  const Field after = section.Optional("after");
  effect.after = ReadSeconds(context, after, owner.vocabulary);
  const Field at = section.Optional("at");
  if (!at.present()) return;
  effect.at_tick = ReadTicks(at);
  after.Reject(R"(cannot be given with "at")");
  if (owner.ticks == 0) at.Reject(R"(counts only in an attack's own list; elsewhere write "after")");
  if (owner.ticks > 0 && effect.at_tick >= owner.ticks) at.Reject("must be before the end of the attack");
}

bool ActsOnAnActor(Verb verb) {
  constexpr Verb kOthers[] = {Verb::kArea,  Verb::kSummon,   Verb::kSet, Verb::kCue,
                              Verb::kPhase, Verb::kEndFight, Verb::kEach};
  return std::ranges::count(kOthers, verb) == 0;
}

// Only an add can vanish. If the subject is none, the add whose list it is must be meant.
sim::Formula UsualWho(Terms& terms, Verb verb) {
  const sim::Formula subject = terms.Actor(sim::Op::kSubject);
  if (verb != Verb::kDespawn) return subject;
  const sim::Formula is_add =
      terms.Add({sim::Op::kLess, Type::kBool, 0, subject, terms.Constant(kBossActor)});
  return terms.Add({sim::Op::kIf, Type::kActor, 0, is_add, subject, terms.Actor(sim::Op::kSelf)});
}

void ReadEffect(Context& context, const Field& field, Owner& owner, std::vector<sim::Effect>& effects) {
  // In the order of Verb.
  const std::string verbs[] = {"damage", "heal",   "revive",    "apply",   "remove", "area",
                               "move",   "threat", "summon",    "despawn", "set",    "interrupt",
                               "cue",    "phase",  "end_fight", "let",     "each"};
  Section section(field);
  const auto [word, value] = section.OneOf(verbs);
  const auto verb = static_cast<Verb>(word);
  if (word < 0) return section.ForgiveAllButOne();
  if (verb == Verb::kLet) return ReadLet(context, value, owner.vocabulary, effects);
  sim::Effect effect{.verb = verb, .line = field.mark().line};
  ReadTiming(context, section, owner, effect);
  Owner own = owner;
  if (verb != Verb::kEach) {
    effect.who = ReadFormula(context, section.Optional("who"), owner.vocabulary, {Type::kActors});
    own.vocabulary.it_is_one_of_many =
        effect.who != sim::kNone && context.terms[effect.who].type == Type::kActors;
    if (effect.who == sim::kNone && verb == Verb::kDamage && owner.is_about_itself)
      context.report.Error(field.mark(), HurtsItself());
    if (effect.who == sim::kNone && ActsOnAnActor(verb)) effect.who = UsualWho(context.terms, verb);
    own.vocabulary.it = effect.who != sim::kNone;
    if (const Field dodgeable = section.Optional("dodgeable"); dodgeable.present())
      effect.dodgeable = dodgeable.Bool();
  }
  effect.condition = ReadFormula(context, section.Optional("if"), own.vocabulary, {Type::kBool});
  verb == Verb::kEach ? ReadEach(context, value, section, own, effect)
                      : ReadVerb(context, value, section, own, effect);
  effects.push_back(effect);
}

}  // namespace

sim::EffectList ReadEffects(Context& context, const Field& field, Owner owner) {
  std::vector<sim::Effect> effects;
  if (field.is_map()) field.Reject("must be a list of effects, each starting with a dash");
  for (const Field& entry : field.is_map() ? std::vector<Field>() : field.List(kMaxListEntries)) {
    if (++context.effect_count == kMaxEffects + 1)
      context.report.Error(entry.mark(), OverLimit("effects", kMaxEffects));
    if (context.effect_count <= kMaxEffects && !context.terms.full())
      ReadEffect(context, entry, owner, effects);
  }
  std::vector<sim::Effect>& all = context.definition.effects;
  context.definition.uses.formulas |= !effects.empty();
  const sim::EffectList list{static_cast<int32_t>(all.size()), static_cast<int32_t>(effects.size())};
  all.insert(all.end(), effects.begin(), effects.end());
  return list;
}

void WarnOfStaleReads(Context& context, sim::EffectList list) {
  if (context.report.failed()) return;
  TermFacts changed;
  for (const sim::Effect& effect : context.definition.EffectsOf(list)) {
    if (effect.after != sim::kNone) continue;
    for (const sim::Formula formula :
         {effect.condition, effect.verb == Verb::kSet ? sim::kNone : effect.amount}) {
      if (formula == sim::kNone) continue;
      const TermFacts& read = context.terms.facts(formula);
      if ((read.health && changed.health) || (read.auras & changed.auras).any() ||
          (read.variables & changed.variables).any())
        context.report.Warn({effect.line, 1}, StaleRead());
    }
    changed.health |= effect.verb == Verb::kDamage || effect.verb == Verb::kHeal;
    if (effect.verb == Verb::kApply) changed.auras.set(static_cast<size_t>(effect.index));
    if (effect.verb == Verb::kRemove) changed.auras |= context.definition.aura_sets[effect.index];
    if (effect.manner == sim::Manner::kVariable) changed.variables.set(static_cast<size_t>(effect.index));
  }
}

}  // namespace lairkeep::combat::content
