#pragma once

#include <string>
#include <vector>

#include <lifelab/identify.hpp>

namespace lifelab {

struct Fact {
  std::string label;
  std::string value;
};

/// Everything except the kind, the name and the objects, as human-readable rows.
std::vector<Fact> facts_of(const Identity& identity);

}  // namespace lifelab
