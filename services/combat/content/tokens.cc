#include "combat/content/tokens.h"

#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "combat/content/errors.h"
#include "common/base/text.h"

namespace lairkeep::combat::content {
namespace {

// A name may be in any script.
bool IsLetter(char c) { return absl::ascii_isalpha(c) || c == '_' || !absl::ascii_isascii(c); }

// What people write who are used to another language, or whose editor has made a sign pretty.
constexpr std::pair<absl::string_view, absl::string_view> kForeignSigns[] = {
    {"&&", "and"}, {"||", "or"}, {"=>", ">="}, {"=<", "<="}, {"<>", "!="},
    {"!", "not"},  {"=", "=="},  {"×", "*"},   {"÷", "/"},   {"−", "-"},
    {"–", "-"},    {"≤", "<="},  {"≥", ">="},  {"≠", "!="},  {"\u00A0", "a plain space"}};

}  // namespace

Token Tokens::Scan() {
  while (at_ < text_.size() && absl::ascii_isspace(text_[at_])) ++at_;
  const size_t start = at_;
  const absl::string_view rest = text_.substr(start);
  const auto token = [&](Token::Kind kind, size_t length) {
    at_ += length;
    return Token{kind, rest.substr(0, length), start};
  };
  if (rest.empty()) return token(Token::Kind::kEnd, 0);
  for (const absl::string_view sign : {"==", "!=", "<=", ">="}) {
    if (absl::StartsWith(rest, sign)) return token(Token::Kind::kSign, 2);
  }
  for (const auto& [foreign, ours] : kForeignSigns) {
    if (absl::StartsWith(rest, foreign))
      Fail(start, absl::StrCat("write ", ours, " in place of ", Quoted(foreign)));
  }
  if (rest[0] == '\'' || rest[0] == '"') {
    const size_t end = rest.find(rest[0], 1);
    if (end == absl::string_view::npos) Fail(start, "this quote is never closed");
    at_ += end + 1;
    return {Token::Kind::kName, rest.substr(1, end - 1), start};
  }
  const bool number =
      absl::ascii_isdigit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && absl::ascii_isdigit(rest[1]));
  if (!number && !IsLetter(rest[0])) return token(Token::Kind::kSign, 1);
  size_t length = 1;
  const auto continues = [&](char c) {
    const bool exponent = (c == '-' || c == '+') && absl::ascii_tolower(rest[length - 1]) == 'e';
    return IsLetter(c) || absl::ascii_isdigit(c) || (number && (c == '.' || exponent));
  };
  while (length < rest.size() && continues(rest[length]) && !absl::StartsWith(rest.substr(length), "\u00A0"))
    ++length;
  return token(number ? Token::Kind::kNumber : Token::Kind::kName, length);
}

Token Tokens::Take() { return std::exchange(next_, Scan()); }

bool Tokens::TakeIf(absl::string_view text) {
  const bool quoted = next_.text.data() != text_.data() + next_.offset;
  if (next_.text != text || quoted) return false;
  Take();
  return true;
}

void Tokens::Expect(absl::string_view sign) {
  if (TakeIf(sign)) return;
  const bool cut = next_.kind == Token::Kind::kEnd && sign != "(";
  Unexpected(
      absl::StrCat(Quoted(sign),
                   cut ? " (inside braces, YAML cuts an expression at a comma unless it is in quotes)" : ""));
}

Token Tokens::ExpectName(absl::string_view what) {
  if (next_.kind != Token::Kind::kName) Unexpected(what);
  return Take();
}

void Tokens::Fail(size_t offset, absl::string_view problem) const {
  throw FormulaError{offset, BadExpression(problem, text_)};
}

void Tokens::Unexpected(absl::string_view wanted) const {
  Fail(next_.offset, absl::StrCat("expected ", wanted, ", and found ",
                                  next_.kind == Token::Kind::kEnd ? "the end" : Quoted(next_.text)));
}

}  // namespace lairkeep::combat::content
