#include "util/escape.h"

#include "util/encoding.h"

#include <gtest/gtest.h>

namespace tandem::test {
namespace {

TEST(Escape, OrdinaryTextStays) {
  const std::string text = "C:\\Tür 木 \xf0\x9f\x8c\xb3.png";
  EXPECT_TRUE(util::is_utf8(text));
  EXPECT_EQ(util::escape_controls(text), text);
}

TEST(Escape, ControlsAreSpelledOut) {
  const std::string text = std::string("a\0\n\x1b[2J\x7f", 8) + "\xc2\x9b\xe2\x80\xa8";
  EXPECT_EQ(util::escape_controls(text), R"(a\x00\n\x1b[2J\x7f\u009b\u2028)");
  EXPECT_EQ(util::escape_invalid_utf8(text), text);
}

TEST(Escape, BytesThatAreNotUtf8AreSpelledOut) {
  // Latin-1, a bare C1 control, an overlong newline, a surrogate, too large a code, and half of 木.
  for (const auto &[bytes, shown] : {std::pair{"T\xfcr", R"(T\xfcr)"},
                                     {"\x9b", R"(\x9b)"},
                                     {"\xc0\x8a", R"(\xc0\x8a)"},
                                     {"\xed\xa0\x80", R"(\xed\xa0\x80)"},
                                     {"\xf4\x90\x80\x80", R"(\xf4\x90\x80\x80)"},
                                     {"é\xe6\x9c", R"(é\xe6\x9c)"}}) {
    EXPECT_FALSE(util::is_utf8(bytes));
    EXPECT_EQ(util::escape_invalid_utf8(bytes), shown);
    EXPECT_EQ(util::escape_controls(bytes), shown);
  }
}

TEST(Encoding, ANameIsUtf8OrLatin1) {
  EXPECT_EQ(util::utf8_or_latin_1("T\xfcr"), "Tür");
  EXPECT_EQ(util::utf8_or_latin_1("Tür"), "Tür");
}

} // namespace
} // namespace tandem::test
