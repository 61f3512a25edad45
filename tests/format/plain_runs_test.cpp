#include "format/codecs/plain_runs.hpp"

#include <random>
#include <string>

#include <gtest/gtest.h>

namespace lifelab {
namespace {

/// The plain runs at the front of `text`, spelled out a character at a time.
std::pair<std::size_t, std::string> spelled_out(std::string_view text) {
  std::string cells;
  std::size_t taken = 0;
  while (taken < text.size()) {
    const bool has_count = text[taken] >= '2' && text[taken] <= '9';
    const std::string_view letter = text.substr(taken + (has_count ? 1 : 0), 1);
    if (letter != "b" && letter != "o") break;
    cells.append(has_count ? text[taken] - '0' : 1, letter[0]);
    taken += has_count ? 2 : 1;
  }
  return {taken, cells};
}

TEST(PlainRuns, StopBeforeAnyOtherByteAtAnyPlace) {
  std::mt19937 random{1};
  const std::string_view plain = "bobobobobobobobo23456789";
  for (int round = 0; round < 50'000; ++round) {
    std::string text(1 + random() % 10, ' ');
    for (char& c : text) c = plain[random() % plain.size()];
    if (round % 2 == 0) text[random() % text.size()] = static_cast<char>(random());

    const PlainRuns runs{text};
    const auto [characters, cells] = spelled_out(text.substr(0, 8));
    Word expected = 0;
    for (std::size_t x = 0; x < cells.size(); ++x) expected |= Word{cells[x] == 'o'} << x;
    ASSERT_EQ(runs.characters(), characters) << text;
    ASSERT_EQ(runs.length(), cells.size()) << text;
    ASSERT_EQ(runs.cells(), expected) << text;
  }
}

}  // namespace
}  // namespace lifelab
