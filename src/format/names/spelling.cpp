#include "format/names/spelling.hpp"

#include "support/text.hpp"

namespace lifelab {
namespace {

/// Like `name_key`, but it keeps the letters of other scripts, which a user's files may have.
std::string spelling_key(std::string_view name) {
  std::string key;
  while (!name.empty()) {
    const std::string_view character = consume_character(name);
    // U+0080 to U+00BF and U+2000 to U+203F are the spaces, dashes and quotes of word processors.
    const bool is_sign = character.starts_with('\xC2') || character.starts_with("\xE2\x80");
    if (character == "×") {
      key += 'x';
    } else if (is_letter(character[0]) || is_digit(character[0]) ||
               (character.size() > 1 && !is_sign)) {
      key += to_lower(character);
    }
  }
  return key;
}

std::string telling_signs(std::string_view name) {
  std::string signs{name};
  std::erase_if(signs, [](char c) { return std::string_view{"./\\!$"}.find(c) == nowhere; });
  return signs;
}

}  // namespace

TypedName::TypedName(std::string_view text) {
  constexpr std::size_t longest_name = 1000;
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  if (text.size() > longest_name || text.find_first_of("\r\n") != nowhere ||
      text.find_first_of("./\\") == 0)
    return;
  key_ = spelling_key(text);
  signs_ = telling_signs(text);
}

bool TypedName::means(std::string_view name) const {
  if (!is_possible() || name.empty()) return false;
  // The first letter rules out nearly every name, with no key to build.
  if ((is_letter(name[0]) || is_digit(name[0])) && to_lower(name[0]) != key_[0]) return false;
  return key_ == spelling_key(name) && (signs_.empty() || signs_ == telling_signs(name));
}

std::string hyphenated(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (is_letter(c) || is_digit(c) || c == '.') {
      result += to_lower(c);
    } else if (c != '\'' && !result.empty()) {
      result += '-';
    }
  }
  return result;
}

}  // namespace lifelab
