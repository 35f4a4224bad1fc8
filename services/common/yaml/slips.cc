#include "common/yaml/slips.h"

#include <algorithm>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "common/base/text.h"
#include "common/yaml/errors.h"
#include "common/yaml/limits.h"

namespace lairkeep::yaml {
namespace {

constexpr size_t kNowhere = absl::string_view::npos;

struct Slip {
  Mark mark;
  std::string problem;
  bool certain = false;  // It is a mistake even in a file that compiles.
};

// Of the quote that closes the one at `start`.
size_t EndOfQuote(absl::string_view line, size_t start) {
  const char quote = line[start];
  for (size_t at = start + 1; at < line.size(); ++at) {
    const bool escape = quote == '"' ? line[at] == '\\' : absl::StartsWith(line.substr(at), "''");
    if (escape) {
      ++at;
    } else if (line[at] == quote) {
      return at;
    }
  }
  return kNowhere;
}

class SlipFinder {
 public:
  std::optional<Slip> Find(absl::string_view text) {
    for (const absl::string_view line : absl::StrSplit(text, '\n')) {
      ++number_;
      if (std::optional<Slip> slip = InLine(line)) return slip;
      if (open_.size() > kMaxYamlDepth) return std::nullopt;
    }
    return open_.empty() ? glued_key_ : Unclosed();
  }

 private:
  struct Bracket {
    char sign;
    Mark mark;
  };

  Mark At(size_t offset) const { return {number_, static_cast<int>(offset) + 1}; }

  Slip Unclosed() const {
    return {open_.back().mark, absl::StrCat("this ", std::string(1, open_.back().sign), " is never closed")};
  }

  void NoteGluedKey(absl::string_view line) {
    const size_t indent = std::min(line.find_first_not_of(' '), line.size());
    const absl::string_view words = absl::StripAsciiWhitespace(line.substr(0, line.find(" #")));
    if (!glued_key_ && open_.empty() && !ColonHint(words).empty())
      glued_key_ = {At(indent), absl::StrCat(Quoted(words), " is not a key and a value", ColonHint(words))};
  }

  std::optional<Slip> InLine(absl::string_view line) {
    NoteGluedKey(line);
    bool value_starts = true;
    for (size_t at = 0; at < line.size() && open_.size() <= kMaxYamlDepth; ++at) {
      const char sign = line[at];
      const bool spaced = at + 1 == line.size() || line[at + 1] == ' ';
      if (sign == ' ') continue;
      if (sign == '#' && (at == 0 || line[at - 1] == ' ')) break;
      if (value_starts && sign == '&') {
        at = std::min(line.find(' ', at), line.size());
        continue;
      }
      if (value_starts && (sign == '"' || sign == '\'')) {
        const size_t end = EndOfQuote(line, at);
        if (end == kNowhere) return Slip{At(at), "this quote is not closed on its line", true};
        at = end;
      } else if ((sign == '[' || sign == '{') && (value_starts || !open_.empty())) {
        open_.push_back({sign, At(at)});
      } else if ((sign == ']' || sign == '}') && !open_.empty()) {
        if (open_.back().sign != (sign == ']' ? '[' : '{')) return Unclosed();
        open_.pop_back();
      }
      const bool in_brackets = !open_.empty() && absl::StrContains("[{,:", sign);
      value_starts = in_brackets || (spaced && (sign == ':' || (sign == '-' && value_starts)));
    }
    return std::nullopt;
  }

  int number_ = 0;
  std::vector<Bracket> open_;
  std::optional<Slip> glued_key_;
};

}  // namespace

void BlameSlip(absl::string_view text, Report& report) {
  const std::optional<Slip> slip = SlipFinder().Find(text);
  if (!slip || !(slip->certain || report.failed())) return;
  report = Report(/*stored=*/false);
  report.Error(slip->mark, BadSyntax(slip->problem));
}

std::string ColonHint(absl::string_view text) {
  const size_t colon = text.find(':');
  if (colon == 0 || colon == kNowhere || colon + 1 == text.size() || text[colon + 1] == ' ') return "";
  const bool is_key =
      std::ranges::all_of(text.substr(0, colon), [](char c) { return absl::ascii_isalnum(c) || c == '_'; });
  // "fx:boom: {...}" has a key with a colon in it.
  const absl::string_view plain = text.substr(0, text.find_first_of("[{\"'"));
  return is_key && !absl::StrContains(plain, ": ") && !absl::EndsWith(text, ":")
             ? "; put a space after the colon"
             : "";
}

}  // namespace lairkeep::yaml
