#include <lifelab/file.hpp>

#include "format/formats.hpp"
#include "format/output_file.hpp"

namespace lifelab {
namespace {

void write_file(const World& world, const std::filesystem::path& path, Encoding encoding,
                const WarningHandler& on_warning) {
  OutputFile file{path};
  write_pattern(world, encoding, file.sink(), on_warning);
  file.commit();
}

}  // namespace

World load(const std::filesystem::path& path, const WarningHandler& on_warning) {
  return read_world(file_source(path), path.string(), on_warning);
}

World from_text(std::string_view text, const WarningHandler& on_warning) {
  return read_world(text_source(text), "text", on_warning);
}

void save(const World& world, const std::filesystem::path& path, const WarningHandler& on_warning) {
  write_file(world, path, encoding_for(path, std::nullopt), on_warning);
}

void save(const World& world, const std::filesystem::path& path, Format format,
          const WarningHandler& on_warning) {
  write_file(world, path, encoding_for(path, format), on_warning);
}

std::string to_text(const World& world, Format format, const WarningHandler& on_warning) {
  std::string text;
  Sink sink{[&](std::string_view bytes) { text += bytes; }};
  write_pattern(world, {format}, sink, on_warning);
  return text;
}

}  // namespace lifelab
