#include "combat/content/terms.h"

#include <algorithm>

#include "combat/content/errors.h"

namespace lairkeep::combat::content {

using sim::Type;

sim::Formula Terms::Append(sim::Term term, TermFacts facts, std::initializer_list<sim::Formula> operands) {
  for (const sim::Formula operand : operands) {
    if (operand == sim::kNone) continue;
    facts.depth = std::max(facts.depth, facts_[operand].depth + 1);
    facts.rolls |= facts_[operand].rolls;
    facts.health |= facts_[operand].health;
    facts.auras |= facts_[operand].auras;
    facts.variables |= facts_[operand].variables;
  }
  if (facts.depth > kMaxFormulaDepth) {
    report_.Error(mark, OverLimit("levels in an expression, with those of its selectors", kMaxFormulaDepth));
    term = {.type = term.type};
    facts.depth = 1;
  }
  if (definition_.terms.size() == kMaxTerms)
    report_.Error(mark, OverLimit("terms in all expressions", kMaxTerms));
  definition_.terms.push_back(term);
  facts_.push_back(facts);
  return static_cast<sim::Formula>(facts_.size() - 1);
}

sim::Formula Terms::Add(sim::Term term, const std::vector<std::string>* values) {
  using enum sim::Op;
  TermFacts facts{.rolls = term.op == kRandom,
                  .health = term.op == kHealth || term.op == kHp || term.op == kAlive,
                  .values = values};
  if (term.op == kStacks) facts.auras = definition_.aura_sets[term.index];
  if (term.op == kVariable) facts.variables.set(static_cast<size_t>(term.index));
  return Append(term, facts, {term.a, term.b, term.c, term.d});
}

sim::Formula Terms::Add(const sim::Selector& selector) {
  definition_.selectors.push_back(selector);
  return Append({sim::Op::kSelect, Type::kActors, static_cast<int32_t>(definition_.selectors.size() - 1)},
                {.rolls = selector.order == sim::Order::kRandom},
                {selector.given, selector.of, selector.within, selector.beyond, selector.except,
                 selector.condition, selector.skip, selector.count});
}

sim::Formula Terms::Key(int32_t key) {
  const sim::Key& spec = definition_.keys[key];
  return Add({sim::Op::kOwnKey, TypeOf(spec), key, Actor(sim::Op::kSelf)}, &spec.values);
}

int32_t Terms::Add(const sim::AuraSet& auras) {
  definition_.aura_sets.push_back(auras);
  return static_cast<int32_t>(definition_.aura_sets.size() - 1);
}

Type TypeOf(const sim::Key& key) {
  constexpr Type kTypes[] = {Type::kBool, Type::kNumber, Type::kActor,
                             Type::kEnum};  // In the order of KeyType.
  return kTypes[static_cast<int>(key.type)];
}

const char* InWords(Type type) {
  constexpr const char* kWords[] = {"a number",        "true or false",     "one of a list of names",
                                    "an actor",        "a group of actors", "a place",
                                    "a list of points"};
  return kWords[static_cast<int>(type)];
}

bool Serves(Type type, Type wanted) {
  if (type == Type::kActor || type == Type::kActors) return wanted != Type::kNumber && wanted != Type::kEnum;
  return type == wanted || (type == Type::kPlace && wanted == Type::kPoints);
}

}  // namespace lairkeep::combat::content
