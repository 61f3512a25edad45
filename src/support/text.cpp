#include "support/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>
#include <numeric>
#include <utility>

#include <boost/locale/utf.hpp>
#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <lifelab/error.hpp>

namespace lifelab {
namespace {

using Utf8 = boost::locale::utf::utf_traits<char>;

/// The number of edits that turn `a` into `b`, where swapping two adjacent letters is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= a.size(); ++i) {
    const std::vector<std::size_t> two_above = std::exchange(above, row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = above[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({replace, above[j] + 1, row[j - 1] + 1});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool is_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

std::string to_lower(std::string_view text) {
  std::string lower{text};
  for (char& c : lower) c = to_lower(c);
  return lower;
}

std::string name_key(std::string_view name) {
  std::string key = to_lower(name);
  std::erase_if(key, [](char c) { return !is_letter(c) && !is_digit(c); });
  return key;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    pieces.push_back(text.substr(0, end));
  }
  return pieces;
}

std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  while (!(text = trim(text)).empty()) {
    words.push_back(text.substr(0, text.find_first_of(" \t")));
    text.remove_prefix(words.back().size());
  }
  return words;
}

bool consume(std::string_view& text, std::string_view prefix) {
  const auto same = [](char a, char b) { return to_lower(a) == to_lower(b); };
  if (!std::ranges::equal(text.substr(0, prefix.size()), prefix, same)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

std::string_view consume_digits(std::string_view& text) {
  const std::string_view digits{text.begin(), std::ranges::find_if_not(text, is_digit)};
  text.remove_prefix(digits.size());
  return digits;
}

template <>
std::optional<double> parse_number(std::string_view text) {
  if (!text.starts_with("+-")) consume(text, "+");
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  // Some versions of fast_float round a number that is too large to infinity.
  const bool is_number = std::isfinite(value) || to_lower(text).starts_with("inf");
  if (error != std::errc{} || end != text.data() + text.size() || !is_number) return std::nullopt;
  return value;
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::size_t character_length(std::string_view text) {
  auto end = text.begin();
  const auto character = Utf8::decode(end, text.end());
  return boost::locale::utf::is_valid_codepoint(character) ? end - text.begin() : 0;
}

std::string_view consume_character(std::string_view& text) {
  const bool is_ascii = static_cast<unsigned char>(text.front()) < 0x80;
  const std::string_view first =
      text.substr(0, is_ascii ? 1 : std::max<std::size_t>(character_length(text), 1));
  text.remove_prefix(first.size());
  return first;
}

std::string to_utf8(std::string_view text) {
  // Windows-1252 differs from Unicode only in these 32 bytes.
  constexpr std::u16string_view from_0x80 = u"€�‚ƒ„…†‡ˆ‰Š‹Œ�Ž��‘’“”•–—˜™š›œ�žŸ";
  std::string decoded;
  while (!text.empty()) {
    const std::string_view character = consume_character(text);
    if (const auto byte = static_cast<unsigned char>(character[0]);
        byte < 0x80 || character.size() > 1) {
      decoded += character;
    } else {
      Utf8::encode(byte < 0xA0 ? from_0x80[byte - 0x80] : byte, std::back_inserter(decoded));
    }
  }
  return decoded;
}

std::string printable(std::string_view text) {
  const std::string decoded = to_utf8(text);
  std::string shown;
  for (std::string_view rest = decoded; !rest.empty();) {
    const std::string_view c = consume_character(rest);
    if (c == "\t" || c == "\n" || c == "\r") shown += ' ';
    if ((c >= " " && c <= "~") || c >= "\u00A0") shown += c;
  }
  return shown;
}

std::string abbreviate(std::string_view text) {
  std::size_t end = 60;
  if (text.size() <= end) return printable(text);
  while (end > 0 && Utf8::is_trail(text[end])) --end;
  return printable(text.substr(0, end)) + "...";
}

std::string quote(std::string_view text) { return fmt::format("'{}'", abbreviate(text)); }

std::string describe_bytes(double bytes) {
  constexpr std::array units{"bytes", "KiB", "MiB", "GiB", "TiB", "PiB"};
  std::size_t unit = 0;
  for (; bytes >= 1000 && unit + 1 < units.size(); ++unit) bytes /= 1024;
  return fmt::format("{:.3g} {}", bytes, units[unit]);
}

std::string describe_count(const BigInt& count, std::string_view thing) {
  return fmt::format("{} {}{}", count.to_string(), thing, count == 1 ? "" : "s");
}

std::size_t choose(std::string_view name, std::span<const std::string_view> names,
                   const std::string& complaint) {
  std::string choices;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i] == to_lower(name)) return i;
    choices.append(i == 0 ? "" : i + 1 == names.size() ? " or " : ", ").append(names[i]);
  }
  throw Error(fmt::format("{} {}", complaint, choices));
}

std::optional<std::string> near_miss(std::string_view name,
                                     std::span<const std::string> candidates) {
  const std::string key = name_key(name.substr(0, 64));
  std::optional<std::string> nearest;
  // An edit costs 2, so that being part of a longer name ranks between one edit and two.
  std::size_t least = key.size() < 6 ? 4 : 6;
  for (const std::string& candidate : candidates) {
    const std::string other = name_key(candidate);
    const bool is_part =
        key.size() >= 3 ? other.find(key) != std::string::npos : candidate.starts_with(key + '-');
    const std::size_t cost = std::min(2 * edit_distance(key, other), is_part ? 3 : least);
    if (cost < least) {
      least = cost;
      nearest = candidate;
    }
  }
  return nearest;
}

}  // namespace lifelab
