#include "combat/content/parser.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "combat/content/errors.h"
#include "combat/content/tokens.h"
#include "combat/content/words.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

using sim::Formula;
using sim::Op;
using sim::Type;

struct Function {
  absl::string_view name;
  Op op;
  Type result;
  size_t least;
  size_t most;
  std::array<Type, 4> takes;
};

// `if`, `stacks` and `broken` are parsed apart.
constexpr Function kFunctions[] = {
    {"min", Op::kMin, Type::kNumber, 2, 2, {}},
    {"max", Op::kMax, Type::kNumber, 2, 2, {}},
    {"random", Op::kRandom, Type::kNumber, 2, 2, {}},
    {"floor", Op::kFloor, Type::kNumber, 1, 1, {}},
    {"abs", Op::kAbs, Type::kNumber, 1, 1, {}},
    {"count", Op::kCount, Type::kNumber, 1, 1, {Type::kPoints}},
    {"threat", Op::kThreat, Type::kNumber, 1, 2, {Type::kActor, Type::kActor}},
    {"distance", Op::kDistance, Type::kNumber, 1, 2, {Type::kPlace, Type::kPlace}},
    {"angle", Op::kAngle, Type::kNumber, 2, 2, {Type::kPlace, Type::kPlace}},
    {"around", Op::kAround, Type::kPlace, 3, 4, {Type::kPlace}},
};

// Each method parses one level of precedence, the loosest first.
class Parser {
 public:
  Parser(Context& context, const Vocabulary& vocabulary, absl::string_view text)
      : context_(context), terms_(context.terms), vocabulary_(vocabulary), tokens_(text) {}

  Formula Whole(Wanted wanted) {
    values_ = wanted.values;
    const Part whole = Or();
    if (tokens_.next().kind != Token::Kind::kEnd) tokens_.Unexpected("an operator or the end");
    return Check(whole, wanted);
  }

 private:
  struct Part {
    Formula formula;
    size_t offset;
  };

  Type TypeOf(Part part) const { return terms_[part.formula].type; }

  Formula Check(Part part, Wanted wanted) const {
    const Type type = TypeOf(part);
    if (wanted.type && !Serves(type, *wanted.type)) {
      const bool bare = type == Type::kNumber && wanted.type == Type::kBool;
      tokens_.Fail(part.offset, absl::StrCat("this is ", InWords(type), ", where ", InWords(*wanted.type),
                                             " is needed", bare ? "; compare it with something" : ""));
    }
    if (type == Type::kEnum && wanted.type && *terms_.facts(part.formula).values != *wanted.values)
      tokens_.Fail(part.offset, "this is from another list of names");
    return part.formula;
  }

  Part Join(Op op, Type result, Type operands, Part left, Part right) {
    return {terms_.Add({op, result, 0, Check(left, {operands}), Check(right, {operands})}), left.offset};
  }

  Part Negation(Part part) {
    return {terms_.Add({Op::kNot, Type::kBool, 0, Check(part, {Type::kBool})}), part.offset};
  }

  template <typename Parse>
  Part Nested(Parse parse) {
    if (++depth_ > kMaxFormulaDepth)
      throw FormulaError{tokens_.next().offset, OverLimit("levels in an expression", kMaxFormulaDepth)};
    const Part part = parse();
    --depth_;
    return part;
  }

  Part Or() {
    Part left = Nested([&] { return And(); });
    while (tokens_.TakeIf("or")) left = Join(Op::kOr, Type::kBool, Type::kBool, left, And());
    return left;
  }

  Part And() {
    Part left = Not();
    while (tokens_.TakeIf("and")) left = Join(Op::kAnd, Type::kBool, Type::kBool, left, Not());
    return left;
  }

  Part Not() {
    return tokens_.TakeIf("not") ? Negation(Nested([&] { return Not(); })) : Comparison();
  }

  Part Comparison() {
    const Part left = Sum();
    constexpr absl::string_view kSigns[] = {"==", "!=", "<", "<=", ">", ">="};
    const auto sign =
        std::ranges::find_if(kSigns, [&](absl::string_view each) { return tokens_.TakeIf(each); }) - kSigns;
    if (sign == std::ssize(kSigns)) return left;
    const Type type = TypeOf(left) == Type::kActors ? Type::kActor : TypeOf(left);
    const Wanted same{type, type == Type::kEnum ? terms_.facts(left.formula).values : nullptr};
    const auto* outer = std::exchange(values_, same.values);
    const Part right = Sum();
    values_ = outer;
    const bool ordered = type == Type::kNumber || type == Type::kEnum;
    if (type > Type::kActor || (sign > 1 && !ordered) || (type == Type::kBool && TypeOf(right) != type))
      tokens_.Fail(left.offset,
                   absl::StrCat("this is ", InWords(type), ", and cannot be compared in that way"));
    WarnOfHealth(left, right);
    sim::Term term{sign < 2 ? Op::kEqual : (sign % 2 == 0 ? Op::kLess : Op::kAtMost), Type::kBool, 0,
                   left.formula, Check(right, same)};
    // Both sides are worked out before they are compared, so only the order of their rolls changes.
    if (sign > 3) std::swap(term.a, term.b);
    const Part result{terms_.Add(term), left.offset};
    return sign == 1 ? Negation(result) : result;
  }

  void WarnOfHealth(Part left, Part right) {
    const sim::Term& limit = terms_[right.formula];
    if (terms_[left.formula].op == Op::kHealth && limit.op == Op::kConstant && limit.value > 1)
      context_.report.Warn(terms_.mark, HealthIsNoAmount(limit.value));
  }

  Part Sum() {
    Part left = Product();
    while (true) {
      const bool adds = tokens_.TakeIf("+");
      if (!adds && !tokens_.TakeIf("-")) return left;
      left = Join(adds ? Op::kAdd : Op::kSubtract, Type::kNumber, Type::kNumber, left, Product());
    }
  }

  Part Product() {
    constexpr std::pair<absl::string_view, Op> kSigns[] = {
        {"*", Op::kMultiply}, {"/", Op::kDivide}, {"%", Op::kRemainder}};
    Part left = Signed();
    while (true) {
      const auto* sign =
          std::ranges::find_if(kSigns, [&](const auto& each) { return tokens_.TakeIf(each.first); });
      if (sign == std::end(kSigns)) return left;
      if (sign->second == Op::kRemainder &&
          (tokens_.next().kind == Token::Kind::kEnd || tokens_.next().text == ")" ||
           tokens_.next().text == "and" || tokens_.next().text == "or"))
        tokens_.Fail(left.offset, "write a fraction, such as 0.5 for 50%");
      left = Join(sign->second, Type::kNumber, Type::kNumber, left, Signed());
    }
  }

  Part Signed() {
    const size_t offset = tokens_.next().offset;
    if (!tokens_.TakeIf("-")) return Postfix();
    const Part zero{terms_.Constant(0), offset};
    return Join(Op::kSubtract, Type::kNumber, Type::kNumber, zero, Nested([&] { return Signed(); }));
  }

  Part Postfix() {
    const bool adds = tokens_.next().text == "adds";
    Part part = Primary();
    if (adds && TypeOf(part) == Type::kActors && tokens_.TakeIf("."))
      part.formula = AddsOfKind(context_, tokens_.ExpectName("a kind of add"));
    while (true) {
      if (tokens_.TakeIf(".")) {
        part.formula = MemberOf(context_, Check(part, {Type::kActor}), tokens_);
      } else if (tokens_.TakeIf("[")) {
        if (TypeOf(part) != Type::kPoints) tokens_.Fail(part.offset, "only a list of points has entries");
        const Formula entry = Check(Or(), {Type::kNumber});
        tokens_.Expect("]");
        part.formula = terms_.Add({Op::kPoint, Type::kPlace, terms_[part.formula].index, entry});
      } else {
        return part;
      }
    }
  }

  Part Primary() {
    const size_t offset = tokens_.next().offset;
    if (tokens_.TakeIf("(")) {
      const Part inner = Or();
      tokens_.Expect(")");
      return {inner.formula, offset};
    }
    if (tokens_.next().kind == Token::Kind::kNumber) return {Number(tokens_.Take()), offset};
    const Token name = tokens_.ExpectName("a number or a name");
    if (tokens_.TakeIf("(")) return {Call(name), offset};
    if (values_ == nullptr) return {WordFor(context_, vocabulary_, name), offset};
    if (const auto value = std::ranges::find(*values_, name.text); value != values_->end())
      return {
          terms_.Add({.type = Type::kEnum, .value = static_cast<float>(value - values_->begin())}, values_),
          offset};
    const std::optional<Formula> word = FindWord(context_, vocabulary_, name);
    if (!word) throw FormulaError{offset, UnknownName("value", name.text, *values_)};
    return {*word, offset};
  }

  Formula Number(const Token& token) {
    double value = 0;
    if (!absl::SimpleAtod(token.text, &value) || !(value <= kMaxAmount * 1.001))
      tokens_.Fail(token.offset, absl::StrCat(Quoted(token.text), " is not a number up to ", kMaxAmount,
                                              "; write one with no unit"));
    return terms_.Constant(static_cast<float>(value));
  }

  // After its opening bracket.
  Formula Call(const Token& name) {
    const Formula call =
        name.text == "if"
            ? Choice()
            : (name.text == "stacks" ? Stacks() : (name.text == "broken" ? Broken() : Usual(name)));
    tokens_.Expect(")");
    return call;
  }

  Formula Usual(const Token& name) {
    const Function* function = std::ranges::find(kFunctions, name.text, &Function::name);
    if (function == std::end(kFunctions)) {
      std::vector<std::string> known = {"if", "stacks", "broken"};
      for (const Function& each : kFunctions) known.emplace_back(each.name);
      throw FormulaError{name.offset, UnknownName("function", name.text, known)};
    }
    std::array<Formula, 4> given = {sim::kNone, sim::kNone, sim::kNone, sim::kNone};
    for (size_t count = 0; count < function->most; ++count) {
      if (count >= function->least && tokens_.next().text != ",") break;
      if (count > 0) tokens_.Expect(",");
      const Part argument = Or();
      const bool lone_point = function->op == Op::kCount && TypeOf(argument) == Type::kPlace;
      given[count] = Check(argument, {lone_point ? Type::kActors : function->takes[count]});
    }
    if (function->most == 2 && given[1] == sim::kNone) given[1] = terms_.Actor(Op::kSelf);
    return terms_.Add({function->op, function->result, 0, given[0], given[1], given[2], given[3]});
  }

  Formula Choice() {
    const Formula condition = Check(Or(), {Type::kBool});
    tokens_.Expect(",");
    const Part yes = Or();
    tokens_.Expect(",");
    const Part no = Or();
    const Type type = std::min(std::max(TypeOf(yes), TypeOf(no)), Type::kPlace);
    const Wanted same{type, terms_.facts((TypeOf(yes) == type ? yes : no).formula).values};
    return terms_.Add({Op::kIf, type, 0, condition, Check(yes, same), Check(no, same)}, same.values);
  }

  Formula Stacks() {
    Tokens ahead = tokens_;
    const bool alone = ahead.Take().kind == Token::Kind::kName && ahead.next().text == ")";
    if (alone && vocabulary_.it_is_one_of_many)
      tokens_.Fail(tokens_.next().offset, "say whose: write stacks(it, ...) or stacks(subject, ...)");
    const Formula holder = alone ? terms_.Actor(Op::kSubject) : Check(Or(), {Type::kActor});
    if (!alone) tokens_.Expect(",");
    return terms_.Add({Op::kStacks, Type::kNumber,
                       terms_.Add(AurasNamed(context_, tokens_.ExpectName("an aura"))), holder});
  }

  Formula Broken() {
    const Token name = tokens_.ExpectName("a part");
    const int32_t part = context_.parts.Use(std::string(name.text));
    if (part < 0) throw FormulaError{name.offset, UnknownName("part", name.text, context_.parts.all())};
    return terms_.Add({Op::kBroken, Type::kBool, part});
  }

  Context& context_;
  Terms& terms_;
  const Vocabulary& vocabulary_;
  Tokens tokens_;
  const std::vector<std::string>* values_ = nullptr;  // The enum whose names may stand bare here.
  int32_t depth_ = 0;
};

// A whole text that is one name needs no quotes, even if the name has a space or a hyphen.
std::optional<Formula> LoneName(Context& context, const Vocabulary& vocabulary, absl::string_view text,
                                Wanted wanted) {
  if (wanted.values != nullptr) return std::nullopt;
  const bool adds = absl::ConsumePrefix(&text, "adds.");
  const Token name{Token::Kind::kName, text};
  if (adds && std::ranges::count(context.adds.all(), text) == 0) return std::nullopt;
  const std::optional<Formula> word = adds ? AddsOfKind(context, name) : FindWord(context, vocabulary, name);
  return word && (!wanted.type || Serves(context.terms[*word].type, *wanted.type)) ? word : std::nullopt;
}

}  // namespace

Formula ParseFormula(Context& context, const Field& field, const Vocabulary& vocabulary, Wanted wanted) {
  const std::string& text = field.scalar();
  context.definition.uses.formulas = true;
  context.terms.mark = field.MarkAt(0);
  try {
    if (field.tagged())
      throw FormulaError{0, BadExpression("YAML takes \"!\" for a tag, and drops it; write \"not\"", text)};
    if (text.size() > kMaxFormulaBytes)
      throw FormulaError{0, OverLimit("bytes in an expression", kMaxFormulaBytes)};
    if (!context.terms.full() && !context.report.full()) {
      const std::optional<Formula> name = LoneName(context, vocabulary, text, wanted);
      return name ? *name : Parser(context, vocabulary, text).Whole(wanted);
    }
  } catch (const FormulaError& error) {
    context.report.Error(field.MarkAt(error.offset), error.message);
  }
  return context.terms.Add({.type = wanted.type.value_or(Type::kActor)}, wanted.values);
}

}  // namespace lairkeep::combat::content
