#include "combat/content/read_formulas.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "combat/content/words.h"

namespace lairkeep::combat::content {
namespace {

using sim::Formula;
using sim::Op;
using sim::Type;

// "5-10", which would otherwise be -5.
bool LooksLikeARange(absl::string_view text) {
  const std::pair<absl::string_view, absl::string_view> ends = absl::StrSplit(text, absl::MaxSplits('-', 1));
  double low = 0;
  double high = 0;
  return absl::SimpleAtod(ends.first, &low) && absl::SimpleAtod(ends.second, &high) && low < high;
}

// `plain` reads a number that is written out.
template <typename Plain>
Formula ReadQuantity(Context& context, const Field& field, const Vocabulary& vocabulary, bool whole,
                     Plain plain) {
  Terms& terms = context.terms;
  if (!field.present()) return sim::kNone;
  terms.mark = field.mark();
  const auto read_end = [&](const Field& end) {
    if (end.is_scalar() && !IsPlainNumber(end))
      return ParseFormula(context, end, vocabulary, {Type::kNumber});
    return terms.Constant(plain(end));
  };
  if (field.is_list() || LooksLikeARange(field.scalar())) {
    field.Reject("must be a number or an expression; write a random range as {min: 5, max: 10}");
    return terms.Constant(1);
  }
  if (!field.is_map()) return read_end(field);
  context.definition.uses.formulas = true;
  Section range(field);
  const Formula low = read_end(range.Required("min"));
  const Field max = range.Required("max");
  Formula high = read_end(max);
  if (terms[low].op == Op::kConstant && terms[high].op == Op::kConstant &&
      terms[high].value < terms[low].value)
    max.Reject(R"(must be at least "min")");
  if (whole) high = terms.Add({Op::kAdd, Type::kNumber, 0, high, terms.Constant(1)});
  return terms.Add({Op::kRandom, Type::kNumber, 0, low, high});
}

void ReadPool(Context& context, const Field& field, const Vocabulary& vocabulary, sim::Selector& selector) {
  const Formula from = ReadFormula(context, field, vocabulary, {Type::kActors});
  if (from == sim::kNone) return;
  const sim::Term& term = context.terms[from];
  const absl::string_view text = field.scalar();
  if (term.op == Op::kSelect && (IsReserved(text) || absl::StartsWith(text, "adds."))) {
    selector.pool = context.definition.selectors[term.index].pool;
    selector.creature = context.definition.selectors[term.index].creature;
  } else {
    selector.pool = sim::Pool::kGiven;
    selector.given = from;
  }
}

}  // namespace

bool IsPlainNumber(const Field& field) {
  const absl::string_view text = field.scalar();
  if (double number = 0; absl::SimpleAtod(text, &number)) return true;
  const size_t first = text.find_first_not_of("+-.");
  // As in YAML's .nan and .inf.
  if (first == absl::string_view::npos ||
      (first > 0 && text[first - 1] == '.' && !absl::ascii_isdigit(text[first])))
    return true;
  return absl::ascii_isdigit(text[first]) &&
         text.find_first_of("+-*/(<>=", first) == absl::string_view::npos && !absl::StrContains(text, " % ");
}

Formula ReadNumber(Context& context, const Field& field, const Vocabulary& vocabulary, float low,
                   float high) {
  return ReadQuantity(context, field, vocabulary, false,
                      [&](const Field& plain) { return plain.Number(low, high); });
}

Formula ReadAmount(Context& context, const Field& field, const Vocabulary& vocabulary) {
  return ReadNumber(context, field, vocabulary, 0, kMaxAmount);
}

Formula ReadCount(Context& context, const Field& field, const Vocabulary& vocabulary, int32_t least,
                  int32_t most) {
  return ReadQuantity(context, field, vocabulary, true, [&](const Field& plain) {
    return static_cast<float>(plain.Integer(least, most, least));
  });
}

Formula ReadSeconds(Context& context, const Field& field, const Vocabulary& vocabulary) {
  return ReadNumber(context, field, vocabulary, 0, kMaxSeconds);
}

Formula ReadPositiveSeconds(Context& context, const Field& field, const Vocabulary& vocabulary) {
  return ReadQuantity(context, field, vocabulary, false,
                      [](const Field& plain) { return plain.Positive(kMaxSeconds); });
}

Formula ReadFormula(Context& context, const Field& field, const Vocabulary& vocabulary, Wanted wanted) {
  if (!field.present()) return sim::kNone;
  if (field.is_scalar()) return ParseFormula(context, field, vocabulary, wanted);
  if (!wanted.type && field.Peek("min").present())
    return ReadNumber(context, field, vocabulary, -kMaxAmount, kMaxAmount);
  const bool takes_actors = !wanted.type || *wanted.type >= Type::kActor;
  if (takes_actors && field.is_map()) return ReadSelector(context, field, vocabulary);
  Formula joined = sim::kNone;
  if (!takes_actors || !field.is_list()) {
    field.Reject(absl::StrCat("must be an expression", takes_actors ? " or a selector" : ""));
  } else if (const std::vector<Field> entries = field.OneOrMore(kMaxNames * 2);
             !entries.empty() && entries[0].is_scalar() && IsPlainNumber(entries[0])) {
    field.Reject(R"(cannot be coordinates; name them under "points")");
  } else {
    for (const Field& entry : entries) {
      const Formula actors = ReadFormula(context, entry, vocabulary, {Type::kActors});
      joined =
          joined == sim::kNone ? actors : context.terms.Add({Op::kUnion, Type::kActors, 0, joined, actors});
    }
  }
  return joined != sim::kNone
             ? joined
             : context.terms.Add({.type = wanted.type.value_or(Type::kActor)}, wanted.values);
}

Formula ReadSelector(Context& context, const Field& field, const Vocabulary& vocabulary) {
  Terms& terms = context.terms;
  context.definition.uses.formulas = true;
  if (terms.full()) return terms.Constant(0, Type::kActor);
  Section section(field);
  sim::Selector selector;
  ReadPool(context, section.Required("from"), vocabulary, selector);
  selector.of = ReadFormula(context, section.Optional("of"), vocabulary, {Type::kPlace});
  selector.within = ReadNumber(context, section.Optional("within"), vocabulary, 0, kMaxCoordinate);
  selector.beyond = ReadNumber(context, section.Optional("beyond"), vocabulary, 0, kMaxCoordinate);
  selector.with = ReadAuraSet(context, section.Optional("with"));
  selector.without = ReadAuraSet(context, section.Optional("without"));
  selector.except = ReadFormula(context, section.Optional("except"), vocabulary, {Type::kActors});
  for (const Field& entry : section.Optional("class").OneOrMore(kMaxListEntries)) {
    if (!selector.classes) selector.classes.emplace();
    if (const int32_t index = entry.Choice("class", context.class_names); index >= 0)
      selector.classes->set(static_cast<size_t>(index));
  }
  if (const Field in_sight = section.Optional("in_sight"); in_sight.present())
    selector.in_sight = in_sight.Bool();
  selector.dead = section.Optional("dead").Bool();
  Vocabulary inner = vocabulary;
  inner.it = inner.it_is_one_of_many = true;
  selector.condition = ReadFormula(context, section.Optional("if"), inner, {Type::kBool});
  // In the order of Order.
  const std::string orders[] = {"random", "nearest", "farthest", "threat", "lowest_health", "highest_health"};
  selector.order = static_cast<sim::Order>(section.Optional("by").Choice("order", orders) + 1);
  selector.skip = ReadCount(context, section.Optional("skip"), vocabulary, 0);
  selector.count = ReadCount(context, section.Optional("count"), vocabulary, 1);
  const bool measures = selector.within != sim::kNone || selector.beyond != sim::kNone || selector.in_sight ||
                        selector.order == sim::Order::kNearest || selector.order == sim::Order::kFarthest;
  terms.mark = field.mark();
  if (measures && selector.of == sim::kNone)
    selector.of =
        vocabulary.measures_from_here ? terms.Add({Op::kHere, Type::kPlace}) : terms.Actor(Op::kSelf);
  return terms.Add(selector);
}

int32_t ReadAuraSet(Context& context, const Field& field) {
  if (!field.present()) return sim::kNone;
  sim::AuraSet auras;
  for (const Field& entry : field.OneOrMore(kMaxListEntries)) {
    try {
      if (const std::string name = entry.Name(); !name.empty() && !context.report.full())
        auras |= AurasNamed(context, {Token::Kind::kName, name});
    } catch (const FormulaError& error) {
      context.report.Error(entry.mark(), error.message);
    }
  }
  return context.terms.Add(auras);
}

Formula ForbidRolls(Context& context, const Field& field, Formula formula) {
  if (formula != sim::kNone && context.terms.facts(formula).rolls)
    field.Reject(
        "cannot be random, as it is asked again and again; have an effect `set` a key or variable, and read "
        "that");
  return formula;
}

sim::Place ReadPlace(Context& context, const Field& field, sim::Place fallback) {
  if (!field.present()) return fallback;
  if (field.scalar() == "self" || field.scalar() == "home")
    return field.scalar() == "self" ? sim::kSelf : sim::kHome;
  const auto key = static_cast<sim::Place>(std::ranges::find(context.key_names, field.scalar()) -
                                           context.key_names.begin());
  if (field.is_scalar() && key < std::ssize(context.key_names) &&
      context.definition.keys[key].type == sim::KeyType::kActor)
    return key;
  return sim::PlaceOf(ForbidRolls(context, field, ReadFormula(context, field, {}, {Type::kPlace})));
}

}  // namespace lairkeep::combat::content
