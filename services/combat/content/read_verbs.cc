// What is particular to each verb.
#include <algorithm>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "combat/content/read_effects.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

using sim::Formula;
using sim::Manner;
using sim::Op;
using sim::Type;
using sim::Verb;

// `- revive` and `revive: true` are the same.
bool IsJustTheVerb(const Field& value) {
  return value.is_nothing() || absl::EqualsIgnoreCase(value.scalar(), "true");
}

// At each `who`, or else at the actor whose list it is.
Formula UsualPlace(Context& context, const sim::Effect& effect) {
  return context.terms.Actor(effect.who == sim::kNone ? Op::kSelf : Op::kIt);
}

void ReadHealthChange(Context& context, const Field& value, Section& section, const Owner& owner,
                      sim::Effect& effect) {
  if (effect.verb != Verb::kRevive || !IsJustTheVerb(value))
    effect.amount = ReadAmount(context, value, owner.vocabulary);
  if (effect.verb == Verb::kDamage && !section.Optional("scaled").Bool(true)) effect.manner = Manner::kExact;
  const Field name = section.Optional("name");
  const Field cues = section.Optional("cues");
  const Field tags = section.Optional("tags");
  effect.name = name.present() ? context.Intern(name.Name()) : owner.name;
  effect.cues = cues.present() ? context.ReadCues(cues) : owner.cues;
  effect.tags = tags.present() ? context.GiveTags(tags) : owner.tags;
}

void ReadApply(Context& context, const Field& value, Section& section, const Vocabulary& vocabulary,
               sim::Effect& effect) {
  effect.index = context.auras.Find(value);
  const Field stacks = section.Optional("stacks");
  const Field exact = section.Optional("set_stacks");
  if (stacks.present()) exact.Reject(R"(cannot be given with "stacks")");
  if (exact.present()) effect.manner = Manner::kExact;
  effect.amount =
      exact.present() ? ReadCount(context, exact, vocabulary, 0) : ReadCount(context, stacks, vocabulary, 1);
  effect.seconds = ReadPositiveSeconds(context, section.Optional("seconds"), vocabulary);
}

void ReadAreaStart(Context& context, const Field& value, Section& section, const Vocabulary& vocabulary,
                   sim::Effect& effect) {
  effect.index = context.blasts.Use(value.scalar());
  if (const int32_t area = effect.index >= 0 ? sim::kNone : context.areas.Find(value); area >= 0)
    effect.index = static_cast<int32_t>(context.blasts.all().size()) + area;
  const Field where = section.Optional("where");
  const Field toward = section.Optional("toward");
  effect.where = where.present() ? ReadFormula(context, where, vocabulary, {Type::kPoints})
                                 : UsualPlace(context, effect);
  effect.other = ReadFormula(context, toward, vocabulary, {Type::kPlace});
  if (context.travelling_areas.contains(value.scalar())) {
    where.Reject(R"(cannot be given for an area that has "along", as that starts at its first point)");
    toward.Reject(R"(cannot be given for an area that has "along", as that faces the way it goes)");
  }
}

void ReadMove(Context& context, const Field& value, const Owner& owner, sim::Effect& effect) {
  Section section(value, "to");
  const std::string ways[] = {"to", "toward", "away_from"};
  const auto [way, place] = section.OneOf(ways);
  effect.manner = way <= 0 ? Manner::kUsual : (way == 1 ? Manner::kToward : Manner::kAwayFrom);
  effect.where = ReadFormula(context, place, owner.vocabulary, {Type::kPlace});
  // One place, though a selector may choose many.
  if (effect.where != sim::kNone)
    effect.where = context.terms.Add({Op::kPosition, Type::kPlace, 0, effect.where});
  const Field distance = way == 2 ? section.Required("distance") : section.Optional("distance");
  if (way == 0) distance.Reject(R"(counts only with "toward" or "away_from")");
  effect.distance = ReadNumber(context, distance, owner.vocabulary, 0, kMaxCoordinate);
  effect.seconds = ReadSeconds(context, section.Optional("seconds"), owner.vocabulary);
  effect.name = owner.name;
}

void ReadThreat(Context& context, const Field& value, const Vocabulary& vocabulary, sim::Effect& effect) {
  const bool bare_word = value.scalar() == "clear" || value.scalar() == "taunt";
  Section section(value, bare_word ? "" : "add");
  const std::string ways[] = {"add", "set", "scale", "clear", "taunt"};
  constexpr Manner kManners[] = {Manner::kUsual, Manner::kExact, Manner::kScale, Manner::kExact,
                                 Manner::kTaunt};
  const auto [way, amount] = section.OneOf(ways);
  effect.manner = kManners[std::max(way, 0)];
  if (way < 3)
    effect.amount = ReadNumber(context, amount, vocabulary, way == 0 ? -kMaxAmount : 0,
                               way == 2 ? kMaxScale : kMaxAmount);
  if (way >= 3 && !IsJustTheVerb(amount)) amount.Reject("must be true");
  effect.other = ReadFormula(context, section.Optional("against"), vocabulary, {Type::kActors});
  context.effects_set_target |= effect.manner == Manner::kTaunt;
}

// A constant of the key's type, or else an expression.
Formula ReadKeyFormula(Context& context, const Field& value, const Vocabulary& vocabulary, int32_t key) {
  const sim::Key& spec = context.definition.keys[key];
  if (spec.type == sim::KeyType::kNumber)
    return ReadNumber(context, value, vocabulary, -kMaxAmount, kMaxAmount);
  const bool literal =
      spec.type == sim::KeyType::kEnum
          ? !absl::StrContains(value.scalar(), '(') || std::ranges::count(spec.values, value.scalar()) > 0
          : spec.type == sim::KeyType::kBool && (absl::EqualsIgnoreCase(value.scalar(), "true") ||
                                                 absl::EqualsIgnoreCase(value.scalar(), "false"));
  if (literal) return context.terms.Constant(context.ReadKeyValue(value, key), TypeOf(spec));
  Formula formula = ReadFormula(context, value, vocabulary,
                                {TypeOf(spec), spec.type == sim::KeyType::kEnum ? &spec.values : nullptr});
  // An actor is true, but a bool key holds 0 or 1.
  for (int twice = 0; twice < 2 && spec.type == sim::KeyType::kBool; ++twice)
    formula = context.terms.Add({Op::kNot, Type::kBool, 0, formula});
  return formula;
}

}  // namespace

void ReadSummon(Context& context, const Field& value, const Vocabulary& vocabulary, sim::Effect& effect) {
  Terms& terms = context.terms;
  Section section(value, "add");
  effect.index = context.adds.Find(section.Required("add")) + 1;
  effect.amount = ReadCount(context, section.Optional("count"), vocabulary, 1, kMaxAiActors - 1);
  effect.max_alive =
      static_cast<int32_t>(section.Optional("max_alive").Integer(1, kMaxAiActors - 1, kMaxAiActors - 1));
  const Field where = section.Optional("where");
  const bool formulas = context.definition.uses.formulas;
  effect.where = where.present() ? ReadFormula(context, where, vocabulary, {Type::kPoints})
                                 : UsualPlace(context, effect);
  const sim::Term place = terms[effect.where];
  // `self`, `home` and a key are the places that every task takes.
  if (place.op == Op::kSelf || place.op == Op::kOwnKey || where.scalar() == "home") {
    effect.manner = Manner::kOnOwnFloor;
    context.definition.uses.formulas = formulas;
  }
  effect.distance = ReadNumber(context, section.Optional("distance"), vocabulary, 0, kMaxCoordinate);
  const bool at_point = place.type >= Type::kPlace && effect.manner != Manner::kOnOwnFloor;
  if (effect.distance == sim::kNone) effect.distance = terms.Constant(at_point ? 0 : 300);
}

void ReadSet(Context& context, const Field& value, const Vocabulary& vocabulary, sim::Effect& effect) {
  Section section(value);
  const Field name = section.Required("key");
  const Field given = section.Optional("value");
  const Field from = section.Optional("from");
  if (given.present()) from.Reject(R"(cannot be given with "value")");
  if (effect.index = context.variables.Use(name.scalar()); effect.index >= 0) {
    effect.manner = Manner::kVariable;
    effect.amount = ReadNumber(context, given.present() ? given : from, vocabulary, -kMaxAmount, kMaxAmount);
    return;
  }
  effect.index = context.ReadKeyOrVariable(name);
  const int32_t source = context.ReadKey(from);
  if (effect.index < 0) return;
  const std::vector<sim::Key>& keys = context.definition.keys;
  const sim::Key& key = keys[effect.index];
  if (source >= 0 && (keys[source].type != key.type || keys[source].values != key.values))
    from.Reject(absl::StrCat("must be a key of the same type as ", Quoted(key.name)));
  if (source >= 0) effect.amount = context.terms.Key(source);
  if (given.present()) effect.amount = ReadKeyFormula(context, given, vocabulary, effect.index);
}

void ReadVerb(Context& context, const Field& value, Section& section, const Owner& owner,
              sim::Effect& effect) {
  const Vocabulary& vocabulary = owner.vocabulary;
  switch (effect.verb) {
    case Verb::kApply:
      return ReadApply(context, value, section, vocabulary, effect);
    case Verb::kRemove:
      effect.index = ReadAuraSet(context, value);
      effect.amount = ReadCount(context, section.Optional("stacks"), vocabulary, 1);
      return;
    case Verb::kArea:
      return ReadAreaStart(context, value, section, vocabulary, effect);
    case Verb::kMove:
      section.Forbid({"to", "toward", "away_from", "distance", "seconds"},
                     R"(goes inside the map of "move")");
      return ReadMove(context, value, owner, effect);
    case Verb::kThreat:
      section.Forbid({"against"}, R"(goes inside the map of "threat")");
      return ReadThreat(context, value, vocabulary, effect);
    case Verb::kSummon:
      section.Forbid({"count", "max_alive", "where", "distance"}, R"(goes inside the map of "summon")");
      ReadSummon(context, value, vocabulary, effect);
      effect.manner = Manner::kUsual;
      return;
    case Verb::kSet:
      section.Forbid({"value", "from"}, R"(goes inside the map of "set")");
      ReadSet(context, value, vocabulary, effect);
      context.effects_set_target |= effect.manner != Manner::kVariable && effect.index == sim::kTargetKey;
      return;
    case Verb::kDespawn:
      if (!IsJustTheVerb(value)) value.Reject(R"(must be true; name the adds with "who")");
      return;
    case Verb::kInterrupt:
      context.definition.uses.interrupts = true;
      if (!IsJustTheVerb(value)) effect.tags = context.TestTags(value);
      return;
    case Verb::kCue: {
      effect.name = context.Intern(value.Text(kMaxIdBytes));
      const Field where = section.Optional("where");
      effect.where = where.present() ? ReadFormula(context, where, vocabulary, {Type::kPoints})
                                     : UsualPlace(context, effect);
      return;
    }
    case Verb::kPhase:
      effect.index =
          value.Choice("phase", std::span(context.definition.keys[sim::kPhaseKey].values).subspan(1)) + 1;
      context.phases_entered.insert(effect.index);
      return;
    case Verb::kEndFight: {
      const std::string endings[] = {"victory", "wipe"};
      effect.index =
          value.Choice("ending", endings) == 0 ? v1::ENCOUNTER_STATUS_VICTORY : v1::ENCOUNTER_STATUS_WIPE;
      return;
    }
    default:
      return ReadHealthChange(context, value, section, owner, effect);
  }
}

}  // namespace lairkeep::combat::content
