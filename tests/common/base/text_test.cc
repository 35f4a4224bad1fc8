#include "common/base/text.h"

#include <gtest/gtest.h>
#include <unicode/uchar.h>

#include "common/base/characters.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "common/text/decode.h"
#include "common/text/table.h"

namespace lairkeep {
namespace {

TEST(Text, AnIdMayBe128BytesButNoMore) {
  EXPECT_TRUE(CheckId("id", std::string(128, 'a')).ok());
  EXPECT_EQ(CheckId("id", std::string(129, 'a')).message(),
            "LIMIT_EXCEEDED: id has 129 bytes; the limit is 128");
  EXPECT_EQ(CheckId("id", "").message(), "INVALID_FIELD: id is required");
}

TEST(Text, AnIdMayBeInAnyScriptButHoldsNoControlCharacter) {
  EXPECT_TRUE(CheckId("id", "背包 '; DROP TABLE 🐉").ok());
  for (const char* id : {"a\nb", "\x1b[2J", "a\x7f", "\xc2\x9b"}) EXPECT_FALSE(CheckId("id", id).ok()) << id;
  EXPECT_FALSE(CheckId("id", std::string("a\0b", 3)).ok());
}

TEST(Text, MalformedUtf8IsRefused) {
  for (const char* text :
       {"\x80", "\xc0\x80", "\xe0\x80\x80", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe4\xb8"}) {
    EXPECT_EQ(CheckText("reason", text, 10).message(), "INVALID_FIELD: reason is not UTF-8");
  }
}

TEST(Text, QuotedTextCannotDriveATerminalAndIsCutBetweenCharacters) {
  EXPECT_EQ(Quoted("é\n\x1b\xff"), R"("é\x0a\x1b\xff")");
  EXPECT_EQ(Quoted(std::string(127, 'a') + "背包"), '"' + std::string(127, 'a') + "...\"");
}

TEST(Text, F_A5_InvisibleCharactersAreEscapedButJoinersInWordsAreNot) {
  const std::string reversed = {'a', '\xE2', '\x80', '\xAE', 'b'};
  EXPECT_EQ(Printable(reversed), R"(a\xe2\x80\xaeb)");
  EXPECT_EQ(Printable("ann\u200D"), R"(ann\xe2\x80\x8d)");
  for (const char* text : {"می\u200Cخواهم", "👩\u200D🚀", "❤\uFE0F", "שלום"})
    EXPECT_EQ(Printable(text), text);
  // An id that is stored must still be reachable.
  EXPECT_TRUE(CheckId("id", reversed).ok());
}

TEST(Text, F_A5_WhatIsInvisibleAgreesWithUnicode) {
  for (UChar32 c = 0; c <= UCHAR_MAX_VALUE; ++c) {
    const bool ignorable = u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 &&
                           u_hasBinaryProperty(c, UCHAR_VARIATION_SELECTOR) == 0;
    const bool separator = u_charType(c) == U_LINE_SEPARATOR || u_charType(c) == U_PARAGRAPH_SEPARATOR;
    ASSERT_EQ(IsInvisible(c, 0), ignorable || separator || (c >= 0xFFF9 && c <= 0xFFFB)) << c;
  }
}

TEST(Table, F_A5_ColumnsLineUpInChineseAndKorean) {
  const std::vector<TextRow> rows = {{"item", "n", ""}, {"生命药水", "10", "x"}, {"검", "7", "\u200B"}};
  EXPECT_EQ(FormatTable(rows, OtherColumns::kLeft),
            "item      n\n"
            "生命药水  10  x\n"
            "검        7   \\xe2\\x80\\x8b\n");
  EXPECT_EQ(FormatTable({{"a", "수량"}, {"é", "7"}}, OtherColumns::kRight), "a  수량\né     7\n");
}

TEST(Decode, HonoursAMarkAndOtherwiseReadsUtf8) {
  using std::string_literals::operator""s;
  for (const std::string& bytes :
       {"é"s, "\xEF\xBB\xBFé"s, "\xFF\xFE\xE9\0"s, "\xFE\xFF\0\xE9"s, "\xFF\xFE\0\0\xE9\0\0\0"s}) {
    EXPECT_EQ(DecodeText(bytes).text + DecodeText(bytes).problem, "é");
  }
  for (const char* text : {"", "+/v8AOk-"}) EXPECT_EQ(DecodeText(text).text + DecodeText(text).problem, text);
  EXPECT_EQ(DecodeText("caf\xE9 noir").text, "caf");
  EXPECT_NE(DecodeText("caf\xE9 noir").problem, "");
}

TEST(Status, LocatingAnErrorKeepsItsTokenFirst) {
  const absl::Status status = Locate(InvalidField("slot", "is negative"), "operation 2");
  EXPECT_EQ(status.message(), "INVALID_FIELD: operation 2: slot is negative");
  EXPECT_EQ(TokenOf(status), "INVALID_FIELD");
  EXPECT_EQ(TokenOf(absl::InternalError("Socket closed")), "");
}

TEST(Decode, LinesAreTheSameInEveryEncodingAndWithEveryEnding) {
  using std::string_literals::operator""s;
  const auto lines = [](const std::string& bytes) {
    std::istringstream in(bytes);
    std::string seen;
    const absl::Status status = DecodeLines(in, 8, [&](int64_t number, absl::string_view line) {
      absl::StrAppend(&seen, number, line, " ");
      return absl::OkStatus();
    });
    return status.ok() ? seen : seen + "failed";
  };
  for (const std::string& bytes : {"é\nb\n"s, "\xEF\xBB\xBFé\r\nb"s, "é\rb\r"s, "\xFF\xFE\xE9\0\r\0\n\0b\0"s})
    EXPECT_EQ(lines(bytes), "1é 2b ");
  EXPECT_EQ(lines("a\n\xE9z\n"), "1a failed");
  EXPECT_EQ(lines("a\n" + std::string(100'000, 'b')), "1a failed");
}

}  // namespace
}  // namespace lairkeep
