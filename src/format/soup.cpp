#include "format/soup.hpp"

#include <sha2.h>

#include <algorithm>
#include <bit>

#include <boost/locale/encoding_utf.hpp>
#include <fmt/core.h>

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
    {.name = "8x32", .size = {32, 8}},
    {.name = "4x64", .size = {64, 4}},
    {.name = "2x128", .size = {128, 2}},
    {.name = "1x256", .size = {256, 1}},
}};

constexpr int longest_soup_side = 1024;

SoupHash soup_hash(const void* bytes, std::size_t size) {
  SHA2_CTX context;
  SoupHash hash{};
  SHA256Init(&context);
  SHA256Update(&context, static_cast<const std::uint8_t*>(bytes), size);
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

/// `next_word` gives the bits 64 at a time, with the first as the highest.
std::vector<Cell> lay_out(const SoupSymmetry& symmetry, const auto& next_word) {
  const auto width = static_cast<int>(symmetry.size.width);
  const auto area = static_cast<int>(width * symmetry.size.height);
  std::vector<Cell> cells;
  cells.reserve(area);
  // A division for each cell would slow the census of small soups.
  const Word inverse_width = (Word{1} << 32) / width + 1;
  for (int first = 0; first < area; first += 64) {
    for (Word bits = next_word() & ~low_bits(std::max(first + 64 - area, 0)); bits != 0;
         bits &= bits - 1) {
      const int bit = first + 63 - std::countr_zero(bits);
      const auto y = static_cast<int>(bit * inverse_width >> 32);
      const Cell cell{bit - y * width, y};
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

SoupSize SoupSize::parse(std::string_view text) {
  const std::size_t cross = text.find_first_of("xX");
  const auto width = parse_number<std::int64_t>(text.substr(0, cross));
  const auto height = parse_number<std::int64_t>(text.substr(cross + 1));
  if (!width || !height) throw Error(fmt::format("{} is not a size such as 32x32", quote(text)));
  return soup_symmetries.front().resized({*width, *height}).size;
}

std::string SoupSize::to_string() const { return fmt::format("{}x{}", width, height); }

SoupSymmetry SoupSymmetry::resized(const SoupSize& other) const {
  if (other == SoupSize{}) return *this;
  const auto [shorter, longer] = std::minmax(other.width, other.height);
  if (shorter < 1 || longer > longest_soup_side) {
    throw Error(fmt::format("a soup's sides must be from 1 to {} cells, not {}", longest_soup_side,
                            other.to_string()));
  }
  if (size != SoupSize{})
    throw Error(fmt::format("the symmetry {} has its own size; use C1 with a soup size", name));
  if (part != Part::all && shorter != longer)
    throw Error(
        fmt::format("the symmetry {} needs a square soup, not {}", name, other.to_string()));
  SoupSymmetry result = *this;
  result.size = other;
  return result;
}

std::vector<Cell> SoupSymmetry::cells(std::string_view soup) const {
  SoupHash hash = soup_hash(soup.data(), soup.size());
  std::size_t used = 0;
  return lay_out(variant_for(soup, *this), [&] {
    if (used == hash.size()) {
      hash = soup_hash(hash.data(), hash.size());
      used = 0;
    }
    Word bits = 0;
    for (int i = 0; i < 8; ++i) bits = bits << 8 | hash[used++];
    return bits;
  });
}

World SoupSymmetry::world(std::string_view soup) const { return World{cells(soup)}; }

Window SoupSymmetry::frame(std::string_view soup) const {
  return World{lay_out(variant_for(soup, *this), [] { return ~Word{0}; })}.bounds().value();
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

SoupSymmetry consume_symmetry(std::string_view& name) {
  const std::size_t slash = name.find('/');
  if (slash == nowhere) return soup_symmetries.front();
  try {
    const std::string_view kind = name.substr(0, slash);
    const std::size_t dash = kind.find('-');
    const SoupSymmetry& symmetry = symmetry_named(kind.substr(0, dash));
    name.remove_prefix(slash + 1);
    return dash == nowhere ? symmetry : symmetry.resized(SoupSize::parse(kind.substr(dash + 1)));
  } catch (const Error& error) {
    throw Error(
        fmt::format("{}. If the slash is part of the seed, put C1/ in front", error.what()));
  }
}

std::string full_soup_name(std::string_view symmetry, const SoupSize& size, std::string_view name) {
  if (size != SoupSize{}) return fmt::format("{}-{}/{}", symmetry, size.to_string(), name);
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
  const SoupSymmetry symmetry = consume_symmetry(name);
  if (name.empty()) throw Error("a soup needs a name: a seed and a number, as in k_example17");
  return symmetry.world(name).with_info(info);
}

}  // namespace lifelab
