#include "format/boards/fields.hpp"

#include "format/boards/marks.hpp"
#include "support/text.hpp"

namespace lifelab {

char separator_of(std::string_view line) {
  if (line.find(';') != nowhere) return ';';
  // Try the comma last, because alongside another separator it may be a decimal comma.
  if (trim(line).find('\t') != nowhere && line.find(",\t") == nowhere) return '\t';
  if (line.find(',') != nowhere) return ',';
  return line.find('\t') != nowhere ? '\t' : ' ';
}

std::vector<std::string_view> fields_of(std::string_view line, char separator) {
  std::vector<std::string_view> fields = separator == ' ' ? words_of(line) : split(line, separator);
  for (std::string_view& field : fields) {
    field = trim(field);
    if (field.size() >= 2 && field.front() == field.back() &&
        (field.front() == '"' || field.front() == '\'')) {
      field = trim(field.substr(1, field.size() - 2));
    }
  }
  return fields;
}

bool is_csv_row(std::string_view line) {
  line = line.substr(0, 1000);
  const char separator = separator_of(line);
  if (separator == ' ') return false;
  int values = 0;
  int others = 0;
  for (const std::string_view field : fields_of(line, separator)) {
    const std::string_view mark = without_zero_fraction(field);
    const bool is_value = weight_of(mark) != Weight::unknown ||
                          (is_integer(mark) && !is_picture_row(mark)) ||
                          (character_length(mark) == mark.size() && name_key(mark).empty());
    if (!field.empty()) ++(is_value ? values : others);
  }
  return values >= others;
}

}  // namespace lifelab
