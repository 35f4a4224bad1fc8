// What the names in an expression stand for. Each function throws a FormulaError for a name that it refuses.
#pragma once

#include <optional>
#include <string>

#include "combat/content/context.h"
#include "combat/content/tokens.h"

namespace lairkeep::combat::content {

// A name by itself. Names from `let` come first, then the file's own, and then those that are built in.
std::optional<sim::Formula> FindWord(Context& context, const Vocabulary& vocabulary, const Token& name);
sim::Formula WordFor(Context& context, const Vocabulary& vocabulary, const Token& name);

// `actor`.NAME, where NAME is the next token.
sim::Formula MemberOf(Context& context, sim::Formula actor, Tokens& tokens);

// All the adds of one kind.
sim::Formula AddsOfKind(Context& context, const Token& kind);

// An aura, or all those with a tag.
sim::AuraSet AurasNamed(Context& context, const Token& name);

// Whether expressions have a meaning of their own for it.
bool IsReserved(absl::string_view name);

}  // namespace lairkeep::combat::content
