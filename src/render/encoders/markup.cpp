#include "render/encoders/markup.hpp"

#include <fmt/core.h>

#include "render/encoders/font.hpp"
#include "support/text.hpp"

namespace lifelab {

std::string escape(std::string_view text) {
  const std::string line = printable(text);
  std::string escaped;
  for (const std::string_view character : font::characters_of(line)) {
    if (character.find_first_of("<>&\"'") == 0) {
      escaped += fmt::format("&#{};", static_cast<int>(character[0]));
    } else if (character != "\xEF\xBF\xBE" && character != "\xEF\xBF\xBF") {  // XML forbids these
      escaped += character;
    }
  }
  return escaped;
}

std::string to_base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  for (std::size_t start = 0; start < bytes.size(); start += 3) {
    const std::string_view group = bytes.substr(start, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < group.size(); ++i)
      bits |= unsigned{static_cast<unsigned char>(group[i])} << (16 - 8 * i);
    for (std::size_t i = 0; i < 4; ++i)
      text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=';
  }
  return text;
}

}  // namespace lifelab
