#include <unordered_set>

#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

/// How many hashes the values have between them.
template <typename T>
std::size_t hashes_of(std::initializer_list<T> values) {
  std::unordered_set<std::size_t> hashes;
  for (const T& value : values) hashes.insert(std::hash<T>{}(value));
  return hashes.size();
}

TEST(Values, HashAlikeJustWhenTheyAreEqual) {
  const BigInt vast = BigInt{1} << 100;
  EXPECT_EQ(hashes_of<BigInt>({0, 1, vast, vast * 2, vast * 2 / 2}), 4);
  EXPECT_EQ(hashes_of<Offset>({{1, 2}, {2, 1}, {1, 2}}), 2);
  EXPECT_EQ(hashes_of<Window>({{0, 0, 1, 2}, {0, 0, 2, 1}, {0, 0, 1, 2}}), 2);
  EXPECT_EQ(hashes_of<Rule>({Rule{}, Rule{"23/3"}, Rule{"HighLife"}}), 2);
  EXPECT_EQ(hashes_of<Grid>({Grid::torus(3, 4), Grid{"T3,4"}, Grid::box(3, 4)}), 2);
  EXPECT_EQ(hashes_of<Info>({{"a", "b"}, {"a", "b"}, {"a", "b", {"c"}}}), 2);
}

TEST(Values, ARuleIsMadeFromCountsOrFromItsTable) {
  EXPECT_EQ(Rule::from_counts({3, 6}, {2, 3}).to_string(), "B36/S23");
  EXPECT_THAT(error_of([] { Rule::from_counts({12}, {}); }), HasSubstr("12 neighbors"));
  EXPECT_THAT(error_of([] { Rule::from_counts({0, 0, 0, 1}, {0, 0, 1, 1}); }), HasSubstr("mask"));
  for (const char* text : {"B36/S23", "B2-a/S12", "B2/S34H", "B0/S8"}) {
    std::bitset<512> table;
    for (unsigned block = 0; block < 512; ++block) table[block] = Rule{text}.next_state(block);
    EXPECT_EQ(Rule::from_table(table), Rule{text});
    EXPECT_EQ(Rule{Rule::from_table(table).to_string()}, Rule{text});
  }
}

TEST(Values, SerializedCellsComeBackWhole) {
  const World vast = run(builtin("gosper-gun"), BigInt{1} << 80);
  EXPECT_EQ(deserialize(serialize(vast)), vast);
  EXPECT_EQ(deserialize(serialize({})), World{});
  SerializedCells cut = serialize(vast);
  cut.nodes.pop_back();
  EXPECT_THAT(error_of([&] { deserialize(cut); }), HasSubstr("damaged"));
}

TEST(Values, CellsChangeTheirSettingOnlyIfTheyFit) {
  const World setting = World{}.with_rule(Rule{"Seeds"}).on(Grid::box(8, 8));
  EXPECT_EQ(rule_with_suffix(setting.with_cells_of(builtin("glider"))), "B2/S:P8,8");
  EXPECT_THAT(error_of([&] { return setting.with_cells_of(builtin("pulsar")); }),
              HasSubstr("beyond the edge"));
}

}  // namespace
}  // namespace lifelab::test
