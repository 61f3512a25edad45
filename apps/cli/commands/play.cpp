#include <future>

#include <lifelab/names.hpp>
#include <lifelab/stability.hpp>

#include "cli/commands/drawing.hpp"
#include "cli/terminal/terminal_player.hpp"
#include "common/output/report.hpp"
#include "common/signals.hpp"
#include "job/history.hpp"
#include "render/framing.hpp"
#include "render/raster/raster.hpp"
#include "support/big_math.hpp"
#include "support/platform/process.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

constexpr int piped_generations = 10;

struct PlaySettings {
  explicit PlaySettings(const Arguments& arguments)
      : generations(arguments.get("-g", parse_count)),
        step(arguments.get("--step", parse_positive_count).value_or(1)),
        pause(arguments.get("--pause",
                            [](std::string_view text) {
                              return parse_number<double>(text) == 0 ? 0 : parse_seconds(text);
                            })),
        until_stable(arguments.has("--until-stable")),
        screen{.view = arguments.get("--view", view_named).value_or(View::cells),
               .theme = arguments.get("--theme", theme_named),
               .window = arguments.get("--window", parse_window),
               .follows = arguments.has("--follow"),
               .colors = arguments.get("--colors", parse_colors).value_or(Colors{}),
               .mark_live = arguments.has("--mark-live")},
        stepping(arguments),
        note(messages(arguments, "note")) {
    stepping.shows_progress = false;
  }

  std::optional<BigInt> generations;
  BigInt step;
  std::optional<double> pause;
  bool until_stable;
  TerminalPlayer::Options screen;
  SteppingOptions stepping;
  WarningHandler note;
};

/// Without a pattern, random cells fill the screen.
Arguments with_default_start(Arguments arguments) {
  if (arguments.has("PATTERN") || arguments.has("--random")) return arguments;
  const Pixel area = platform::has_screen() ? picture_area() : Pixel{64, 32};
  const Cell size{area.x / half_block_size, area.y / half_block_size};
  arguments.set("--random", fmt::format("{}x{}", size.x, size.y));
  const auto given = given_rule(arguments);
  if (!arguments.has("--grid") && !(given && given->grid)) arguments.set("--grid", "torus");
  return arguments;
}

Outcome find_end(const World& world, const PlaySettings& settings, const std::stop_token& stop) {
  return run_until_stable(world, settings.generations.value_or(default_limit),
                          settings.stepping.simulation, {stop});
}

std::string verdict(const Outcome& outcome) {
  const BigInt& generation = outcome.world.generation();
  if (!outcome.period) return fmt::format("not known to be stable by generation {}", generation);
  return fmt::format("stable from generation {}, with period {}", generation, *outcome.period);
}

void print_frame(const History& history, const Window& window, const PlaySettings& settings) {
  const World& world = history.world();
  // A window that the user chose is shown unscaled, unless it is too large to read.
  const int side = settings.screen.window ? 2048 : 256;
  const auto [columns, rows] = screen_size();
  const int zoom = platform::has_screen()
                       ? zoom_to_fit(window, (columns + 1) / (settings.screen.mark_live ? 3 : 2),
                                     std::max(rows - 2, 1))
                       : zoom_to_fit(window, side, side);
  const std::string marks =
      zoomed_picture(history, window, zoom, {.mark_live = settings.screen.mark_live});
  print(headline({.generation = world.generation(), .population = world.population()}));
  if (!marks.empty()) print(marks + '\n');
  flush_output();
}

ExitCode print_frames(const World& start, const PlaySettings& settings) {
  BigInt generations = settings.generations.value_or(piped_generations * settings.step);
  if (settings.until_stable) {
    const Outcome outcome = find_end(start, settings, {});
    settings.note(verdict(outcome));
    generations = outcome.world.generation() - start.generation();
  }
  check_run_length(settings.screen.view, generations);
  History history{start, settings.screen.view};
  Stepping stepping{start, generations, settings.stepping};
  defer_interrupt(false);  // there is nothing to save
  for (Window seen;;) {
    const Window whole = default_window(history, settings.screen.view);
    seen = settings.screen.follows ? whole : hull(seen, whole);
    print_frame(history, settings.screen.window.value_or(seen), settings);
    if (stepping.remaining() == 0) return done;
    std::this_thread::sleep_for(std::chrono::duration<double>(settings.pause.value_or(0)));
    advance_with(history, stepping, std::min(settings.step, stepping.remaining()));
    if (const auto& stop = stepping.stop()) throw Error(stop->message);
    print("\n");
  }
}

/// Plays until the end, and returns true, or until the user quits.
bool play_on_screen(Player& player, std::future<Outcome>& search, const PlaySettings& settings) {
  TerminalPlayer screen{player, settings.screen};
  std::string found;
  {
    Terminal terminal;
    player.play();
    while (!screen.has_quit()) {
      if (search.valid() && search.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        const Outcome outcome = search.get();
        player.end_at(outcome.world.generation());
        screen.tell(found = verdict(outcome));
      }
      const Playback playback = player.playback();
      if (playback.has_played_to_end && !playback.target && !search.valid()) break;
      terminal.show(screen.lines(playback));
      for (const std::string& key : terminal.wait(search.valid() ? 0.02 : 60)) screen.press(key);
    }
  }
  if (!found.empty()) settings.note(found);
  return !screen.has_quit();
}

[[noreturn]] void play(const World& start, const PlaySettings& settings) {
  Player player{start, settings.stepping.simulation, platform::wake_terminal};
  player.set_speed(
      {.step = settings.step, .pause = settings.pause.value_or(interactive::Speed{}.pause)});
  if (settings.generations) player.end_at(start.generation() + *settings.generations);
  std::packaged_task<Outcome(std::stop_token)> task{
      [&](const std::stop_token& stop) { return find_end(start, settings, stop); }};
  std::future<Outcome> search = settings.until_stable ? task.get_future() : std::future<Outcome>{};
  const std::jthread searcher =
      settings.until_stable ? std::jthread{std::move(task)} : std::jthread{};

  const bool has_ended = play_on_screen(player, search, settings);
  player.pause();
  const History last = player.playback().history(settings.screen.view);
  const Window window = settings.screen.window.value_or(default_window(last, last.view()));
  print_frame(last, has_ended ? window : Window{}, settings);
  // Waiting for an engine to stop and free its tables would only delay the prompt.
  platform::exit_at_once(done);
}

ExitCode execute_play(const Arguments& given) {
  const Arguments arguments = with_default_start(given);
  const PlaySettings settings{arguments};
  const Start start = parse_start(arguments);
  const World world = load_start(start, settings.stepping);
  note_drawn_seed(start, arguments);
  if (platform::has_screen()) play(world, settings);
  return print_frames(world, settings);
}

}  // namespace

Command play_command() {
  const Options own{
      {"-g,--generations", "N", "End after N generations (default: never; piped, 10 steps)"},
      {"--until-stable", "", "End at the first stable generation, searching up to -g or 1e6"},
      {"--step", "K", "Generations from one frame to the next (default 1)"},
      {"--pause", "SECONDS", "Time for each frame (default 0.1; piped, 0)"},
      {"--window", "X,Y,W,H", "The cells to show (default: a finite grid, else the pattern)"},
      {"--follow", "", "Keep the live cells in view"},
      {"--theme", "THEME", "light, dark or accessible (default: the terminal's own colors)"},
      colors_option(),
  };
  return {.name = "play",
          .summary = "Watch a pattern in the terminal; ? lists the keys",
          .options = own + look_options() + input_options() + player_options(),
          .examples =
              "  lifelab play\n"
              "  lifelab play acorn --follow\n"
              "  lifelab play glider -g 15 --window 0,0,10,10 --pause 0.2\n"
              "  lifelab play diehard --view diff --until-stable",
          .execute = execute_play};
}

}  // namespace lifelab::cli
