// From nested nodes to a flat program.
#pragma once

#include <string>

#include "combat/content/context.h"

namespace lairkeep::combat::content {

// read_tree.cc. Fills the creature's tree and labels, with subtrees expanded.
void ReadTree(Context& context, const Field& root, sim::Creature& creature);
// Finds the errors in subtrees that no tree uses.
void CheckUnusedSubtrees(Context& context);

// The rest fill in the program's last node.

// read_tasks.cc. Returns what the task is best known by: its attack, animation, add or key.
std::string ReadTask(Context& context, sim::TaskKind kind, const Field& field, tree::Node& node);
void ReadWait(Context& context, const Field& field, tree::Node& node);

// read_decorators.cc
void ReadDecorator(Context& context, const Field& field, bool under_selector, tree::Program& program);

// read_services.cc
void ReadService(Context& context, const Field& field, tree::Program& program);

}  // namespace lairkeep::combat::content
