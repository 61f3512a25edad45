// The hashes of the public value types. They may change from one release to the next.
#include <lifelab/world.hpp>

#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {
namespace {

template <typename... Parts>
Word hash_of_parts(const Parts&... parts) {
  Word mixed = 0;
  ((mixed = mix(mixed ^ std::hash<Parts>{}(parts))), ...);
  return mixed;
}

}  // namespace
}  // namespace lifelab

using lifelab::hash_of_parts;

std::size_t std::hash<lifelab::BigInt>::operator()(const lifelab::BigInt& value) const {
  // A remainder depends on all the digits, so powers of two do not collide.
  constexpr std::int64_t prime = 9'223'372'036'854'775'783;
  return hash_of_parts((value.fits_int64() ? value : value % prime).to_int64());
}

std::size_t std::hash<lifelab::Offset>::operator()(const lifelab::Offset& offset) const {
  return hash_of_parts(offset.dx, offset.dy);
}

std::size_t std::hash<lifelab::Window>::operator()(const lifelab::Window& window) const {
  return hash_of_parts(window.x, window.y, window.width, window.height);
}

std::size_t std::hash<lifelab::Rule>::operator()(const lifelab::Rule& rule) const {
  return hash_of_parts(lifelab::RuleDefinition::of(rule).table, rule.range());
}

std::size_t std::hash<lifelab::Grid>::operator()(const lifelab::Grid& grid) const {
  return hash_of_parts(grid.to_string());
}

std::size_t std::hash<lifelab::Info>::operator()(const lifelab::Info& info) const {
  lifelab::Word mixed = hash_of_parts(info.name, info.author);
  for (const std::string& comment : info.comments) mixed = hash_of_parts(mixed, comment);
  return mixed;
}

// Equal worlds can have different trees, so this hashes a freshly cropped corner of the bounds.
std::size_t std::hash<lifelab::World>::operator()(const lifelab::World& world) const {
  using namespace lifelab;
  const auto bounds = world.bounds();
  if (!bounds) return 0;
  Word mixed = hash_of_parts(world.population(), *bounds);
  const NodePtr corner = square_at(occupied_cells(world), bounds->x, bounds->y, leaf_level);
  for (const Word row : rows_of(corner.get())) mixed = mix(mixed ^ row);
  return mixed;
}
