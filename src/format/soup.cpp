#include "format/soup.hpp"

#include <sha2.h>

#include <lifelab/census.hpp>

#include "support/text.hpp"
#include "world/access.hpp"

namespace lifelab {

SoupRows soup_rows(std::string_view name) {
  SHA2_CTX hash;
  std::array<std::uint8_t, SHA256_DIGEST_LENGTH> bytes{};
  SHA256Init(&hash);
  SHA256Update(&hash, reinterpret_cast<const std::uint8_t*>(name.data()), name.size());
  SHA256Final(bytes.data(), &hash);
  SoupRows rows{};
  for (int y = 0; y < soup_size; ++y) {
    rows[y] = static_cast<std::uint16_t>(
        reversed(Word{bytes[2 * y]} << 56 | Word{bytes[2 * y + 1]} << 48));
  }
  return rows;
}

World soup(std::string_view name) {
  if (name.empty()) throw Error("a soup needs a name: a seed and a number, as in k_example17");
  Bitmap leaf{};
  std::ranges::copy(soup_rows(name), leaf.begin());
  return with_cells({}, {.root = make_leaf(leaf)}).with_info({.name = "soup " + printable(name)});
}

}  // namespace lifelab
