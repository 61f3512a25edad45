#include "format/streams/decoding.hpp"

#include <iterator>
#include <utility>

#include <boost/endian/conversion.hpp>
#include <boost/locale/utf.hpp>

#include <lifelab/error.hpp>

#include "format/streams/gzip.hpp"

namespace lifelab {
namespace {

using namespace std::string_view_literals;

/// Allows peeking at the first bytes before they are read.
class Peeked final : public Source {
 public:
  explicit Peeked(std::unique_ptr<Source> source)
      : source_(std::move(source)), start_(source_->read()) {}

  [[nodiscard]] std::string_view start() const { return start_; }

  bool skip(std::string_view mark) {
    if (!start_.starts_with(mark)) return false;
    start_.remove_prefix(mark.size());
    return true;
  }

  std::string_view read() override {
    return start_.empty() ? source_->read() : std::exchange(start_, {});
  }
  [[nodiscard]] std::uint64_t file_bytes() const override { return source_->file_bytes(); }

 private:
  std::unique_ptr<Source> source_;
  std::string_view start_;
};

class Utf16 final : public Source {
 public:
  Utf16(std::unique_ptr<Source> source, bool big_endian)
      : source_(std::move(source)), big_endian_(big_endian) {}

  std::string_view read() override {
    text_.clear();
    while (text_.empty()) {
      const std::string_view more = source_->read();
      if (more.empty() && bytes_.size() % 2 != 0)
        throw Error("the UTF-16 text ends in the middle of a character");
      if (more.empty()) break;
      bytes_ += more;
      std::u16string units;
      for (std::size_t i = 0; i + 1 < bytes_.size(); i += 2) {
        const auto* unit = reinterpret_cast<const unsigned char*>(&bytes_[i]);
        units +=
            big_endian_ ? boost::endian::load_big_u16(unit) : boost::endian::load_little_u16(unit);
      }
      bytes_.erase(0, 2 * convert(units));
    }
    return text_;
  }

  [[nodiscard]] std::uint64_t file_bytes() const override { return source_->file_bytes(); }

 private:
  /// Appends the whole characters to `text_`, and returns how many units they took.
  std::size_t convert(std::u16string_view units) {
    namespace utf = boost::locale::utf;
    std::size_t done = 0;
    while (done < units.size()) {
      auto next = units.begin() + done;
      const utf::code_point character = utf::utf_traits<char16_t>::decode(next, units.end());
      if (character == utf::incomplete) break;
      const bool is_legal = character != utf::illegal;
      utf::utf_traits<char>::encode(is_legal ? character : U'\uFFFD', std::back_inserter(text_));
      done = is_legal ? next - units.begin() : done + 1;
    }
    return done;
  }

  std::unique_ptr<Source> source_;
  bool big_endian_;
  std::string bytes_;  // an incomplete character
  std::string text_;
};

/// Two ASCII characters in UTF-16 have a zero in every other byte, from `first` on.
bool has_zeros_from(std::string_view start, std::size_t first) {
  return start.size() >= 4 && start[first] == 0 && start[first + 2] == 0 && start[1 - first] != 0 &&
         start[3 - first] != 0;
}

}  // namespace

std::unique_ptr<Source> decoded(std::unique_ptr<Source> source) {
  auto bytes = std::make_unique<Peeked>(std::move(source));
  if (bytes->start().starts_with(gzip_mark))
    bytes = std::make_unique<Peeked>(gunzipped(std::move(bytes)));
  if (bytes->skip("\xFF\xFE\0\0"sv) || bytes->skip("\0\0\xFE\xFF"sv)) {
    throw Error("it is UTF-32 text; save it as UTF-8");
  }
  if (bytes->skip("\xFF\xFE") || has_zeros_from(bytes->start(), 1)) {
    return std::make_unique<Utf16>(std::move(bytes), false);
  }
  if (bytes->skip("\xFE\xFF") || has_zeros_from(bytes->start(), 0)) {
    return std::make_unique<Utf16>(std::move(bytes), true);
  }
  bytes->skip("\xEF\xBB\xBF");
  return bytes;
}

}  // namespace lifelab
