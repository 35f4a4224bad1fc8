#include "combat/frames/trees.h"

#include <utility>
#include <vector>

#include "combat/frames/captions.h"

namespace lairkeep::combat::frames {

Json TreeOutline(const Definition& definition, size_t creature_index) {
  const sim::Creature& creature = definition.creatures[creature_index];
  Json nodes = Json::array();
  std::vector<int32_t> ancestors;
  for (int32_t node = 0; node < std::ssize(creature.labels); ++node) {
    while (!ancestors.empty() && creature.tree.nodes[ancestors.back()].end <= node) ancestors.pop_back();
    const int32_t parent = ancestors.empty() ? sim::kNone : ancestors.back();
    nodes.push_back({{"kind", creature.labels[node].kind},
                     {"name", NodeName(creature, node)},
                     {"line", creature.labels[node].line},
                     {"depth", ancestors.size()},
                     {"decorators", DecoratorCaptions(definition, creature.tree, node, parent)},
                     {"services", ServiceCaptions(definition, creature.tree, node)}});
    ancestors.push_back(node);
  }
  return {{"actor", definition.Text(creature.name)}, {"nodes", std::move(nodes)}};
}

}  // namespace lairkeep::combat::frames
