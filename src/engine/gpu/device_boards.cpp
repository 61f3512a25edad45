#include "engine/gpu/device_boards.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "support/stopwatch.hpp"
#include "support/text.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/tree/bands.hpp"
#include "world/tree/builder.hpp"

namespace lifelab::gpu {
namespace {

// These are estimates. None has been tuned on a GPU.
constexpr std::size_t group_size = 64;
/// The work-items that keep a compute unit busy.
constexpr std::int64_t items_per_unit = 512;
/// A work-item also steps about 8 rows of its neighbors, so more rows waste less.
constexpr std::int64_t least_rows = 16;
constexpr std::int64_t most_rows = 128;
/// Keeps a launch to a fraction of a second even on a slow GPU. Watchdogs allow about two seconds.
constexpr std::int64_t most_items_per_unit = 2048;
/// How long the device works between two reports.
constexpr double pass_seconds = 0.02;
constexpr int longest_pass = 1024 * stages;
/// The kernels' coordinates have 32 bits.
constexpr std::int64_t longest_side = 1 << 30;

constexpr std::int64_t pieces_of(std::int64_t whole, std::int64_t piece) {
  return (whole + piece - 1) / piece;
}

double buffer_bytes_for(const Grid& grid) {
  return static_cast<double>(pieces_of(grid.width(), strip_width)) *
         static_cast<double>(grid.height()) * sizeof(cl_uint4);
}

}  // namespace

std::vector<Word> rows_of(const Quadtree& cells, const Grid& grid) {
  const std::size_t words = words_per_row(grid);
  std::vector<Word> rows(words * grid.height());
  for_each_row(cells, *grid.window(), [&](std::uint64_t y, std::span<const Word> row) {
    std::copy_n(row.begin(), std::min(words, row.size()), &rows[y * words]);
  });
  return rows;
}

Quadtree cells_of_rows(std::span<const Word> rows, const Grid& grid) {
  const auto words = static_cast<std::int64_t>(words_per_row(grid));
  QuadtreeBuilder builder;
  for (std::int64_t y = 0; y < grid.height(); ++y) {
    for (std::int64_t i = 0; i < words; ++i) builder.add_word(i, y, rows[y * words + i]);
  }
  return builder.finish().moved(grid.window()->x, grid.window()->y);
}

double DeviceBoards::bytes_for(const Grid& grid) { return 3 * buffer_bytes_for(grid); }

DeviceBoards::DeviceBoards(const Program& program, const EngineContext& context, std::size_t boards)
    : PassEngine(context),
      alternates_(background_is_live(context.rule, true) !=
                  background_is_live(context.rule, false)) {
  const Grid& grid = context.grid;
  const double needed = static_cast<double>(boards) * buffer_bytes_for(grid);
  const auto room = static_cast<double>(std::min(device_.largest_buffer, device_.memory / 2));
  if (needed > room) {
    throw MemoryError(
        fmt::format("out of memory: the gpu engine needs two buffers of {}, and {} allows {} each",
                    describe_bytes(needed), device_.name, describe_bytes(room)));
  }
  context.check_memory(static_cast<double>(boards) * bytes_for(grid));
  if (std::max(grid.width(), grid.height()) > longest_side)
    throw Error(fmt::format("the gpu engine runs sides of at most {} cells", longest_side));
  buffer_bytes_ = static_cast<std::size_t>(needed);
  const auto share = static_cast<std::int64_t>(buffer_bytes_ / sizeof(cl_uint4)) /
                     (device_.compute_units * items_per_unit);
  const std::int64_t bands = pieces_of(grid.height(), std::clamp(share, least_rows, most_rows));
  job_.width = static_cast<cl_int>(grid.width());
  job_.height = static_cast<cl_int>(grid.height());
  job_.boards = static_cast<cl_int>(boards);
  job_.wraps = grid.kind() == Grid::Kind::torus ? 1 : 0;
  job_.strips = static_cast<cl_int>(pieces_of(grid.width(), strip_width));
  job_.pitch = static_cast<cl_int>(words_per_row(grid) * sizeof(Word));
  job_.rows = static_cast<cl_int>(pieces_of(grid.height(), bands));

  queue_ = create("clCreateCommandQueue", LIFELAB_CL(clCreateCommandQueue),
                  LIFELAB_CL(clReleaseCommandQueue), device_.context.get(), device_.id, 0);
  const auto kernel = [&](const char* name) {
    return create("clCreateKernel", LIFELAB_CL(clCreateKernel), LIFELAB_CL(clReleaseKernel),
                  program.get(), name);
  };
  advance_ = kernel("advance");
  convert_ = kernel("convert");
  measure_ = kernel("measure");
  cells_ = allocate(buffer_bytes_);
  spare_ = allocate(buffer_bytes_);
  totals_ = allocate(sizeof(Totals));
}

cl_int DeviceBoards::clear(cl_mem buffer, std::size_t bytes) {
  const cl_uint zero = 0;
  return LIFELAB_CL(clEnqueueFillBuffer)(queue_.get(), buffer, &zero, sizeof zero, 0, bytes, 0,
                                         nullptr, nullptr);
}

/// A driver may find the memory only when a buffer is first used, so this uses it.
DeviceBoards::Buffer DeviceBoards::allocate(std::size_t bytes) {
  cl_int status = CL_SUCCESS;
  cl_mem handle =
      LIFELAB_CL(clCreateBuffer)(device_.context.get(), CL_MEM_READ_WRITE, bytes, nullptr, &status);
  Buffer buffer = handle != nullptr ? Buffer{handle, LIFELAB_CL(clReleaseMemObject)} : nullptr;
  if (status == CL_SUCCESS) status = clear(handle, bytes);
  if (status == CL_SUCCESS) status = LIFELAB_CL(clFinish)(queue_.get());
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_HOST_MEMORY) {
    throw MemoryError(fmt::format("out of memory: {} has no room for another {}", device_.name,
                                  describe_bytes(static_cast<double>(bytes))));
  }
  check(status, "clCreateBuffer");
  return buffer;
}

void DeviceBoards::launch(const Owned<cl_kernel>& kernel, int option,
                          std::initializer_list<cl_mem> buffers) {
  cl_uint index = 0;
  for (const cl_mem& buffer : buffers)
    LIFELAB_CL_CALL(clSetKernelArg, kernel.get(), ++index, sizeof(cl_mem), &buffer);
  const std::int64_t items = pieces_of(job_.height, job_.rows) * job_.boards * job_.strips;
  const std::int64_t launches = pieces_of(items, device_.compute_units * most_items_per_unit);
  const std::size_t size = pieces_of(items, launches * std::int64_t{group_size}) * group_size;
  job_.option = option;
  for (job_.first_item = 0; job_.first_item < items; job_.first_item += static_cast<cl_int>(size)) {
    LIFELAB_CL_CALL(clSetKernelArg, kernel.get(), 0, sizeof job_, &job_);
    LIFELAB_CL_CALL(clEnqueueNDRangeKernel, queue_.get(), kernel.get(), 1, nullptr, &size,
                    &group_size, 0, nullptr, nullptr);
    if (launches > 1) LIFELAB_CL_CALL(clFlush, queue_.get());  // lets the desktop draw in between
  }
}

void DeviceBoards::upload(std::span<const Word> rows) {
  LIFELAB_CL_CALL(clEnqueueWriteBuffer, queue_.get(), spare_.get(), CL_TRUE, 0, rows.size_bytes(),
                  rows.data(), 0, nullptr, nullptr);
  launch(convert_, 0, {cells_.get(), spare_.get()});
  LIFELAB_CL_CALL(clFinish, queue_.get());
}

std::vector<Word> DeviceBoards::download() {
  std::vector<Word> rows(words_per_row(context().grid) * job_.height * job_.boards);
  const std::size_t bytes = rows.size() * sizeof(Word);
  check(clear(spare_.get(), bytes), "clEnqueueFillBuffer");
  launch(convert_, 1, {cells_.get(), spare_.get()});
  LIFELAB_CL_CALL(clEnqueueReadBuffer, queue_.get(), spare_.get(), CL_TRUE, 0, bytes, rows.data(),
                  0, nullptr, nullptr);
  return rows;
}

PassEngine::Pass DeviceBoards::pass(int most) {
  const Stopwatch stopwatch;
  const int generations = std::min(most, pass_length_);
  const int deepest = job_.wraps != 0 ? std::min(job_.width, stages) : stages;
  for (int done = 0; done < generations;) {
    // The odd stages have the rule for odd generations.
    const bool is_odd = (context().starts_odd != generation_is_odd()) != (done % 2 != 0);
    const int first = alternates_ && is_odd ? 1 : 0;
    const int depth = std::min({generations - done, deepest, stages - first});
    launch(advance_, ((1 << depth) - 1) << first, {cells_.get(), spare_.get()});
    std::swap(cells_, spare_);
    done += depth;
  }
  LIFELAB_CL_CALL(clFinish, queue_.get());
  const double seconds = stopwatch.seconds();
  if (generations == pass_length_ && 2 * seconds < pass_seconds)
    pass_length_ = std::min(2 * pass_length_, longest_pass);
  return {generations, seconds * 1e9};
}

bool DeviceBoards::take_snapshot() {
  const double needed =
      job_.boards * (bytes_for(context().grid) + buffer_bytes_for(context().grid));
  if (needed > static_cast<double>(context().memory)) return false;
  try {
    if (!snapshot_) snapshot_ = allocate(buffer_bytes_);
  } catch (const MemoryError&) {
    return false;
  }
  LIFELAB_CL_CALL(clEnqueueCopyBuffer, queue_.get(), cells_.get(), snapshot_.get(), 0, 0,
                  buffer_bytes_, 0, nullptr, nullptr);
  return true;
}

DeviceBoards::Totals DeviceBoards::measure(const Buffer& other) {
  Totals totals{};
  check(clear(totals_.get(), sizeof totals), "clEnqueueFillBuffer");
  launch(measure_, other ? 1 : 0, {cells_.get(), totals_.get(), (other ? other : cells_).get()});
  LIFELAB_CL_CALL(clEnqueueReadBuffer, queue_.get(), totals_.get(), CL_TRUE, 0, sizeof totals,
                  totals.data(), 0, nullptr, nullptr);
  return totals;
}

BigInt DeviceBoards::population() {
  const Totals totals = measure(nullptr);
  return std::uint64_t{totals[1]} << 32 | totals[0];
}

std::optional<Window> DeviceBoards::bounds() {
  const auto [low, high, not_left, not_top, right, bottom] = measure(nullptr);
  if (low == 0 && high == 0) return std::nullopt;
  const Window whole = *context().grid.window();
  const std::int64_t left = ~not_left;
  const std::int64_t top = ~not_top;
  return Window{whole.x + left, whole.y + top, right - left + 1, bottom - top + 1};
}

}  // namespace lifelab::gpu
