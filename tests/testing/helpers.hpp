#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include <lifelab/lifelab.hpp>

namespace lifelab::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using CellSet = std::set<Cell>;
inline CellSet set_of(const World& world) { return {world.begin(), world.end()}; }

/// The message of the `Error` that `action` throws, or "no error".
std::string error_of(const std::function<void()>& action);

struct Warnings {
  std::vector<std::string> lines;
  Control control() {
    return {.on_warning = [this](const std::string& line) { lines.push_back(line); }};
  }
};

/// A folder that is removed with this object.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  [[nodiscard]] std::set<std::string> names() const;

 private:
  std::filesystem::path path_;
};

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

}  // namespace lifelab::test
