#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>
#include <fmt/core.h>

#include "render/encoders/encoders.hpp"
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
  namespace iterators = boost::archive::iterators;
  using Digits = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  const std::string text(Digits{bytes.data()}, Digits{bytes.data() + bytes.size()});
  return text + std::string((4 - text.size() % 4) % 4, '=');
}

}  // namespace lifelab
