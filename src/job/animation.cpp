#include <algorithm>
#include <cmath>

#include <lifelab/animation.hpp>

#include "analysis/settling.hpp"
#include "job/camera.hpp"
#include "job/observed_run.hpp"
#include "render/encoders/gif.hpp"
#include "render/encoders/html.hpp"
#include "render/encoders/html_player.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "render/saving.hpp"

namespace lifelab {
namespace {

constexpr double diff_share_of_pause = 0.75;

void check_options(const World& world, AnimationFormat format, const AnimationOptions& options) {
  check_step(options.step);
  if (!(options.pause > 0) || std::isinf(options.pause))
    throw Error(fmt::format("a pause cannot be {} seconds", options.pause));
  if (options.follow && world.grid().kind() > Grid::Kind::box) {
    throw Error(fmt::format("cannot follow a pattern across the joined edges of {}",
                            world.grid().to_string()));
  }
  if (options.diffs && options.image.view == View::diff)
    throw Error("diffs between the frames go with the cells or the neighbors view");
  const double held = gif_hundredths(options.pause) / 100.0;
  if (format == AnimationFormat::gif && std::abs(held - options.pause) > 1e-9 && options.on_warning)
    options.on_warning(fmt::format("a GIF cannot pause for {} s; using {} s", options.pause, held));
}

/// The work of one animation. If a window or a caption must fit all the frames, the world is run
/// twice: keeping every generation instead could take any amount of memory.
class Animator {
 public:
  Animator(const World& world, BigInt generations, const AnimationOptions& options,
           const std::stop_token& stop, const ProgressHandler& on_progress)
      : world_(world),
        generations_(std::move(generations)),
        options_(options),
        stop_(stop),
        on_progress_(on_progress) {}

  Animation make(AnimationFormat format) {
    if (options_.until_stable) end_when_stable();
    if (stop_.stop_requested()) return {};
    const auto& chosen = options_.image.window;
    const auto grid = world_.grid().window();
    const auto known = chosen || options_.follow ? chosen : grid;
    check_frames();
    if (known) figure_for(*known);  // a refusal should come before the work
    const bool has_caption = options_.image.caption || !options_.image.title.empty();
    if (!known || options_.follow || (has_caption && !grid)) {
      survey();
    } else if (grid) {
      longest_status_ =
          status_line(world_.generation() + generations_, grid->width * grid->height).size();
    }
    if (stop_.stop_requested()) return {};

    Image& image = result_.image;
    image.window = known ? *known : or_blank(camera_.first_window());
    const Figure figure = figure_for(image.window);
    const Layout layout{figure, longest_status_};
    const Frames frames = [&](const FrameHandler& on_frame) { draw(figure.zoom, on_frame); };
    const bool is_gif = format == AnimationFormat::gif;
    image.bytes = is_gif ? to_gif(frames, figure, layout) : to_html_player(frames, figure);
    image.width = is_gif ? layout.width : figure.width();
    image.height = is_gif ? layout.height : figure.height();
    image.scale = power_of_two(figure.zoom);
    return std::move(result_);
  }

 private:
  void end_when_stable() {
    const BigInt longest = std::min(generations_, options_.step * limits::frames);
    // A cycle is seen only some time after its start, which may lie just before the end.
    Settling settling{
        {world_}, {.limit = 2 * longest + 1000}, {options_.simulation, stop_, on_progress_}};
    settling.search();
    if (!settling.is_stable()) return;
    const BigInt stable = settling.world().generation() - world_.generation();
    if (stable > generations_) return;
    result_.period = settling.period();
    // A spaceship leaves nothing behind, but has phases of its own.
    const BigInt shown = settling.cycle() ? settling.cycle()->period : *result_.period;
    generations_ = std::min(generations_, stable + shown - 1);
  }

  [[nodiscard]] BigInt frame_count() const {
    const BigInt stops = count_stops(generations_, options_.step);
    return options_.diffs ? 2 * stops - 1 : stops;
  }

  void check_frames() const {
    if (frame_count() <= limits::frames) return;
    throw TooLarge(fmt::format(
        "{} frames are too many: the limit is {}; choose fewer generations or a larger step",
        abbreviate(frame_count().to_string()), limits::frames));
  }

  Figure figure_for(const Window& window) const {
    Figure figure{world_, window, ImageFormat::png, options_.image};
    if (frame_count() * figure.width() * figure.height() > limits::animation_pixels) {
      throw TooLarge(fmt::format(
          "{} frames of {}x{} pixels are too many: the limit is {} pixels in all; choose fewer "
          "generations, a larger step or a smaller size",
          frame_count(), figure.width(), figure.height(), limits::animation_pixels));
    }
    if (options_.diffs && options_.image.legend) {
      if (options_.image.view == View::cells) figure.legend.clear();
      std::ranges::copy(legend(View::diff, world_.rule()), std::back_inserter(figure.legend));
    }
    return figure;
  }

  /// Calls `visit` with each frame's world, view and generations since the first.
  void for_each_frame(const ProgressHandler& on_progress,
                      const std::function<void(const World&, View, const BigInt&)>& visit) const {
    ObservedRun observed{world_, generations_, options_.simulation, stop_, on_progress};
    do {
      const World world = observed.simulation().world();
      visit(world, options_.image.view, observed.done());
      if (options_.diffs && observed.done() < generations_)
        visit(world, View::diff, observed.done());
    } while (observed.advance(options_.step) != 0 && !stop_.stop_requested());
  }

  /// The survey counts as the first half of the work.
  [[nodiscard]] ProgressHandler progress_in_half(int half) const {
    return [this, half](const Progress& progress) {
      if (on_progress_) on_progress_({(half * progress.total + progress.done) / 2, progress.total});
    };
  }

  void survey() {
    for_each_frame(progress_in_half(0), [&](const World& world, View view, const BigInt& done) {
      camera_.see(done, shown_window(world, view));
      longest_status_ =
          std::max(longest_status_, status_line(world.generation(), world.population()).size());
    });
    if (options_.follow) camera_.follow();
    has_surveyed_ = true;
  }

  void draw(int zoom, const FrameHandler& on_frame) {
    for_each_frame(
        has_surveyed_ ? progress_in_half(1) : on_progress_,
        [&](const World& world, View view, const BigInt& done) {
          const Window window = camera_.moved(result_.image.window, done);
          const double share = view == options_.image.view ? 1 : diff_share_of_pause;
          on_frame({rasterize(world, window, zoom, view),
                    status_line(world.generation(), world.population()), share * options_.pause});
          ++result_.frames;
          result_.last = world;
        });
  }

  const World& world_;
  BigInt generations_;
  const AnimationOptions& options_;
  const std::stop_token& stop_;
  const ProgressHandler& on_progress_;
  bool has_surveyed_ = false;
  Camera camera_;
  std::size_t longest_status_ = 0;
  Animation result_;
};

}  // namespace

Animation animate(const World& world, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options, const std::stop_token& stop,
                  const ProgressHandler& on_progress) {
  check_options(world, format, options);
  return Animator{world, generations, options, stop, on_progress}.make(format);
}

Animation save_animation(const World& world, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options,
                         const std::stop_token& stop, const ProgressHandler& on_progress) {
  const AnimationFormat format = animation_format_for(path);
  OutputFile::check(path);
  Animation saved = animate(world, generations, format, options, stop, on_progress);
  if (saved.frames == 0) return saved;
  std::string& bytes = saved.image.bytes;
  if (format == AnimationFormat::html) bytes = in_page(bytes, world, options.image.theme);
  save_bytes(path, bytes, [&] {
    if (on_progress) on_progress({saved.last.generation() - world.generation(), generations});
    return stop.stop_requested();
  });
  return saved;
}

}  // namespace lifelab
