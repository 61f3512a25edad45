#include <lifelab/file.hpp>

#include "format/formats.hpp"
#include "format/streams/output_file.hpp"
#include "support/poll.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Runs `work` under `control`, reporting as progress the count that `work` updates in `bytes`.
template <typename Work>
auto counting_bytes(const Control& control, const std::uint64_t& bytes, const Work& work) {
  return with_control({control.stop, [&](const Progress&) { control.report({bytes, 0}); }}, work);
}

World read_counted(const Source& source, const std::string& name, const LoadOptions& options,
                   const RuleLookup& lookup, const Control& control) {
  const ReadAs read_as = ReadAs::named(options.read_as, options.width);
  std::uint64_t bytes = 0;
  return counting_bytes(control, bytes, [&] {
    const auto counted = [&] {
      const std::string_view chunk = source();
      bytes += chunk.size();
      poll_control();
      return chunk;
    };
    const Pattern pattern =
        read_pattern(counted, name, control.on_warning, options.rule, lookup, read_as);
    return place_pattern(pattern, options.grid.value_or(pattern.grid), name, control.on_warning);
  });
}

void write_counted(const World& world, Encoding encoding, const Control& control,
                   std::uint64_t& bytes, const Sink::Drain& drain) {
  Sink sink{[&](std::string_view chunk) {
    bytes += chunk.size();
    poll_control();
    drain(chunk);
  }};
  write_pattern(world, encoding, sink, control.on_warning);
}

}  // namespace

World load(const std::filesystem::path& path, const LoadOptions& options, const Control& control) {
  return read_counted(file_source(path), path_text(path), options,
                      RuleLookup{.folders = options.rules}.beside(path), control);
}

World from_text(std::string_view text, const LoadOptions& options, const Control& control) {
  return read_counted(text_source(text), "text", options, {.folders = options.rules}, control);
}

void save(const World& world, const std::filesystem::path& path, std::optional<Format> format,
          const Control& control) {
  const Encoding encoding = encoding_for(path, format);
  std::uint64_t bytes = 0;
  counting_bytes(control, bytes, [&] {
    OutputFile file{path};
    write_counted(world, encoding, control, bytes,
                  [&](std::string_view chunk) { file.sink().write(chunk); });
    file.commit();
  });
}

std::string to_text(const World& world, Format format, const Control& control) {
  std::string text;
  std::uint64_t bytes = 0;
  counting_bytes(control, bytes, [&] {
    write_counted(world, {format}, control, bytes, [&](std::string_view chunk) { text += chunk; });
  });
  return text;
}

}  // namespace lifelab
