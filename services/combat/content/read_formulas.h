// Settings that take an expression, a range or a selector. Each gives kNone for a setting that is absent.
#pragma once

#include "combat/content/parser.h"

namespace lairkeep::combat::content {

// The limits are checked for a plain number. An expression's result is held within them when it runs.
sim::Formula ReadNumber(Context& context, const Field& field, const Vocabulary& vocabulary, float low,
                        float high);
sim::Formula ReadAmount(Context& context, const Field& field, const Vocabulary& vocabulary);
sim::Formula ReadCount(Context& context, const Field& field, const Vocabulary& vocabulary, int32_t least,
                       int32_t most = kMaxCount);
sim::Formula ReadSeconds(Context& context, const Field& field, const Vocabulary& vocabulary);
sim::Formula ReadPositiveSeconds(Context& context, const Field& field, const Vocabulary& vocabulary);

// Of any type. A map is a selector, or a range if it has `min`. A list joins actors.
sim::Formula ReadFormula(Context& context, const Field& field, const Vocabulary& vocabulary, Wanted wanted);

sim::Formula ReadSelector(Context& context, const Field& field, const Vocabulary& vocabulary);

// One or more auras, or tags of auras, as one of the definition's sets.
int32_t ReadAuraSet(Context& context, const Field& field);

// For a formula that is asked more than once, or may lead to a refusal. Returns `formula`.
sim::Formula ForbidRolls(Context& context, const Field& field, sim::Formula formula);

// Whether it is a number, or was meant as one, rather than an expression.
bool IsPlainNumber(const Field& field);

// For a tree: `self`, `home`, an actor key, or an expression or selector with no roll.
sim::Place ReadPlace(Context& context, const Field& field, sim::Place fallback);

}  // namespace lairkeep::combat::content
