#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/identify.hpp>

namespace lifelab {

/// Catagolue's 16×16 soup with this name, which is a seed followed by a number: `k_example17`.
/// Row y is bytes 2y and 2y+1 of the name's SHA-256, with the highest bit on the left. A symmetry
/// and a slash in front, as in `D8_1/k_example17`, give the soup of that symmetry, and
/// `C1-32x32/k_example17` has another `SoupSize`. The symmetry may be in any case. If a seed
/// contains a slash, put `C1/` in front of it.
///
/// A symmetric soup is those cells and their images about (0, 0). With a diagonal mirror it starts
/// from the cells with x ≥ y, and `D4_x1` and `D4_x4` add a quarter turn of those with x ≤ y.
World soup(std::string_view name);

/// The size of a soup before a symmetry adds its images, at most 1024 each way. The bits fill it
/// row by row. When those of a hash run out, the SHA-256 of that hash gives the next 256.
struct SoupSize {
  std::int64_t width = 16;
  std::int64_t height = 16;

  /// Reads `64x32`, or `64` for a square. Throws `Error`.
  static SoupSize parse(std::string_view text);
  [[nodiscard]] std::string to_string() const;

  friend bool operator==(const SoupSize&, const SoupSize&) = default;
};

struct Census {
  struct Lifespan {
    std::uint64_t soup = 0;
    std::int64_t lifespan = 0;

    friend bool operator==(const Lifespan&, const Lifespan&) = default;
  };

  /// Consecutive soups, starting at number `first`.
  struct Range {
    std::uint64_t first = 0;
    std::uint64_t soups = 0;

    friend bool operator==(const Range&, const Range&) = default;
  };

  /// The number of soups, from `first` on and excluding the `gaps`. 0 for a census of one pattern.
  std::uint64_t soups = 0;
  std::string seed{};
  Rule rule{};
  std::vector<ObjectCount> objects{};  ///< the commonest first
  std::vector<Lifespan> longest{};     ///< the ten longest-lived soups, from the longest down
  /// Soups that grow forever, and soups that did not settle. Their objects are not counted.
  std::vector<std::uint64_t> growing{};
  std::vector<std::uint64_t> unsettled{};
  /// The growing soups, listed under the code of each kind of linear growth that they show, such as
  /// `yl144_1_16_…`. If the growing objects cannot run alone, the code is that of the whole soup.
  std::map<std::string, std::vector<std::uint64_t>> growth{};

  std::string symmetry = "C1";
  std::uint64_t first = 0;
  /// The soups that are missing between the parts of a sum, in order.
  std::vector<Range> gaps{};
  /// The generation at which soups were abandoned. Empty for a census of one pattern, or if the
  /// file that it came from does not record it.
  std::optional<std::int64_t> limit{};
  SoupSize soup_size{};

  /// Ignores `limit`.
  friend bool operator==(const Census& a, const Census& b);
};

/// Merges two censuses, as if their soups had been counted together. Parts can be
/// added in any order, and to `Census{}`. Throws `Error` if a soup is in both, or if their seeds,
/// symmetries, soup sizes, rules or limits differ.
///
/// JSON from release 0.1 has no limit. It is assumed to have the other part's, unless one of its
/// soups lived longer, or its first abandoned soup settles within that limit.
Census operator+(const Census& a, const Census& b);

/// Reads a census of soups from its checkpoint, or from the command's JSON output. Its rule file
/// may be in the same folder or in the folders `rules`. Throws `FileError` or `Error`.
Census load_census(const std::filesystem::path& path,
                   const std::vector<std::filesystem::path>& rules = {});

/// Runs a pattern until it is stable and counts the strict objects in its ash: a bi-block is two
/// blocks. Throws `Error` if it grows, or has not settled at `limit`.
Census census(const World& world, const BigInt& limit = default_limit,
              const SimulationOptions& options = {}, const Control& control = {});

struct CensusOptions {
  Rule rule{};
  /// 0 means one per core. The result does not depend on it.
  unsigned threads = 0;
  /// A soup that lives longer is listed as unsettled, as is one that exceeds 50,000 cells and
  /// eight times the area of `soup_size`.
  std::int64_t limit = 100'000;
  /// A file in which the census is saved as it runs, and from which it resumes. A failed save is a
  /// warning, or a `FileError` if the `Control` has no warning handler. To resume, the seed
  /// and all the options except `threads` must be the same.
  std::filesystem::path checkpoint{};
  /// By Catagolue's name: C1, C2_1, C2_2, C2_4, C4_1, C4_4, D2_+1, D2_+2, D2_x, D4_+1, D4_+2,
  /// D4_+4, D4_x1, D4_x4, D8_1, D8_4, 8x32, 4x64, 2x128 or 1x256.
  std::string symmetry = "C1";
  /// The number of the first soup, so that several jobs can share a census.
  std::uint64_t first = 0;
  /// Symmetries with a diagonal mirror need a square, and those such as 8x32 have their own size.
  SoupSize soup_size{};
};

/// The census of `soups` soups, named `seed` followed by the numbers from `options.first` on. After
/// a stop it has fewer soups. Progress is counted in soups.
Census census(std::uint64_t soups, std::string_view seed, const CensusOptions& options = {},
              const Control& control = {});

}  // namespace lifelab
