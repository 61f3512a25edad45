// A command's result for one world, as text, JSON or CSV.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <lifelab/builtin.hpp>
#include <lifelab/plot.hpp>
#include <lifelab/predecessor.hpp>
#include <lifelab/simulation.hpp>

namespace lifelab::cli {

struct Report {
  BigInt generation{};
  BigInt population{};
  std::optional<Window> bounds{};
  std::string rule{};  ///< with the grid's suffix
  bool background_is_live = false;
  std::optional<std::uint64_t> seed{};
  std::optional<std::map<int, BigInt>> states{};  ///< populations, with more than two states
  std::optional<bool> is_stable{};                ///< set only if stability was checked
  std::optional<BigInt> period{};
  std::optional<std::string> stopped{};

  struct Run {
    Engine engine;
    double load_seconds;
    double step_seconds;
    std::optional<int> ranks{};  ///< over MPI
  };
  std::optional<Run> run{};

  struct Picture {
    Window window;
    BigInt scale;  ///< cells along the side of one mark
    std::string marks;
  };
  std::optional<Picture> picture{};

  /// What was drawn into a file.
  struct Drawing {
    const Image* image = nullptr;
    std::optional<std::int64_t> frames{};
    std::span<const Sample> series{};  ///< of a plot, which has no bounds
  };
  std::optional<Drawing> drawing{};
};

/// How a search for a predecessor ended.
struct PredecessorReport {
  BigInt generations{};
  std::optional<std::uint64_t> seed{};
  PredecessorOptions options{};
  PredecessorResult result{};
  std::optional<std::string> stopped{};
};

Report report_on(const World& world);
/// Without the rule, the background and the states.
Report report_on(const Simulation& simulation);

inline constexpr std::string_view live_background =
    "The background is live: the cells given are the dead ones";

/// `Generation G, Population P`
std::string headline(const Report& report);
/// `Stable, with period P`, or `Not known to be stable`.
std::string stability(const std::optional<BigInt>& period);
std::string summary(const Report& report);

inline constexpr std::string_view csv_header = "generation,population,x,y,width,height\n";
std::string csv_row(const Report& report);

/// One line each.
std::string to_json(const Report& report);
std::string to_json(const PredecessorReport& search);
std::string list_to_json(const std::vector<PatternEntry>& entries);

}  // namespace lifelab::cli
