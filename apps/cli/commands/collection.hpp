// `objects --gap` and `--split`, which take a stamp collection apart.
#pragma once

#include <filesystem>
#include <unordered_map>

#include <lifelab/find.hpp>
#include <lifelab/identify.hpp>

namespace lifelab::cli {

class Collection {
 public:
  Collection(const SimulationOptions& options, const Control& control)
      : options_(options), control_(control) {}

  /// A row for each of the `components`, with what it is.
  std::vector<PlacedObject> pieces(const World& world, const BigInt& gap);
  /// Writes a file for each row, such as `07-glider.rle`, or none if any of them exists.
  void write(const std::vector<PlacedObject>& rows, const std::filesystem::path& folder);

 private:
  const Identity& identity_of(const World& piece);

  SimulationOptions options_;
  const Control& control_;
  std::unordered_map<World, Identity> known_;
};

}  // namespace lifelab::cli
