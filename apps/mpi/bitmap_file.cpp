#include <algorithm>

#include <fmt/core.h>

#include "common/signals.hpp"
#include "format/codecs/pbm.hpp"
#include "format/streams/output_file.hpp"
#include "grid_io.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"

namespace lifelab::mpi {
namespace {

constexpr std::uint64_t chunk_bytes = 1 << 20;

/// Each rank opens the file independently, so an error on one leaves no other waiting.
class File {
 public:
  /// `task` starts each message, as in `cannot read x.pbm`.
  File(const std::filesystem::path& path, int mode, std::string task) : task_(std::move(task)) {
    std::string name = path.string();
#ifdef ROMIO_VERSION
    if (name.find(':') != std::string::npos) name.insert(0, "ufs:");  // ROMIO reads X: as a driver
#endif
    check(MPI_File_open(MPI_COMM_SELF, name.c_str(), mode, MPI_INFO_NULL, &file_));
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() { MPI_File_close(&file_); }

  void read(std::uint64_t offset, std::string& bytes) { transfer(MPI_File_read_at, offset, bytes); }
  void write(std::uint64_t offset, std::string_view bytes) {
    transfer(MPI_File_write_at, offset, bytes);
  }
  void sync() { check(MPI_File_sync(file_)); }

 private:
  void check(int code) const {
    if (code == MPI_SUCCESS) return;
    std::array<char, MPI_MAX_ERROR_STRING> text{};
    int size = 0;
    MPI_Error_string(code, text.data(), &size);
    // MPICH gives a stack of lines such as `function(line): cause`.
    std::string_view cause = split(text.data(), '\n').back();
    if (const auto place = cause.find("): "); place != std::string_view::npos)
      cause.remove_prefix(place + 3);
    throw Error(fmt::format("{}: {}", task_, printable(cause)));
  }

  void transfer(const auto& operation, std::uint64_t offset, auto& bytes) {
    const auto wanted = static_cast<int>(bytes.size());
    MPI_Status status{};
    check(
        operation(file_, static_cast<MPI_Offset>(offset), bytes.data(), wanted, MPI_BYTE, &status));
    int count = 0;
    MPI_Get_count(&status, MPI_BYTE, &count);
    if (count != wanted) throw Error(task_ + ": it ends too soon");
  }

  std::string task_;
  MPI_File file_ = MPI_FILE_NULL;
};

}  // namespace

void read_bitmap(const Ranks& ranks, const std::filesystem::path& path, std::uint64_t offset,
                 const Window& frame, SharedGrid& shared) {
  ranks.together([&] {
    File file{path, MPI_MODE_RDONLY, "cannot read " + printable(path.string())};
    const std::uint64_t row_bytes = pbm_row_bytes(low_word(frame.width));
    const std::uint64_t rows = low_word(frame.height);
    std::string chunk;
    std::uint64_t first_row = 0;
    shared.fill(frame, [&](std::uint64_t column, std::uint64_t y) {
      if ((y - first_row) * row_bytes >= chunk.size()) {
        first_row = y;
        chunk.resize(std::min(1 + chunk_bytes / row_bytes, rows - y) * row_bytes);
        file.read(offset + y * row_bytes, chunk);
      }
      return cells_of_pixels(std::string_view{chunk}
                                 .substr((y - first_row) * row_bytes, row_bytes)
                                 .substr(8 * column, 8));
    });
  });
}

void write_bitmap(const Ranks& ranks, const std::filesystem::path& path, const SharedGrid& shared,
                  const Info& info) {
  const Grid& grid = shared.setting().grid();
  std::string header;
  Sink header_sink{[&](std::string_view bytes) { header += bytes; }};
  write_pbm_header(shared.setting().with_info(info), *grid.window(), header_sink);
  header_sink.flush();

  std::optional<OutputFile> output;
  std::optional<cli::RemovedOnSignal> guard;
  std::string draft;
  ranks.on_root([&] {
    guard.emplace(output.emplace(path).draft());
    if (output->draft().empty())
      throw Error(fmt::format("cannot write {}: ranks can share only a regular file",
                              printable(path.string())));
    draft = std::filesystem::absolute(output->draft()).string();
    output->sink().write(header);
    output->sink().flush();
  });
  ranks.broadcast(draft);
  ranks.together([&] {
    File file{draft, MPI_MODE_WRONLY, "cannot write " + printable(path.string())};
    std::uint64_t offset = header.size() + shared.slab().top() * pbm_row_bytes(grid.width());
    std::string chunk;
    Sink pixels{[&](std::string_view bytes) {
      if ((chunk += bytes).size() < chunk_bytes) return;
      file.write(offset, chunk);
      offset += chunk.size();
      chunk.clear();
    }};
    shared.slab().for_each_row([&](std::uint64_t /*y*/, std::span<const Word> row) {
      write_pixels(row, grid.width(), pixels);
    });
    pixels.flush();
    file.write(offset, chunk);
    file.sync();
  });
  ranks.on_root([&] { output->commit(); });
}

}  // namespace lifelab::mpi
