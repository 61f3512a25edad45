#include "format/soup.hpp"

#include <sha2.h>

#include <algorithm>
#include <bit>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

#include <lifelab/census.hpp>

#include "support/bits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

using SoupHash = std::array<std::uint8_t, SHA256_DIGEST_LENGTH>;
using SoupMap = SoupSymmetry::Map;
using SoupPart = SoupSymmetry::Part;

// An axis or a centre lies on the cells of row or column 0, or on the edge before them. The number
// in a name counts the cells that share the centre, or that lie across the axis.
constexpr SoupMap flip_x_1{-1, 0, 0, 0, 1, 0};            // (-x, y)
constexpr SoupMap flip_x_2{-1, 0, -1, 0, 1, 0};           // (-1-x, y)
constexpr SoupMap flip_y_1{1, 0, 0, 0, -1, 0};            // (x, -y)
constexpr SoupMap flip_y_2{1, 0, 0, 0, -1, -1};           // (x, -1-y)
constexpr SoupMap flip_diagonal{0, 1, 0, 1, 0, 0};        // (y, x)
constexpr SoupMap flip_across_1{0, -1, 0, -1, 0, 0};      // (-y, -x)
constexpr SoupMap flip_across_4{0, -1, -1, -1, 0, -1};    // (-1-y, -1-x)
constexpr SoupMap quarter_turn_1{0, 1, 0, -1, 0, 0};      // (y, -x)
constexpr SoupMap quarter_turn_4{0, 1, 0, -1, 0, -1};     // (y, -1-x)
constexpr SoupMap half_turn_1{-1, 0, 0, 0, -1, 0};        // (-x, -y)
constexpr SoupMap half_turn_2{-1, 0, 0, 0, -1, -1};       // (-x, -1-y)
constexpr SoupMap half_turn_2_wide{-1, 0, -1, 0, -1, 0};  // (-1-x, -y)
constexpr SoupMap half_turn_4{-1, 0, -1, 0, -1, -1};      // (-1-x, -1-y)

constexpr std::array<SoupSymmetry, 20> soup_symmetries{{
    {"C1"},
    {"C2_1", {&half_turn_1}},
    {"C2_2", {&half_turn_2}},
    {"C2_4", {&half_turn_4}},
    {"C4_1", {&quarter_turn_1, &half_turn_1}},
    {"C4_4", {&quarter_turn_4, &half_turn_4}},
    {"D2_+1", {&flip_y_1}},
    {"D2_+2", {&flip_y_2}},
    {"D2_x", {&flip_diagonal}, SoupPart::upper},
    {"D4_+1", {&flip_y_1, &flip_x_1}},
    {"D4_+2", {&flip_y_1, &flip_x_2}},
    {"D4_+4", {&flip_y_2, &flip_x_2}},
    {"D4_x1", {&flip_diagonal, &flip_across_1}, SoupPart::upper_and_turned, &quarter_turn_1},
    {"D4_x4", {&flip_diagonal, &flip_across_4}, SoupPart::upper_and_turned, &quarter_turn_4},
    {"D8_1", {&flip_diagonal, &quarter_turn_1, &half_turn_1}, SoupPart::upper},
    {"D8_4", {&flip_diagonal, &quarter_turn_4, &half_turn_4}, SoupPart::upper},
    {.name = "8x32", .width = 32},
    {.name = "4x64", .width = 64},
    {.name = "2x128", .width = 128},
    {.name = "1x256", .width = 256},
}};

SoupHash soup_hash(std::string_view name) {
  SHA2_CTX context;
  SoupHash hash{};
  SHA256Init(&context);
  SHA256Update(&context, reinterpret_cast<const std::uint8_t*>(name.data()), name.size());
  SHA256Final(hash.data(), &context);
  return hash;
}

Cell image_under(const SoupMap& map, const Cell& cell) {
  return {map.xx * cell.x + map.xy * cell.y + map.dx, map.yx * cell.x + map.yy * cell.y + map.dy};
}

/// Catagolue's C2_2 is rotated for the seeds that start with `l_`.
SoupSymmetry variant_for(std::string_view soup, SoupSymmetry symmetry) {
  if (symmetry.maps[0] == &half_turn_2 && soup.starts_with("l_"))
    symmetry.maps[0] = &half_turn_2_wide;
  return symmetry;
}

std::vector<Cell> lay_out(const SoupHash& hash, const SoupSymmetry& symmetry) {
  std::vector<Cell> cells;
  cells.reserve(8 * hash.size());
  const int row_shift = std::countr_zero(static_cast<unsigned>(symmetry.width));
  for (int first = 0; first < 256; first += 64) {
    Word bits = 0;  // the first is the highest
    for (int i = 0; i < 8; ++i) bits = bits << 8 | hash[first / 8 + i];
    for (; bits != 0; bits &= bits - 1) {
      const int bit = first + 63 - std::countr_zero(bits);
      const Cell cell{bit & (symmetry.width - 1), bit >> row_shift};
      if (symmetry.part == SoupPart::all || cell.x >= cell.y) cells.push_back(cell);
      if (symmetry.part == SoupPart::upper_and_turned && cell.x <= cell.y)
        cells.push_back(image_under(*symmetry.turn, cell));
    }
  }
  for (const SoupMap* map : symmetry.maps) {
    if (map == nullptr) break;
    const std::size_t size = cells.size();
    cells.resize(2 * size);
    for (std::size_t i = 0; i < size; ++i) cells[size + i] = image_under(*map, cells[i]);
  }
  return cells;
}

}  // namespace

std::vector<Cell> SoupSymmetry::cells(std::string_view soup) const {
  return lay_out(soup_hash(soup), variant_for(soup, *this));
}

World SoupSymmetry::world(std::string_view soup) const { return World{cells(soup)}; }

Window SoupSymmetry::frame(std::string_view soup) const {
  SoupHash full{};
  full.fill(0xFF);
  return World{lay_out(full, variant_for(soup, *this))}.bounds().value();
}

std::span<const SoupSymmetry> all_symmetries() { return soup_symmetries; }

const SoupSymmetry& symmetry_named(std::string_view name) {
  std::string names;
  for (const SoupSymmetry& symmetry : soup_symmetries) {
    if (to_lower(symmetry.name) == to_lower(name)) return symmetry;
    names += fmt::format(" {}", symmetry.name);
  }
  throw Error(fmt::format("{} is not a soup symmetry; choose from{}", quote(name), names));
}

const SoupSymmetry& consume_symmetry(std::string_view& name) {
  const std::size_t slash = name.find('/');
  if (slash == nowhere) return soup_symmetries.front();
  try {
    const SoupSymmetry& symmetry = symmetry_named(name.substr(0, slash));
    name.remove_prefix(slash + 1);
    return symmetry;
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}. If the slash is part of the seed, put C1/ in front", error.what()));
  }
}

std::string full_soup_name(std::string_view symmetry, std::string_view name) {
  const bool is_plain = symmetry == "C1" && name.find('/') == nowhere;
  return is_plain ? std::string{name} : fmt::format("{}/{}", symmetry, name);
}

std::string checked_seed(std::string_view seed) {
  // The conversion drops what is not UTF-8.
  std::string valid = boost::locale::conv::utf_to_utf<char>(std::string{seed});
  if (valid != seed) throw Error(fmt::format("the seed {} is not UTF-8 text", quote(seed)));
  return valid;
}

World soup(std::string_view name) {
  const Info info{.name = "soup " + printable(name)};
  const SoupSymmetry& symmetry = consume_symmetry(name);
  if (name.empty()) throw Error("a soup needs a name: a seed and a number, as in k_example17");
  return symmetry.world(name).with_info(info);
}

}  // namespace lifelab
