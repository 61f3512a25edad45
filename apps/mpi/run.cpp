#include <algorithm>

#include "commands.hpp"
#include "common/options/input.hpp"
#include "common/output/console.hpp"
#include "common/run_request.hpp"
#include "grid_io.hpp"
#include "job/checkpoint.hpp"
#include "support/big_math.hpp"

namespace lifelab::mpi {
namespace {

using namespace cli;

void check_request(const RunRequest& request) {
  if (request.seeks_stability)
    throw UsageError("lifelab-mpi does not look for stability; give -g, or use lifelab");
  if (!request.generations->fits_int64())
    throw UsageError("-g: lifelab-mpi steps through every generation, and this is too many");
  const Engine engine = request.options.simulation.engine;
  if (engine != Engine::automatic && engine != Engine::dense)
    throw UsageError("--engine: lifelab-mpi has only the dense engine");
}

/// One run, on every rank. The ranks decide together when to stop and when to save.
class Run {
 public:
  Run(const Ranks& ranks, const RunRequest& request)
      : ranks_(ranks),
        request_(request),
        shared_(open_grid(ranks, request.start, request.options.simulation,
                          messages(request.arguments))),
        first_(shared_->setting().generation()),
        watch_(request.options) {
    if (request.checkpoint) resume(*request.checkpoint);
  }

  [[nodiscard]] std::int64_t made() const {
    return (shared_->setting().generation() - first_).to_int64();
  }
  [[nodiscard]] std::int64_t remaining() const { return request_.generations->to_int64() - made(); }

  /// Does nothing once the run has been stopped. Returns the number of generations run.
  std::int64_t advance(const BigInt& generations) {
    const std::int64_t before = made();
    for (const std::int64_t target = before + generations.to_int64(); made() < target && !stop_;) {
      const Stopwatch stopwatch;
      const std::int64_t stride = std::min(stride_, target - made());
      shared_->advance(stride);
      seconds_ += stopwatch.seconds();
      // A stride that cuts passes short makes a large slab wait for memory, so it may take longer.
      const double quick_seconds = stride < shared_->slab().plan().max_depth ? 0.25 : 0.05;
      agree_on_stop_and_save(stride == stride_ && stopwatch.seconds() < quick_seconds);
    }
    return made() - before;
  }

  [[nodiscard]] Report report() const {
    const WorldSummary summary = shared_->summary();
    return {.generation = summary.setting.generation(),
            .population = summary.population,
            .bounds = summary.bounds};
  }
  void clear_progress() { watch_.clear_progress(); }

  ExitCode finish(double load_seconds) {
    watch_.clear_progress();
    if (request_.output) write(*request_.output);
    Ending ending{report(), stop_, remaining(), schedule_.failure()};
    ending.report.run = {Engine::dense, load_seconds, seconds_, ranks_.size()};
    ranks_.on_root([&] { conclude(ending, request_, shared_->setting()); });
    if (stop_) return stop_->code;
    return schedule_.failure() ? failed : done;
  }

 private:
  void resume(const std::filesystem::path& path) {
    note_.emplace(shared_->sealed_summary());
    if (ranks_.greatest({ranks_.is_root() && is_missing_or_empty(path) ? 1 : 0}).front() != 0)
      return write_checkpoint();
    const World setting = shared_->setting();
    shared_.reset();
    const auto former_note = note_of_former_start(setting);
    try {
      shared_ = open_grid(ranks_, {.pattern = path.string()}, request_.options.simulation,
                          [](const std::string&) {});
    } catch (const Failure& failure) {
      throw Failure{failure.code, fmt::format("{}; {} is not a usable checkpoint", failure.message,
                                              printable(path.string()))};
    }
    const WorldSummary saved = shared_->sealed_summary();
    if (former_note && former_note->is_start_of(saved.setting)) note_ = former_note;
    ranks_.together([&] { note_->verify(path, saved, first_ + *request_.generations); });
    shared_->set_info(setting.info());
    if (made() != 0) note_resumed(request_, saved.setting.generation());
  }

  [[nodiscard]] std::optional<CheckpointNote> note_of_former_start(const World& setting) const {
    const auto former = former_start(request_.start);
    if (!former) return std::nullopt;
    WorldSummary summary =
        open_grid(ranks_, *former, request_.options.simulation, {})->sealed_summary();
    summary.setting = setting;
    return CheckpointNote{summary};
  }

  void write_checkpoint() {
    write_bitmap(ranks_, *request_.checkpoint, *shared_,
                 note_->info_for(shared_->sealed_summary()));
  }

  void save() {
    schedule_.attempt(
        [this] {
          try {
            write_checkpoint();
          } catch (const Failure& agreed) {
            throw Error(agreed.message);
          }
        },
        messages(request_.arguments));
  }

  /// All ranks agree here on whether to stop and whether to save. That synchronizes them, so
  /// `stride_`, the generations between two calls, doubles while strides are short.
  void agree_on_stop_and_save(bool was_quick) {
    watch_.update({made(), *request_.generations});
    const auto& own = watch_.stop();
    const auto votes = ranks_.greatest({own ? own->code : done, was_quick ? 0 : 1,
                                        ranks_.is_root() && schedule_.is_due() ? 1 : 0});
    if (votes[0] != done && remaining() > 0) stop_ = request_.options.stop(votes[0] == interrupted);
    if (votes[1] == 0) stride_ *= 2;
    if (note_ && (votes[2] != 0 || stop_ || remaining() == 0)) save();
  }

  void write(const Output& output) {
    std::error_code missing;
    const auto type = std::filesystem::status(output.path(), missing).type();
    const bool can_be_shared = output.format() == Format::pbm && !output.is_standard_output() &&
                               !to_lower(output.path()).ends_with(".gz") &&
                               (type == std::filesystem::file_type::regular ||
                                type == std::filesystem::file_type::not_found);
    if (ranks_.greatest({can_be_shared ? 0 : 1}).front() == 0)
      return write_bitmap(ranks_, output.path(), *shared_,
                          without_seals(shared_->setting().info()));
    const World world = shared_->gather();
    ranks_.on_root([&] { output.write(world, request_.options); });
  }

  const Ranks& ranks_;
  const RunRequest& request_;
  std::unique_ptr<SharedGrid> shared_;
  BigInt first_;
  Watch watch_;
  std::optional<CheckpointNote> note_;
  SaveSchedule schedule_;
  std::optional<Stop> stop_;
  std::int64_t stride_ = 1;  // generations between two calls of `agree_on_stop_and_save`
  double seconds_ = 0;
};

}  // namespace

ExitCode execute_run(const Ranks& ranks, const Arguments& arguments) {
  std::optional<RunRequest> request;
  ranks.together([&] {
    if (arguments.has("--trials"))
      throw UsageError(
          "lifelab-mpi does not run trials; use lifelab, with a --seed for each machine");
    check_request(request.emplace(arguments));
  });
  if (auto* fill = std::get_if<RandomFill>(&request->start.pattern)) {
    fill->seed = ranks.sum(ranks.is_root() ? fill->seed : 0);  // each rank may have picked its own
  }
  const Stopwatch loading;
  Run run{ranks, *request};
  const double load_seconds = loading.seconds();
  if (!request->has_summary() && !arguments.has("--json"))
    note_drawn_seed(request->start, arguments);
  if (request->every) {
    print_series(run, *request->every, [&] { return run.report(); });
  } else {
    run.advance(run.remaining());
  }
  return run.finish(load_seconds);
}

}  // namespace lifelab::mpi
