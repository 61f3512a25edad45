#include <lifelab/file.hpp>

#include "format/formats.hpp"
#include "format/streams/output_file.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

/// Counts the bytes that pass, reports them, and throws after a stop.
struct ByteCounter {
  const std::stop_token& stop;
  const ProgressHandler& on_progress;
  std::uint64_t bytes = 0;

  void add(std::size_t more) {
    bytes += more;
    if (on_progress) on_progress({bytes, 0});
    if (stop.stop_requested()) throw StoppedError{};
  }
};

class CountedSource final : public Source {
 public:
  CountedSource(std::unique_ptr<Source> source, ByteCounter& counter)
      : source_(std::move(source)), counter_(counter) {}

  std::string_view read() override {
    const std::string_view chunk = source_->read();
    counter_.add(chunk.size());
    return chunk;
  }
  [[nodiscard]] std::uint64_t file_bytes() const override { return source_->file_bytes(); }

 private:
  std::unique_ptr<Source> source_;
  ByteCounter& counter_;
};

World read_counted(std::unique_ptr<Source> source, const std::string& name,
                   const LoadOptions& options, const RuleLookup& lookup, ByteCounter& counter) try {
  const ReadAs read_as = options.read_as.empty() ? ReadAs{} : ReadAs::named(options.read_as);
  const Pattern pattern = read_pattern(std::make_unique<CountedSource>(std::move(source), counter),
                                       name, options.on_warning, options.rule, lookup, read_as);
  return place_pattern(pattern, options.grid.value_or(pattern.grid), name, options.on_warning);
} catch (const ParseError&) {
  // A reader takes whatever its source throws for a fault in the bytes.
  if (counter.stop.stop_requested()) throw StoppedError{};
  throw;
}

void write_counted(const World& world, Encoding encoding, const WarningHandler& on_warning,
                   ByteCounter& counter, const Sink::Drain& drain) {
  Sink sink{[&](std::string_view bytes) {
    counter.add(bytes.size());
    drain(bytes);
  }};
  write_pattern(world, encoding, sink, on_warning);
}

}  // namespace

World load_with(const std::filesystem::path& path, const LoadOptions& options,
                const std::stop_token& stop, const ProgressHandler& on_progress) {
  ByteCounter counter{stop, on_progress};
  return read_counted(file_source(path, [&] { counter.add(0); }), path_text(path), options,
                      RuleLookup{.folders = options.rules}.beside(path), counter);
}

World from_text_with(std::string_view text, const LoadOptions& options, const std::stop_token& stop,
                     const ProgressHandler& on_progress) {
  ByteCounter counter{stop, on_progress};
  return read_counted(text_source(text), "text", options, {.folders = options.rules}, counter);
}

void save_with(const World& world, const std::filesystem::path& path, const SaveOptions& options,
               const std::stop_token& stop, const ProgressHandler& on_progress) {
  const Encoding encoding = encoding_for(path, options.format);
  ByteCounter counter{stop, on_progress};
  OutputFile file{path, [&] {
                    counter.add(0);
                    return false;
                  }};
  write_counted(world, encoding, options.on_warning, counter,
                [&](std::string_view bytes) { file.sink().write(bytes); });
  file.commit();
}

std::string to_text_with(const World& world, const SaveOptions& options,
                         const std::stop_token& stop, const ProgressHandler& on_progress) {
  std::string text;
  ByteCounter counter{stop, on_progress};
  write_counted(world, {options.format.value_or(Format::rle)}, options.on_warning, counter,
                [&](std::string_view bytes) { text += bytes; });
  return text;
}

World load(const std::filesystem::path& path, const WarningHandler& on_warning) {
  return load_with(path, {.on_warning = on_warning});
}

World from_text(std::string_view text, const WarningHandler& on_warning) {
  return from_text_with(text, {.on_warning = on_warning});
}

void save(const World& world, const std::filesystem::path& path, const WarningHandler& on_warning) {
  save_with(world, path, {.on_warning = on_warning});
}

void save(const World& world, const std::filesystem::path& path, Format format,
          const WarningHandler& on_warning) {
  save_with(world, path, {format, on_warning});
}

std::string to_text(const World& world, Format format, const WarningHandler& on_warning) {
  return to_text_with(world, {format, on_warning});
}

}  // namespace lifelab
