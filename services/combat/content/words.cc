#include "combat/content/words.h"

#include <algorithm>
#include <vector>

#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "combat/sim/characters.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

using sim::Op;
using sim::Type;

struct Word {
  absl::string_view name;
  Op op;
  Type type;
  float value = 0;
  bool Vocabulary::* needs = nullptr;
  absl::string_view where = "";  // It has a meaning, if not everywhere.
};

constexpr Word kWords[] = {
    {"self", Op::kSelf, Type::kActor},
    {"subject", Op::kSubject, Type::kActor},
    {"boss", Op::kConstant, Type::kActor, kBossActor},
    {"nobody", Op::kConstant, Type::kActor, kNobody},
    {"true", Op::kConstant, Type::kBool, 1},
    {"false", Op::kConstant, Type::kBool, 0},
    {"time", Op::kTime, Type::kNumber},
    {"source", Op::kSource, Type::kActor, 0, &Vocabulary::source,
     "in an event's trigger and an aura's hooks"},
    {"amount", Op::kAmount, Type::kNumber, 0, &Vocabulary::amount, "in an event's trigger and an aura"},
    {"here", Op::kHere, Type::kPlace, 0, &Vocabulary::here, "in an area, a blast and an `each` of points"},
    {"hits", Op::kHits, Type::kNumber, 0, &Vocabulary::hits, "in the lists of an area or a blast"},
    {"it", Op::kIt, Type::kActor, 0, &Vocabulary::it, "in a selector's `if` and an effect that has a `who`"},
};

constexpr Word kMembers[] = {
    {"health", Op::kHealth, Type::kNumber},
    {"hp", Op::kHp, Type::kNumber},
    {"max_hp", Op::kMaxHp, Type::kNumber},
    {"stats", Op::kStat, Type::kNumber},
    {"class", Op::kClass, Type::kEnum},
    {"height", Op::kHeight, Type::kNumber},
    {"alive", Op::kAlive, Type::kBool},
    {"present", Op::kPresent, Type::kBool},
    {"attacking", Op::kAttacking, Type::kBool},
    {"dodging", Op::kDodging, Type::kBool},
    {"damage_dealt", Op::kDamageDealt, Type::kNumber},
    {"damage_taken", Op::kDamageTaken, Type::kNumber},
    {"healing_done", Op::kHealingDone, Type::kNumber},
    {"home", Op::kHome, Type::kPlace},
    {"position", Op::kPosition, Type::kPlace},
};

constexpr absl::string_view kPools[] = {"all", "players", "adds"};  // In the order of Pool.

int32_t IndexOf(std::span<const std::string> names, absl::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? sim::kNone : static_cast<int32_t>(found - names.begin());
}

std::optional<sim::Formula> FindDeclared(Context& context, const Vocabulary& vocabulary,
                                         const std::string& name) {
  Terms& terms = context.terms;
  if (name == "phase")
    return terms.Add({Op::kPhase, Type::kEnum}, &context.definition.keys[sim::kPhaseKey].values);
  if (name == "health") return terms.Add({Op::kHealth, Type::kNumber, 0, terms.Actor(Op::kSelf)});
  if (const int32_t key = IndexOf(context.key_names, name); key >= 0) return terms.Key(key);
  if (const int32_t variable = context.variables.Use(name); variable >= 0)
    return terms.Add({Op::kVariable, Type::kNumber, variable});
  if (const int32_t selector = context.selectors.Use(name); selector >= 0)
    return context.selector_formulas[selector][vocabulary.measures_from_here ? 1 : 0];
  const int32_t points = context.points.Use(name);
  if (points < 0) return std::nullopt;
  return terms.Add(
      {Op::kPoint, context.definition.points[points].is_list ? Type::kPoints : Type::kPlace, points});
}

int32_t StatNamed(Context& context, const Token& name) {
  std::vector<std::string>& stats = context.definition.stats;
  const auto known = std::ranges::find(stats, sim::StatKey(name.text), sim::StatKey);
  if (known != stats.end()) return static_cast<int32_t>(known - stats.begin());
  if (stats.size() == kMaxStats) throw FormulaError{name.offset, OverLimit("stats", kMaxStats)};
  stats.emplace_back(name.text);
  return static_cast<int32_t>(stats.size() - 1);
}

}  // namespace

std::optional<sim::Formula> FindWord(Context& context, const Vocabulary& vocabulary, const Token& name) {
  Terms& terms = context.terms;
  for (auto slot = static_cast<int32_t>(vocabulary.names.size()) - 1; slot >= 0; --slot) {
    if (vocabulary.names[slot].first == name.text)
      return terms.Add({Op::kNamed, vocabulary.names[slot].second, slot});
  }
  if (name.text == "health" && vocabulary.it_is_one_of_many) {
    throw FormulaError{name.offset, BadExpression("say whose: write it.health or self.health", name.text)};
  }
  if (const std::optional<sim::Formula> declared = FindDeclared(context, vocabulary, std::string(name.text)))
    return declared;
  if (name.text == "home") return terms.Add({Op::kHome, Type::kPlace, 0, terms.Actor(Op::kSelf)});
  if (const auto* pool = std::ranges::find(kPools, name.text); pool != std::end(kPools))
    return terms.Add(sim::Selector{.pool = static_cast<sim::Pool>(pool - kPools)});
  const Word* word = std::ranges::find(kWords, name.text, &Word::name);
  if (word == std::end(kWords)) return std::nullopt;
  if (word->needs != nullptr && !(vocabulary.*word->needs))
    throw FormulaError{
        name.offset,
        BadExpression(absl::StrCat(Quoted(name.text), " has a meaning only ", word->where), name.text)};
  return terms.Add({.op = word->op, .type = word->type, .value = word->value});
}

sim::Formula WordFor(Context& context, const Vocabulary& vocabulary, const Token& name) {
  if (const std::optional<sim::Formula> formula = FindWord(context, vocabulary, name)) return *formula;
  std::vector<std::string> known;
  known.reserve(vocabulary.names.size());
  for (const auto& [own, type] : vocabulary.names) known.push_back(own);
  for (const std::span<const std::string> names :
       {context.points.all(), context.selectors.all(), context.variables.all(),
        std::span<const std::string>(context.key_names)})
    known.insert(known.end(), names.begin(), names.end());
  known.insert(known.end(), {"home", "players", "adds", "all"});
  for (const Word& word : kWords) {
    if (word.needs == nullptr || vocabulary.*word.needs) known.emplace_back(word.name);
  }
  throw FormulaError{name.offset, UnknownName("key, variable, point, selector or word", name.text, known)};
}

sim::Formula MemberOf(Context& context, sim::Formula actor, Tokens& tokens) {
  const Token name = tokens.ExpectName("what to read of the actor");
  const Word* member = std::ranges::find(kMembers, name.text, &Word::name);
  if (member == std::end(kMembers)) {
    if (const int32_t key = IndexOf(context.key_names, name.text); key >= 0) {
      const sim::Key& spec = context.definition.keys[key];
      return context.terms.Add({Op::kKey, TypeOf(spec), key, actor}, &spec.values);
    }
    std::vector<std::string> known = context.key_names;
    for (const Word& each : kMembers) known.emplace_back(each.name);
    throw FormulaError{name.offset, UnknownName("key or property", name.text, known)};
  }
  sim::Term term{member->op, member->type, 0, actor};
  if (term.op == Op::kStat) {
    tokens.Expect(".");
    term.index = StatNamed(context, tokens.ExpectName("a stat's name"));
  }
  context.definition.uses.contributions |= term.op >= Op::kDamageDealt && term.op <= Op::kHealingDone;
  return context.terms.Add(term, &context.class_names);
}

sim::Formula AddsOfKind(Context& context, const Token& kind) {
  const int32_t add = IndexOf(context.adds.all(), kind.text);
  if (add < 0) throw FormulaError{kind.offset, UnknownName("add", kind.text, context.adds.all())};
  return context.terms.Add(sim::Selector{.pool = sim::Pool::kAdds, .creature = add + 1});
}

sim::AuraSet AurasNamed(Context& context, const Token& name) {
  sim::AuraSet auras;
  if (const int32_t aura = IndexOf(context.auras.all(), name.text); aura >= 0)
    auras.set(static_cast<size_t>(aura));
  if (const auto tagged = context.aura_tags.find(std::string(name.text)); tagged != context.aura_tags.end())
    auras |= tagged->second;
  if (auras.any()) return auras;
  std::vector<std::string> known(context.auras.all().begin(), context.auras.all().end());
  for (const auto& [tag, set] : context.aura_tags) known.push_back(tag);
  throw FormulaError{name.offset, UnknownName("aura or tag of an aura", name.text, known)};
}

bool IsReserved(absl::string_view name) {
  constexpr absl::string_view kOthers[] = {"home", "and", "or", "not", "index"};
  return std::ranges::count(kWords, name, &Word::name) + std::ranges::count(kPools, name) +
             std::ranges::count(kOthers, name) >
         0;
}

}  // namespace lairkeep::combat::content
