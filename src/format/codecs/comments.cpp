#include "format/codecs/codecs.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Breaks before a run of spaces, or else between two characters, because a space at the end of a
/// line would not survive.
std::size_t break_in(std::string_view text, std::size_t room) {
  if (text.size() <= room) return text.size();
  const std::size_t space = text.rfind(' ', room);
  const std::size_t word_end =
      space == std::string_view::npos ? space : text.find_last_not_of(' ', space);
  if (word_end != std::string_view::npos) return word_end + 1;
  while (character_length(text.substr(room)) == 0) --room;
  return room;
}

void write_text(char tag, std::string_view original, Sink& out) {
  const std::string whole = printable(original);
  std::string_view text = whole;
  char separator = ' ';
  do {
    const std::size_t length = break_in(text, line_width - 3);
    out.write(trim(fmt::format("#{}{}{}", tag, separator, text.substr(0, length))));
    out.put('\n');
    text.remove_prefix(length);
    separator = '+';
  } while (!text.empty());
}

}  // namespace

void write_info(const Info& info, Sink& out) {
  if (!info.name.empty()) write_text('N', info.name, out);
  if (!info.author.empty()) write_text('O', info.author, out);
  for (const std::string& comment : info.comments) write_text('C', comment, out);
}

void write_position(const BigInt& x, const BigInt& y, const BigInt& generation, Sink& out) {
  std::string line = fmt::format("#CXRLE Pos={},{}", x, y);
  if (generation != 0) {
    const std::string field = fmt::format(" Gen={}", generation);
    line += line.size() + field.size() > line_width ? "\n#CXRLE" + field : field;
  }
  out.write(line + '\n');
}

}  // namespace lifelab
