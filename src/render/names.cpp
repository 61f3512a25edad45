#include "render/names.hpp"

#include <array>

#include <fmt/core.h>

#include "support/text.hpp"

namespace lifelab {
namespace {

// In the order of their enums.
constexpr auto views =
    std::to_array<std::string_view>({"cells", "neighbors", "diff", "age", "trail"});
constexpr auto themes = std::to_array<std::string_view>({"light", "dark", "accessible"});
constexpr auto image_extensions = std::to_array<std::string_view>({".png", ".svg", ".html"});
constexpr auto animation_extensions = std::to_array<std::string_view>({".gif", ".html", ".mp4"});
constexpr auto plot_extensions = std::to_array<std::string_view>({".png", ".svg"});

std::size_t choose_extension(const std::filesystem::path& path,
                             std::span<const std::string_view> extensions) {
  return choose(path_text(path.extension()), extensions,
                fmt::format("the name {} must end in", quote(path_text(path.filename()))));
}

}  // namespace

std::string_view to_string(View view) { return views.at(static_cast<std::size_t>(view)); }
std::string_view to_string(Theme theme) { return themes.at(static_cast<std::size_t>(theme)); }

View view_named(std::string_view name) {
  return static_cast<View>(choose(name, views, quote(name) + " is not a view; choose"));
}

Theme theme_named(std::string_view name) {
  return static_cast<Theme>(choose(name, themes, quote(name) + " is not a theme; choose"));
}

ImageFormat image_format_for(const std::filesystem::path& path) {
  if (const auto extension = to_lower(path_text(path.extension()));
      extension == ".gif" || extension == ".mp4")
    throw Error(fmt::format("show writes .png, .svg or .html; for {}, use animate", extension));
  return static_cast<ImageFormat>(choose_extension(path, image_extensions));
}

AnimationFile animation_file_for(const std::filesystem::path& path) {
  return static_cast<AnimationFile>(choose_extension(path, animation_extensions));
}

ImageFormat plot_format_for(const std::filesystem::path& path) {
  return static_cast<ImageFormat>(choose_extension(path, plot_extensions));
}

}  // namespace lifelab
