// `load`, `save` and their kin, with a look for Ctrl-C after each chunk of bytes.
#include "bindings.hpp"
#include "format/formats.hpp"
#include "format/output_file.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

class PollingSource : public Source {
 public:
  PollingSource(std::unique_ptr<Source> source, LongCall& call)
      : source_(std::move(source)), call_(call) {}

  std::string_view read() override {
    constexpr std::size_t chunk_bytes = 1 << 20;
    call_.poll();
    if (rest_.empty()) rest_ = source_->read();
    const std::string_view chunk = rest_.substr(0, chunk_bytes);
    rest_.remove_prefix(chunk.size());
    return chunk;
  }
  [[nodiscard]] std::uint64_t file_bytes() const override { return source_->file_bytes(); }

 private:
  std::unique_ptr<Source> source_;
  LongCall& call_;
  std::string_view rest_;
};

World read(LongCall& call, std::unique_ptr<Source> source, const std::string& name) {
  return read_world(std::make_unique<PollingSource>(std::move(source), call), name,
                    call.on_warning());
}

void write(LongCall& call, const World& world, Encoding encoding, const Sink::Drain& drain) {
  Sink sink{[&](std::string_view bytes) {
    call.poll();
    drain(bytes);
  }};
  write_pattern(world, encoding, sink, call.on_warning());
}

World load_file(const std::filesystem::path& path) {
  LongCall call;
  return call.run(
      [&] { return read(call, file_source(path, [&] { call.poll(); }), path.string()); });
}

World read_text(const std::string& text) {
  LongCall call;
  return call.run([&] { return read(call, text_source(text), "text"); });
}

void save_file(const Like<World>& world, const std::filesystem::path& path,
               std::optional<Format> format) {
  LongCall call;
  call.run_unlocked([&] {
    const Encoding encoding = encoding_for(path, format);
    OutputFile file{path, [&] {
                      call.poll();
                      return false;
                    }};
    write(call, world, encoding, [&](std::string_view bytes) { file.sink().write(bytes); });
    file.commit();
  });
}

std::string write_text(const Like<World>& world, Format format) {
  if (format == Format::pbm) throw Error("PBM is not text; write it to a file with save()");
  LongCall call;
  std::string text;
  call.run_unlocked(
      [&] { write(call, world, {format}, [&](std::string_view bytes) { text += bytes; }); });
  return text;
}

}  // namespace

void bind_files(nb::module_& module) {
  module.def("load", load_file, "path"_a,
             "Reads a pattern file: RLE, macrocell, plaintext, Life 1.0x, PBM or CSV, gzipped or "
             "not.\n\nThe content tells the format. Raises OSError or ParseError.");
  module.def("from_text", read_text, "text"_a,
             "Reads a pattern from text in any format that `load` reads, or from an apgcode.");
  module.def("save", save_file, "world"_a, "path"_a, "format"_a = nb::none(),
             "Writes a pattern file in the format that its extension names, gzipped after .gz.\n\n"
             "The file appears whole or not at all. A format that cannot hold the world's rule or "
             "grid gives a warning.");
  module.def("to_text", write_text, "world"_a, "format"_a = "rle", "What `save` would write.");
}

}  // namespace lifelab::python
