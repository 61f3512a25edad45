#pragma once

#include <fstream>
#include <iterator>

#include "format/seal.hpp"
#include "job/save_schedule.hpp"
#include "support/file_error.hpp"

namespace lifelab {

/// The checkpoint of a census, a survey or a search: a label, a version, a body, and a hash of all
/// three. Stored files depend on this layout, byte for byte.
struct SealedFile {
  std::string_view kind;
  std::string_view version;
  std::string_view before_hash{};

  [[nodiscard]] std::string label() const { return fmt::format("lifelab {} checkpoint ", kind); }
  [[nodiscard]] std::string seal_of(std::string_view text) const {
    return fmt::format("{}end {:016x}\n", before_hash, hash_of(text));
  }

  /// The body of a file that starts with the label. Throws `Error` unless the file is intact.
  [[nodiscard]] std::string_view body_of(std::string_view text) const {
    const std::string heading = label().append(version);
    if (!text.starts_with(heading)) throw Error("it is a checkpoint of another version of lifelab");
    std::string_view body = text.substr(0, text.size() - seal_of("").size());
    if (text.ends_with(seal_of(body)) && consume(body, heading)) return body;
    throw Error("the checkpoint is damaged");
  }

  /// Calls `resume(body)`, unless there is no file yet. An `Error` from it refuses the checkpoint.
  void load(const std::filesystem::path& path, const auto& resume) const {
    if (is_missing_or_empty(path)) return;
    std::ifstream file{path, std::ios::binary};
    if (!file) throw file_error("cannot read", path_text(path));
    try {
      std::string text(label().size(), '\0');
      file.read(text.data(), std::ssize(text));
      if (text != label()) throw Error(fmt::format("it is not the checkpoint of a {}", kind));
      resume(body_of(text.append(std::istreambuf_iterator<char>{file}, {})));
    } catch (const Error& error) {
      refuse_checkpoint(path, error.what());
    }
  }

  void save(const std::filesystem::path& path, std::string body) const {
    body.insert(0, label().append(version));
    save_bytes(path, body += seal_of(body));
  }
};

}  // namespace lifelab
