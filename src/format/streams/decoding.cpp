#include <string>
#include <utility>

#include <boost/locale/encoding_utf.hpp>

#include <lifelab/error.hpp>

#include "format/streams/gzip.hpp"

namespace lifelab {
namespace {

using namespace std::string_view_literals;

/// Puts back the bytes that were read to detect the encoding.
Source with_start(const std::string& start, Source rest) {
  return [start = start, rest = std::move(rest), is_first = !start.empty()]() mutable {
    return std::exchange(is_first, false) ? std::string_view{start} : rest();
  };
}

/// `high` is the offset of each unit's high byte: 0 for big-endian, and 1 for little-endian.
Source from_utf16(Source source, std::size_t high) {
  namespace conv = boost::locale::conv;
  return [source = std::move(source), high, bytes = std::string{}, text = std::string{}]() mutable {
    for (text.clear(); text.empty();) {
      const std::string_view more = source();
      if (more.empty() && bytes.empty()) break;
      if (more.empty()) throw Error("the UTF-16 text ends in the middle of a character");
      bytes += more;
      std::u16string units;
      for (std::size_t i = 0; i + 1 < bytes.size(); i += 2)
        units += static_cast<char16_t>((bytes[i + high] & 255) << 8 | (bytes[i + 1 - high] & 255));
      // The first half of a surrogate pair waits for the next chunk.
      if (!units.empty() && (units.back() & 0xFC00) == 0xD800) units.pop_back();
      bytes.erase(0, 2 * units.size());
      try {
        text = conv::utf_to_utf<char>(units, conv::stop);
      } catch (const conv::conversion_error&) {
        throw Error("the UTF-16 text is damaged: it contains half of a character");
      }
    }
    return std::string_view{text};
  };
}

}  // namespace

Source decoded(Source source) {
  std::string start{source()};
  if (start.starts_with("\x1F\x8B")) {
    source = gunzipped(with_start(start, std::move(source)));
    start = source();
  }
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv))
    throw Error("it is UTF-32 text; save it as UTF-8");
  for (const std::size_t high : {0, 1}) {
    const bool has_bom = start.starts_with(high == 0 ? "\xFE\xFF" : "\xFF\xFE");
    // ASCII characters in UTF-16 have a zero in every other byte.
    if (has_bom || (start.size() >= 4 && start[high] == 0 && start[high + 2] == 0 &&
                    start[1 - high] != 0 && start[3 - high] != 0))
      return from_utf16(with_start(start.substr(has_bom ? 2 : 0), std::move(source)), high);
  }
  return with_start(start.substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0), std::move(source));
}

}  // namespace lifelab
