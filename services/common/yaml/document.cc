#include "common/yaml/document.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/base/text.h"
#include "common/text/decode.h"
#include "common/yaml/errors.h"
#include "common/yaml/limits.h"

namespace lairkeep::yaml {
namespace {

Mark MarkOf(const YAML::Mark& mark) { return {std::max(mark.line, 0) + 1, std::max(mark.column, 0) + 1}; }

Mark MarkAt(absl::string_view text, size_t offset) {
  const absl::string_view before = text.substr(0, offset);
  return {static_cast<int>(std::ranges::count(before, '\n')) + 1,
          static_cast<int>(offset - before.rfind('\n'))};
}

bool IsInCurlyQuotes(absl::string_view text) {
  constexpr absl::string_view kQuotes[] = {"“", "”", "„", "‘", "’", "«", "»"};
  return std::ranges::any_of(kQuotes,
                             [&](absl::string_view quote) { return absl::StartsWith(text, quote); }) &&
         std::ranges::any_of(kQuotes, [&](absl::string_view quote) { return absl::EndsWith(text, quote); });
}

// Throwing is the only way to stop yaml-cpp's parser. Parse catches it.
struct Refusal {
  Mark mark;
  std::string message;
};

class Builder final : public YAML::EventHandler {
 public:
  Builder(Report& report, Document& document, size_t max_entries)
      : report_(report), document_(document), max_entries_(max_entries) {}

  const Value* root() const { return root_; }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (root_ != nullptr)
      throw Refusal{MarkOf(mark), BadSyntax("the file may hold one YAML document, and more follows here")};
  }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Open(mark, Value::Kind::kNothing, anchor);
    Close();
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& text) override {
    const bool unquoted = tag == "?";
    if (unquoted && IsInCurlyQuotes(text))
      report_.Doubt(MarkOf(mark), BadSyntax(absl::StrCat(
                                      Quoted(text), " is in curly quotes; type straight ones, or none")));
    if (unquoted && text == "<<") {
      report_.Doubt(
          MarkOf(mark),
          BadSyntax(
              "\"<<\" does not merge maps here; write the keys out, or use an alias for the whole value"));
    }
    Value& value = Open(mark, Value::Kind::kScalar, anchor);
    value.text = text;
    // A quoted scalar has the tag "!" too.
    const absl::string_view written = absl::ClippedSubstr(document_.text, static_cast<size_t>(mark.pos));
    value.tagged = !unquoted && (tag != "!" || absl::StartsWith(written, "!"));
    value.quote_width = unquoted || value.tagged ? 0 : 1;
    Weigh(MarkOf(mark), text.size() / kMaxNameBytes);
    Close();
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end())
      throw Refusal{MarkOf(mark), BadSyntax("this alias is inside the value that it names")};
    Weigh(MarkOf(mark), found->second.weight);
    Append(*found->second.value);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(mark, Value::Kind::kList, anchor);
  }
  void OnSequenceEnd() override { Close(); }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(mark, Value::Kind::kMap, anchor);
  }
  void OnMapEnd() override { Close(); }

 private:
  struct Weighed {
    Value* value;
    YAML::anchor_t anchor;
    size_t weight;  // While it is open: the file's weight before it. Then: its own, with aliases expanded.
  };

  void Weigh(Mark mark, size_t weight) {
    weight_ += weight;
    if (weight_ > kMaxYamlValues)
      throw Refusal{mark, OverLimit("values, with aliases expanded", kMaxYamlValues)};
  }

  Value& Open(const YAML::Mark& mark, Value::Kind kind, YAML::anchor_t anchor) {
    if (open_.size() == kMaxYamlDepth)
      throw Refusal{MarkOf(mark), OverLimit("levels of nesting", kMaxYamlDepth)};
    Value& value = document_.values.emplace_back(Value{kind, MarkOf(mark)});
    open_.push_back({&value, anchor, weight_});
    Weigh(value.mark, 1);
    return value;
  }

  void Close() {
    Weighed closed = open_.back();
    open_.pop_back();
    closed.weight = weight_ - closed.weight;
    if (closed.anchor != YAML::NullAnchor) anchors_.emplace(closed.anchor, closed);
    Append(*closed.value);
  }

  void Append(const Value& value) {
    if (open_.empty()) {
      root_ = &value;
      return;
    }
    Value& parent = *open_.back().value;
    const bool in_map = parent.kind == Value::Kind::kMap;
    if (parent.items.size() == max_entries_ * (in_map ? 2 : 1)) {
      throw Refusal{value.mark, OverLimit("entries in one list or table", max_entries_)};
    }
    if (in_map && parent.items.size() % 2 == 0) CheckKey(parent, value);
    if (in_map && value.kind == Value::Kind::kNothing && RejoinNumber(parent)) return;
    parent.items.push_back(&value);
  }

  // YAML reads {damage: 1,500} as a 1, and then a key "500". Put together again, it can be refused as a
  // number.
  bool RejoinNumber(Value& map) {
    if (map.items.size() < 3) return false;
    const Value& rest = *map.items.back();
    const Value*& first = map.items[map.items.size() - 2];
    if (!first->Touches(rest) || first->text.size() > kMaxNameBytes || first->text.empty() ||
        !absl::ascii_isdigit(first->text.back()) || rest.text.empty() ||
        !absl::ascii_isdigit(rest.text.front()))
      return false;
    first = &document_.values.emplace_back(
        Value{Value::Kind::kScalar, first->mark, first->text + "," + rest.text});
    map.items.pop_back();
    return true;
  }

  void CheckKey(const Value& map, const Value& key) {
    if (key.kind != Value::Kind::kScalar) throw Refusal{key.mark, BadSyntax("a key must be a name")};
    for (size_t index = 0; index < map.items.size(); index += 2) {
      if (map.items[index]->text == key.text)
        return report_.Error(key.mark, DuplicateKey(key.text, map.items[index]->mark.line));
    }
  }

  Report& report_;
  Document& document_;
  const size_t max_entries_;
  const Value* root_ = nullptr;
  std::vector<Weighed> open_;
  std::map<YAML::anchor_t, Weighed> anchors_;
  size_t weight_ = 0;
};

void CheckControls(absl::string_view text) {
  for (size_t offset = 0; offset < text.size(); ++offset) {
    if (static_cast<unsigned char>(text[offset]) >= ' ' || text[offset] == '\n' || text[offset] == '\t')
      continue;
    throw Refusal{MarkAt(text, offset), BadEncoding(absl::StrCat("the file holds the control character ",
                                                                 Printable(text.substr(offset, 1))))};
  }
}

// YAML takes these for part of a key, and then gives up on a later line without saying why.
void CheckSpaces(absl::string_view text) {
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(text, '\n')) {
    const Mark mark{++number, 1};
    const size_t indent = line.find_first_not_of(" \t");
    if (indent == absl::string_view::npos || line[indent] == '#') continue;
    if (absl::StrContains(line.substr(0, indent), '\t'))
      throw Refusal{mark, BadSyntax("indent with plain spaces, not tabs")};
    const size_t no_break = line.find("\xC2\xA0");
    if (no_break != absl::string_view::npos && no_break <= std::max(indent + 1, line.find(':') + 1)) {
      throw Refusal{mark, BadSyntax("this line has a no-break space; type a plain one")};
    }
  }
}

// yaml-cpp may hold every token of a [...] or {...} before its first event, at hundreds of bytes each.
void CheckTokenCount(absl::string_view text) {
  const size_t count =
      std::ranges::count_if(text, [](char c) { return c == '[' || c == '{' || c == ',' || c == ':'; });
  if (count > kMaxYamlValues) throw Refusal{{}, OverLimit("values", kMaxYamlValues)};
}

// yaml-cpp's own words are terse, so this adds the line that it stopped at.
std::string Explain(const YAML::Exception& exception, absl::string_view text) {
  for (int line = 0; line < exception.mark.line; ++line) text.remove_prefix(text.find('\n') + 1);
  text = absl::StripAsciiWhitespace(text.substr(0, text.find('\n')));
  std::string problem = Printable(exception.msg.substr(0, kMaxProblemBytes));
  if (!text.empty()) absl::StrAppend(&problem, ", in ", Quoted(text));
  for (size_t at = 1; at < text.size(); ++at) {
    if (text[at] != '[' || !absl::ascii_isalnum(text[at - 1])) continue;
    problem += "; inside braces or brackets, put an expression with an index in quotes";
    break;
  }
  if (absl::StartsWith(text, "```")) problem += "; remove the Markdown fence";
  return problem;
}

const Value* Build(Report& report, Document& document, size_t max_entries) {
  document.refused = true;
  CheckControls(document.text);
  CheckSpaces(document.text);
  CheckTokenCount(document.text);
  document.refused = false;
  std::istringstream stream(document.text);
  YAML::Parser parser(stream);
  Builder builder(report, document, max_entries);
  // The second call only finds out whether there is a second document.
  if (parser.HandleNextDocument(builder)) parser.HandleNextDocument(builder);
  if (builder.root() == nullptr) throw Refusal{{}, BadSyntax("the file is empty")};
  return builder.root();
}

}  // namespace

void Parse(absl::string_view bytes, Report& report, Document& document, size_t max_entries) {
  if (bytes.size() > kMaxFileBytes) return report.Error({}, OverLimit("bytes in the file", kMaxFileBytes));
  const DecodedText decoded = DecodeText(bytes);
  document.text = absl::StrReplaceAll(decoded.text, {{"\r\n", "\n"}, {"\r", "\n"}});
  document.refused = !decoded.problem.empty();
  if (document.refused)
    return report.Error(MarkAt(document.text, document.text.size()), BadEncoding(decoded.problem));
  try {
    document.root = Build(report, document, max_entries);
  } catch (const Refusal& refusal) {
    report.Error(refusal.mark, refusal.message);
  } catch (const YAML::Exception& exception) {
    report.Error(MarkOf(exception.mark), BadSyntax(Explain(exception, document.text)));
  }
}

}  // namespace lairkeep::yaml
