// From an expression's text to its terms. docs/boss-expressions.md has the grammar.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "combat/content/context.h"

namespace lairkeep::combat::content {

struct Wanted {
  std::optional<sim::Type> type;                     // Nothing for any.
  const std::vector<std::string>* values = nullptr;  // Of an enum.
};

// For a scalar. It reports the first error, at its column, and then gives a harmless term.
sim::Formula ParseFormula(Context& context, const Field& field, const Vocabulary& vocabulary, Wanted wanted);

}  // namespace lairkeep::combat::content
