#include "testing/helpers.hpp"

#include <fstream>
#include <iterator>
#include <random>

namespace lifelab::test {

std::string error_of(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "no error";
}

Folder::Folder() {
  do {
    path_ = std::filesystem::temp_directory_path() /
            ("lifelab-test-" + std::to_string(std::random_device{}()));
  } while (!std::filesystem::create_directory(path_));
}

Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::set<std::string> Folder::names() const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator{path_})
    names.insert(entry.path().filename().string());
  return names;
}

std::string read_file(const std::filesystem::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

void write_file(const std::filesystem::path& path, const std::string& bytes) {
  std::ofstream{path, std::ios::binary} << bytes;
}

}  // namespace lifelab::test
