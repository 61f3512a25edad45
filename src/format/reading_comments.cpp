// What the comment lines of a pattern file mean. codecs/comments.cpp writes them.
#include <algorithm>

#include <fmt/core.h>

#include "format/codecs/codecs.hpp"
#include "format/reading.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// The first space is part of the comment's tag. Further spaces are the author's indentation.
std::string_view after_tag(std::string_view text) {
  return text.substr(!text.empty() && is_blank(text.front()) ? 1 : 0);
}

}  // namespace

/// Parses the text after `#CXRLE`: `Pos=x,y`, `Gen=n` and our own `Rule=below`.
void Reading::take_extended(std::string_view fields) {
  provenance = Provenance::cxrle;
  const auto consume_value = [&] {
    fields = trim(fields);
    const std::string_view value = fields.substr(0, fields.find_first_of(" \t,;"));
    fields = trim(fields.substr(value.size()));
    if (!consume(fields, ",")) consume(fields, ";");
    return number(value);
  };
  const auto consume_key = [&](std::string_view key) {
    if (!consume(fields, key)) return false;
    fields = trim(fields);
    if (!consume(fields, "=")) lines.fail(fmt::format("'=' must follow {}", key), fields.data());
    return true;
  };
  while (!(fields = trim(fields)).empty()) {
    if (consume_key("Pos")) {
      position_ = Offset{consume_value(), consume_value()};
    } else if (consume_key("Gen")) {
      generation_ = consume_value();
      if (generation_ < 0) lines.fail("a generation cannot be negative");
    } else if (consume(fields, rule_is_below)) {
      rule.file_follows = true;
    } else if (is_digit(fields.front())) {
      lines.fail("unexpected number; #CXRLE takes Pos=x,y and Gen=n", fields.data());
    } else {
      fields.remove_prefix(std::min(fields.find_first_of(" \t"), fields.size()));
    }
  }
}

bool Reading::take_position(std::string_view text) {
  const std::size_t gap = text.find_first_of(" \t,");
  if (gap == std::string_view::npos) return false;
  const std::string_view x = text.substr(0, gap);
  std::string_view y = trim(text.substr(gap));
  if (consume(y, ",")) y = trim(y);
  if (!is_integer(x) || !is_integer(y)) return false;
  position_ = Offset{number(x), number(y)};
  return true;
}

/// `tag` is `N` for the name, `O` for the author, `C` for a comment, or `+` to continue the last.
void Reading::take_text(char tag, std::string_view text) {
  comment_bytes_ += text.size() + sizeof(std::string);
  if (comment_bytes_ > limits::comment_bytes) {
    lines.fail("the comments are longer than the limit of " +
               describe_bytes(limits::comment_bytes));
  }
  if (tag != '+') last_tag_ = tag;
  if (tag == 'C') info_.comments.emplace_back();
  std::string& field =
      last_tag_ == 'C' ? info_.comments.back() : (last_tag_ == 'N' ? info_.name : info_.author);
  if (tag != '+' && !field.empty()) field += ", ";
  field += printable(text);
}

bool Reading::take_label(std::string_view text) {
  const bool is_name = consume(text, "Name:");
  if (!is_name && !consume(text, "Author:")) return false;
  take_text(is_name ? 'N' : 'O', trim(text));
  return true;
}

/// Parses the text after plaintext's `!`, if it is a rule, a generation or a position.
bool Reading::take_setting(std::string_view text) {
  if (std::string_view name = trim(text); consume(name, "Rule:") && is_spelled_rule(name)) {
    take_rule(name);
    return true;
  }
  if (consume(text, "Position:")) return take_position(trim(text));
  if (!consume(text, "Generation:") || !is_digits(trim(text))) return false;
  generation_ = number(trim(text));
  return true;
}

void Reading::take_comment(std::string_view line) {
  line = trim(line);
  if (line.starts_with("#T ") && (rule.has_files() || starts_rule_file(line.substr(3))))
    return take_rule_file_line(line.substr(3));
  take_side_text(line);
  if (consume(line, "!")) {
    provenance = std::max(provenance, Provenance::plaintext);
    if (!take_label(trim(line)) && !take_setting(line)) take_text('C', after_tag(line));
    return;
  }
  if (line == "#Life 1.05") provenance = std::max(provenance, Provenance::lifelab);
  if (consume(line, "#Life 1.0")) return;
  if (line.starts_with(checksum_tag)) {
    checksum = line.substr(checksum_tag.size());
    return;
  }
  if (consume(line, "#CXRLE")) return take_extended(line);
  if (last_tag_ != 0 && consume(line, std::string{'#', last_tag_, '+'}))
    return take_text('+', line);

  const bool is_tagged =
      line.size() >= 2 && (line.size() == 2 || !is_letter(line[2]) || line[1] == 'C');
  const char tag = is_tagged ? to_lower(line[1]) : ' ';
  const std::string_view text = trim(line.substr(is_tagged ? 2 : 1));
  if ((tag == 'p' || tag == 'r') && take_position(text)) return;
  // `#P46 gun` and `#R-pentomino` only look like tags.
  const bool is_word = line.size() > 2 && !is_blank(line[2]) && !is_spelled_rule(text);
  if ((tag == 'p' || tag == 'r') && is_word) return take_text('C', line.substr(1));
  if (tag == 'p' && !text.empty()) lines.fail("#P takes a position, such as #P -3 5");
  if (tag == 'r' && text.empty()) return;
  if (tag == 'r' || (tag == 'u' && is_spelled_rule(text))) return take_rule(text);
  if (tag == 'd' && take_label(text)) return;
  if (tag == 'n' && text.empty()) side_text.forget_rule();  // Life 1.05's way to say Life
  if (tag == 'g' && is_digits(text)) {
    generation_ = number(text);
  } else if (tag == 'n' || tag == 'o') {
    if (!text.empty()) take_text(tag == 'n' ? 'N' : 'O', text);
  } else if (tag == 'c' || tag == 'd') {
    take_text('C', after_tag(line.substr(2)));
  } else if (tag != 'p') {
    take_text('C', trim(line.substr(1)));
  }
}

}  // namespace lifelab
