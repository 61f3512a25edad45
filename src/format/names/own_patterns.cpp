#include "format/names/own_patterns.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <tuple>

#include <fmt/core.h>

#include "format/codecs/apgcode.hpp"
#include "format/names/builtin.hpp"
#include "format/names/spelling.hpp"
#include "format/streams/lines.hpp"
#include "support/environment.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// In order of preference. `.txt` and `.csv` are left out, since most such files are not patterns.
constexpr std::array<std::string_view, 7> own_extensions{".rle",  ".mc",  ".cells", ".lif",
                                                         ".life", ".mcl", ".pbm"};

struct OwnName {
  std::string stem;
  std::size_t rank;  ///< of its extension
};

/// Nothing unless the file name has a pattern's extension, which `.gz` may follow.
std::optional<OwnName> split_file_name(std::string_view name) {
  std::string lower = to_lower(name);
  if (lower.ends_with(".gz")) lower.resize(lower.size() - 3);
  for (std::size_t rank = 0; rank < own_extensions.size(); ++rank) {
    if (lower.ends_with(own_extensions[rank]))
      return OwnName{std::string{name.substr(0, lower.size() - own_extensions[rank].size())}, rank};
  }
  return std::nullopt;
}

struct OwnFile : OwnName {
  std::string name;
  std::filesystem::path path;
};

/// Folder by folder, in alphabetical order. Hidden files, pipes and subfolders are skipped.
std::vector<OwnFile> own_files(const Control& control) {
  std::vector<OwnFile> files;
  for (const std::filesystem::path& folder : folders_in_variable("LIFELAB_PATTERNS")) {
    const auto first = std::ssize(files);
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder, error}, end; entry != end;
         entry.increment(error)) {
      const std::string name = printable(path_text(entry->path().filename()));
      const auto parts = name.starts_with('.') ? std::nullopt : split_file_name(name);
      if (std::error_code ignored; parts && entry->is_regular_file(ignored))
        files.push_back({*parts, name, entry->path()});
    }
    if (error) {
      control.warn(fmt::format("LIFELAB_PATTERNS: cannot read the folder {}: {}",
                               printable(path_text(folder)), error.message()));
    }
    std::sort(files.begin() + first, files.end(), [](const OwnFile& a, const OwnFile& b) {
      return std::tie(a.stem, a.rank, a.name) < std::tie(b.stem, b.rank, b.name);
    });
  }
  return files;
}

/// The name in a `#N` or `!Name:` line near the top, or an empty string. The rest of the file is
/// not read, and a file that cannot be read has no name: opening it reports the cause.
std::string title_of(const OwnFile& file, const Control& control) {
  constexpr std::size_t header_bytes = 4096;
  constexpr std::size_t longest_title = 200;
  control.check({});
  std::string header;
  try {
    header = Lines{file_source(file.path), file.name, {}}.peek(header_bytes);
  } catch (const ParseError&) {
    return "";
  } catch (const FileError&) {
    return "";
  }
  std::ranges::replace(header, '\r', '\n');
  for (std::string_view line : split(header, '\n')) {
    line = trim(line);
    if (!consume(line, "#N ") && !consume(line, "!Name:") && !consume(line, "#D Name:")) continue;
    const std::string title = printable(trim(line).substr(0, longest_title));
    const auto parts = split_file_name(title);  // LifeWiki often has a file name here
    return parts ? parts->stem : title;
  }
  return "";
}

}  // namespace

std::optional<std::filesystem::path> find_own_pattern(std::string_view name,
                                                      const Control& control) {
  const TypedName typed{name};
  const std::vector<OwnFile> files = own_files(control);
  // An exact match comes first, since `38p11.1` and `38p111` may be two files.
  auto found = std::ranges::find_if(
      files, [&](const OwnFile& file) { return name == file.stem || name == file.name; });
  if (found == files.end()) {
    found = std::ranges::find_if(files, [&](const OwnFile& file) {
      return typed.means(file.stem) || typed.means(file.name);
    });
  }
  if (found == files.end() && typed.is_possible()) {
    found = std::ranges::find_if(
        files, [&](const OwnFile& file) { return typed.means(title_of(file, control)); });
  }
  return found != files.end() ? std::optional{found->path} : std::nullopt;
}

std::vector<PatternEntry> own_patterns(const Control& control) {
  std::vector<PatternEntry> entries;
  std::set<std::string> stems;
  for (const OwnFile& file : own_files(control)) {
    if (!stems.insert(file.stem).second) continue;
    // A built-in name and pattern text take precedence, but not over a name with its extension.
    const bool is_hidden = find_name_row(file.stem) != nullptr || looks_like_apgcode(file.stem) ||
                           file.stem.find_first_of("!$") != nowhere;
    const std::string title = title_of(file, control);
    const bool says_more = !title.empty() && title != file.stem;
    entries.push_back(
        {.name = is_hidden ? file.name : file.stem,
         .full_name = title.empty() ? file.stem : title,
         .description = says_more ? title + ", from " + file.name : "From " + file.name,
         .file = file.path});
  }
  return entries;
}

}  // namespace lifelab
