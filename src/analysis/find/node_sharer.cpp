#include "analysis/find/node_sharer.hpp"

namespace lifelab {

NodePtr NodeSharer::shared(const NodePtr& node, int level) {
  if (!node) return nullptr;
  return visited_.recall({node.get()}, [&] {
    if (++visits_ % (1 << 14) == 0) check_();
    if (level == leaf_level) {
      const Bitmap& rows = rows_of(node.get());
      const std::string_view bytes{reinterpret_cast<const char*>(rows.data()), sizeof rows};
      return by_rows_.try_emplace(bytes, node).first->second;
    }
    const Quadrants& given = quadrants_of(node.get());
    Quadrants parts;
    for (int i = 0; i < 4; ++i) parts[i] = shared(given[i], level - 1);
    return by_quadrants_.recall({parts[0].get(), parts[1].get(), parts[2].get(), parts[3].get()},
                                [&] { return parts == given ? node : make_branch(parts); });
  });
}

}  // namespace lifelab
