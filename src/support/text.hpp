// Small tools for reading text and for quoting it in messages. None depends on the locale.
#pragma once

#include <charconv>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/big_int.hpp>

namespace lifelab {

inline constexpr auto nowhere = std::string_view::npos;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return to_lower(c) >= 'a' && to_lower(c) <= 'z'; }

/// Whether `text` is one or more digits.
bool is_digits(std::string_view text);
std::string to_lower(std::string_view text);
/// Only the letters and digits, in lower case: the form in which names are compared.
std::string name_key(std::string_view name);
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
/// The pieces between blanks.
std::vector<std::string_view> words_of(std::string_view text);

/// Removes `prefix` from the front of `text` if it is there, ignoring case.
bool consume(std::string_view& text, std::string_view prefix);
/// Removes the digits from the front of `text` and returns them.
std::string_view consume_digits(std::string_view& text);

/// Parses all of `text` as a number, if `Number` can hold it.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}
/// Apple's library has no `from_chars` for these before macOS 26.
template <>
std::optional<double> parse_number(std::string_view text);

/// A path in UTF-8. Under Windows, `path.string()` throws on a letter that the code page lacks.
std::string path_text(const std::filesystem::path& path);

/// The length of the UTF-8 character at the front of `text`, or 0 if that is not valid UTF-8.
std::size_t character_length(std::string_view text);
/// Removes one character, or one byte that is not UTF-8, from the front of `text` and returns it.
std::string_view consume_character(std::string_view& text);
/// Reads the bytes that are not UTF-8 as Windows-1252, which includes Latin-1.
std::string to_utf8(std::string_view text);
/// `to_utf8` as one line that is safe for a terminal: line breaks and tabs become spaces, and other
/// control characters are dropped.
std::string printable(std::string_view text);
/// `printable`, and cut short if it is long.
std::string abbreviate(std::string_view text);
/// `abbreviate`, in quotes.
std::string quote(std::string_view text);
/// `file, line 3, column 7: message`, omitting a line or column that is 0.
std::string at_line(std::string_view file, std::uint64_t line, std::uint64_t column,
                    std::string_view message);
/// Such as `1.5 GiB`.
std::string describe_bytes(double bytes);
/// Such as `1 cell` or `2 cells`.
std::string describe_count(const BigInt& count, std::string_view thing);

/// The index of `name` in `names`, ignoring case. If it is missing, throws `Error` with `complaint`
/// followed by the names.
std::size_t choose(std::string_view name, std::span<const std::string_view> names,
                   const std::string& complaint);
/// The candidate that `name` is probably a typo of, if there is one.
std::optional<std::string> near_miss(std::string_view name,
                                     std::span<const std::string> candidates);

}  // namespace lifelab
