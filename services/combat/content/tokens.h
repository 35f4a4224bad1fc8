// An expression's text as words, numbers and signs.
#pragma once

#include <cstddef>
#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::combat::content {

// Thrown within the parser, which catches it.
struct FormulaError {
  size_t offset = 0;  // Into the text.
  std::string message;
};

struct Token {
  enum class Kind { kEnd, kNumber, kName, kSign };

  Kind kind = Kind::kEnd;
  absl::string_view text;  // Without the quotes of a name that has them.
  size_t offset = 0;
};

class Tokens {
 public:
  explicit Tokens(absl::string_view text) : text_(text) { Take(); }

  const Token& next() const { return next_; }
  Token Take();
  // Takes the next one if it is this sign or word.
  bool TakeIf(absl::string_view text);
  void Expect(absl::string_view sign);
  // `what` says which kind of name is wanted.
  Token ExpectName(absl::string_view what);

  [[noreturn]] void Fail(size_t offset, absl::string_view problem) const;
  // At the next token, which is not `wanted`.
  [[noreturn]] void Unexpected(absl::string_view wanted) const;

 private:
  Token Scan();

  absl::string_view text_;
  size_t at_ = 0;
  Token next_;
};

}  // namespace lairkeep::combat::content
