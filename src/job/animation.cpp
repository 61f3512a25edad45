#include <algorithm>
#include <array>
#include <cmath>

#include <lifelab/animation.hpp>

#include "analysis/settling.hpp"
#include "format/streams/output_file.hpp"
#include "job/history.hpp"
#include "job/observed_run.hpp"
#include "render/encoders/encoders.hpp"
#include "render/encoders/mp4.hpp"
#include "render/framing.hpp"
#include "render/names.hpp"
#include "support/limits.hpp"
#include "support/text.hpp"

namespace lifelab {
namespace {

constexpr double diff_share_of_pause = 0.75;

/// Makes the bytes and the size of an animation. These are separate functions so that the site,
/// which cannot start ffmpeg, does not link the last.
using Encoder = Image (*)(const Frames&, const Figure&, const Layout&, const AnimationOptions&);

Image encode_gif(const Frames& frames, const Figure& figure, const Layout& layout,
                 const AnimationOptions& /*options*/) {
  return {to_gif(frames, figure, layout), layout.width, layout.height};
}

Image encode_html(const Frames& frames, const Figure& figure, const Layout& /*layout*/,
                  const AnimationOptions& /*options*/) {
  return {to_html_player(frames, figure), figure.width(), figure.height()};
}

Image encode_mp4(const Frames& frames, const Figure& figure, const Layout& layout,
                 const AnimationOptions& options) {
  const double tick = options.pause * (options.diffs ? 1 - diff_share_of_pause : 1);
  return {to_mp4(frames, figure, layout, tick), video_side(layout.width),
          video_side(layout.height)};
}

Encoder encoder_for(AnimationFormat format) {
  return format == AnimationFormat::gif ? encode_gif : encode_html;
}

void check_options(const World& world, Encoder encoder, const AnimationOptions& options,
                   const Control& control) {
  check_step(options.step);
  if (!(options.pause > 0) || std::isinf(options.pause))
    throw Error(fmt::format("a pause cannot be {} seconds", options.pause));
  if (!(options.hold >= 0) || options.hold > limits::frames * options.pause)
    throw Error(fmt::format("the hold must be from 0 to {} times the pause", limits::frames));
  if (options.follow && world.grid().kind() > Grid::Kind::box) {
    throw Error(fmt::format("cannot follow a pattern across the joined edges of {}",
                            world.grid().to_string()));
  }
  if (options.diffs && options.image.view == View::diff)
    throw Error("diffs between the frames cannot be combined with the diff view");
  if (const auto& past = options.past;
      past && (past->view() != options.image.view || past->world() != world ||
               past->world().generation() != world.generation()))
    throw Error("the past must be a history for the same view, which ends at the first world");
  const double held = gif_hundredths(options.pause) / 100.0;
  if (encoder == encode_gif && std::abs(held - options.pause) > 1e-9)
    control.warn(fmt::format("a GIF cannot pause for {} s; using {} s", options.pause, held));
}

/// Chooses the window of each frame from what all the frames show.
class WindowTrack {
 public:
  /// Takes the frames in order. Generations count from the first frame.
  void add(const BigInt& generation, const Window& shown) {
    if (!is_empty(shown)) frames_.emplace_back(generation, shown);
  }

  /// Makes the window move at a steady speed from the first frame's cells to the last's. Moving it
  /// with each frame's bounds would make it shake as a spaceship changes shape.
  void follow() {
    if (frames_.empty() || frames_.back().first == frames_.front().first) return;
    const auto& [start, first] = frames_.front();
    const auto& [end, last] = frames_.back();
    distance_ = {last.x - first.x + (last.width - first.width) / 2,
                 last.y - first.y + (last.height - first.height) / 2};
    duration_ = end - start;
  }

  /// The smallest first window with which every frame shows all its cells.
  [[nodiscard]] Window first_window() const {
    Window all;
    for (const auto& [generation, shown] : frames_) all = hull(all, moved(shown, generation, -1));
    return all;
  }

  [[nodiscard]] Window moved(const Window& window, const BigInt& generation, int sign = 1) const {
    const auto shift = [&](const BigInt& distance) {  // rounded to the nearest cell
      const BigInt raised = 2 * distance * generation + duration_;
      return sign * ((raised - floor_mod(raised, 2 * duration_)) / (2 * duration_));
    };
    return {window.x + shift(distance_.dx), window.y + shift(distance_.dy), window.width,
            window.height};
  }

 private:
  std::vector<std::pair<BigInt, Window>> frames_;
  Offset distance_;
  BigInt duration_ = 1;
};

/// Makes one animation. If a window or a caption must fit all the frames, the world is run
/// twice: keeping every generation instead could take any amount of memory.
class Animator {
 public:
  /// If `worlds` are listed, they replace `world` and the `generations` after it.
  Animator(const World& world, BigInt generations, std::span<const World> worlds,
           const AnimationOptions& options, const Control& control)
      : world_(world),
        generations_(std::move(generations)),
        worlds_(worlds),
        first_(options.past.value_or(History{world, options.image.view})),
        options_(options),
        control_(control) {}

  Animation make(Encoder encoder) {
    check_options(world_, encoder, options_, control_);
    if (options_.until_stable) end_when_stable();
    if (control_.is_stopped()) return {};
    const auto& chosen = options_.image.window;
    const auto grid = worlds_.empty() ? world_.grid().window() : std::nullopt;
    const auto known = chosen || options_.follow ? chosen : grid;
    check_frames();
    if (worlds_.empty()) check_run_length(first_.view(), generations_);
    if (known) figure_for(*known);  // check the size before the work
    const bool has_caption = options_.image.caption || !options_.image.title.empty();
    if (!known || options_.follow || (has_caption && !grid)) {
      survey();
    } else if (grid) {
      longest_status_ =
          status_line(world_.generation() + generations_, grid->width * grid->height).size();
    }
    if (control_.is_stopped()) return {};

    const Window window = known ? *known : or_blank(track_.first_window());
    const Figure figure = figure_for(window);
    const Layout layout{figure, longest_status_};
    const Frames frames = [&](const FrameHandler& on_frame) { draw(figure, window, on_frame); };
    result_.image = encoder(frames, figure, layout, options_);
    result_.image.window = window;
    result_.image.scale = power_of_two(figure.zoom);
    return std::move(result_);
  }

 private:
  void end_when_stable() {
    const BigInt longest = std::min(generations_, options_.step * limits::frames);
    // A cycle is seen only some time after its start, which may lie just before the end.
    Settling settling{{world_}, {.limit = 2 * longest + 1000}, {options_.simulation, control_}};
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
    Figure figure{first_, window, ImageFormat::png, options_.image};
    if (frame_count() * figure.width() * figure.height() > limits::animation_pixels) {
      throw TooLarge(fmt::format(
          "{} frames of {}x{} pixels are too many: the limit is {} pixels in all; choose fewer "
          "generations, a larger step or a smaller size",
          frame_count(), figure.width(), figure.height(), limits::animation_pixels));
    }
    if (options_.diffs && options_.image.legend) {
      // The other views name their live and dead cells already.
      const bool names_cells = first_.view() == View::cells || first_.view() == View::trail;
      const auto entries = legend(world_, View::diff);
      figure.legend.insert(figure.legend.end(), entries.begin() + (names_cells ? 2 : 0),
                           entries.end());
    }
    return figure;
  }

  /// Takes a frame's world, what to draw, the view, and the generations since the first.
  using Visit = std::function<void(const World&, const Drawable&, View, const BigInt&)>;

  void for_each_frame(History history, const Control& control, const Visit& visit) const {
    ObservedRun run = worlds_.empty()
                          ? ObservedRun{world_, generations_, options_.simulation, control}
                          : ObservedRun{worlds_, control};
    do {
      const World& world = history.world();
      const BigInt& done = run.done();
      const bool is_diff = history.view() == View::diff;
      if (!is_diff) visit(world, history, history.view(), done);
      if (is_diff || (options_.diffs && done < generations_))
        visit(world, coming_diff(world, done), View::diff, done);
    } while (run.done() < generations_ &&
             advance_with(history, run, std::min(options_.step, generations_ - run.done())) &&
             !control_.is_stopped());
  }

  /// A run's diff follows from its rule. In a list, it compares with the next world.
  [[nodiscard]] Drawable coming_diff(const World& world, const BigInt& done) const {
    if (worlds_.empty()) return world;
    const auto next = static_cast<std::size_t>(std::min(done + 1, generations_).to_int64());
    return diff(world, worlds_[next]);
  }

  /// The survey counts as the first half of the work.
  [[nodiscard]] Control control_for_half(int half) const {
    return {control_.stop, [this, half](const Progress& progress) {
              control_.report({(half * progress.total + progress.done) / 2, progress.total});
            }};
  }

  void survey() {
    // Ages do not widen the window, and a window that follows the cells leaves their trail behind.
    const bool skips_history =
        first_.view() == View::age ||
        (first_.view() == View::trail && (options_.follow || options_.image.window));
    const History first = skips_history ? History{world_, View::cells} : first_;
    for_each_frame(
        first, control_for_half(0),
        [&](const World& world, const Drawable& drawable, View view, const BigInt& done) {
          track_.add(done, options_.follow ? shown_window(drawable, view)
                                           : default_window(drawable, view));
          longest_status_ =
              std::max(longest_status_, status_line(world.generation(), world.population()).size());
        });
    if (options_.follow) track_.follow();
    has_surveyed_ = true;
  }

  void draw(const Figure& figure, const Window& first_window, const FrameHandler& on_frame) {
    for_each_frame(
        first_, has_surveyed_ ? control_for_half(1) : control_,
        [&](const World& world, const Drawable& drawable, View view, const BigInt& done) {
          const Window window = track_.moved(first_window, done);
          const double share = view == options_.image.view ? 1 : diff_share_of_pause;
          const double hold = result_.frames == 0 ? options_.hold : 0;
          on_frame({rasterize(drawable, window, figure.zoom, view, figure.has_dots),
                    status_line(world.generation(), world.population()),
                    share * options_.pause + hold});
          ++result_.frames;
          result_.last = world;
          result_.last_drawn = drawable;
        });
  }

  const World& world_;
  BigInt generations_;
  std::span<const World> worlds_;
  History first_;
  const AnimationOptions& options_;
  const Control& control_;
  bool has_surveyed_ = false;
  WindowTrack track_;
  std::size_t longest_status_ = 0;
  Animation result_;
};

/// `make` gives the animation of `generations` with an encoder.
Animation save_made(const std::function<Animation(Encoder)>& make, const World& first,
                    const BigInt& generations, const std::filesystem::path& path, Theme theme,
                    const Control& control) {
  const AnimationFile file = animation_file_for(path);
  OutputFile::check(path);
  if (file == AnimationFile::mp4) check_ffmpeg();
  constexpr std::array<Encoder, 3> encoders{encode_gif, encode_html, encode_mp4};
  Animation saved = make(encoders[static_cast<std::size_t>(file)]);
  if (saved.frames == 0) return saved;
  std::string& bytes = saved.image.bytes;
  if (file == AnimationFile::html) bytes = in_page(bytes, first, theme);
  const BigInt done =
      std::clamp<BigInt>(saved.last.generation() - first.generation(), 0, generations);
  save_bytes(path, bytes, [&] {
    control.report({done, generations});
    return control.is_stopped();
  });
  return saved;
}

const World& first_of(std::span<const World> worlds) {
  if (worlds.empty()) throw Error("there are no worlds to animate");
  return worlds.front();
}

Animation animate_listed(std::span<const World> worlds, Encoder encoder,
                         const AnimationOptions& options, const Control& control) {
  if (options.until_stable)
    throw Error("until_stable needs a run; a sequence of worlds is shown to its end");
  const std::vector<World> all = numbered(worlds);
  return Animator{first_of(all), std::ssize(all) - 1, all, options, control}.make(encoder);
}

}  // namespace

Animation animate(const World& world, const BigInt& generations, AnimationFormat format,
                  const AnimationOptions& options, const Control& control) {
  return Animator{world, generations, {}, options, control}.make(encoder_for(format));
}

Animation animate(std::span<const World> worlds, AnimationFormat format,
                  const AnimationOptions& options, const Control& control) {
  return animate_listed(worlds, encoder_for(format), options, control);
}

Animation save_animation(const World& world, const BigInt& generations,
                         const std::filesystem::path& path, const AnimationOptions& options,
                         const Control& control) {
  const auto make = [&](Encoder encoder) {
    return Animator{world, generations, {}, options, control}.make(encoder);
  };
  return save_made(make, world, generations, path, options.image.theme, control);
}

Animation save_animation(std::span<const World> worlds, const std::filesystem::path& path,
                         const AnimationOptions& options, const Control& control) {
  const auto make = [&](Encoder encoder) {
    return animate_listed(worlds, encoder, options, control);
  };
  return save_made(make, first_of(worlds), std::ssize(worlds) - 1, path, options.image.theme,
                   control);
}

}  // namespace lifelab
