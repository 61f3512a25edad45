#include "support/text.hpp"

#include <limits>

#include <gtest/gtest.h>

namespace lifelab::test {
namespace {

TEST(Text, ReadsAFractionOnlyIfThatIsAllOfIt) {
  EXPECT_EQ(parse_number<double>("0.35"), 0.35);
  EXPECT_EQ(parse_number<double>("+.5"), 0.5);
  EXPECT_EQ(parse_number<double>("-2.5E+3"), -2500);
  EXPECT_EQ(parse_number<double>("inf"), std::numeric_limits<double>::infinity());
  for (const char* text : {"", ".", " 1", "1 ", "1,5", "1.2.3", "1e", "+-1", "0x10", "1e999"})
    EXPECT_EQ(parse_number<double>(text), std::nullopt) << text;
}

}  // namespace
}  // namespace lifelab::test
