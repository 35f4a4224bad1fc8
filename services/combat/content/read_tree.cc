#include "combat/content/read_tree.h"

#include <algorithm>

#include "combat/content/dead_branches.h"
#include "combat/content/errors.h"
#include "combat/content/quarry.h"
#include "combat/sim/limits.h"

namespace lairkeep::combat::content {
namespace {

// The tasks follow in the order of sim::TaskKind.
enum NodeWord : int32_t { kSelector, kSequence, kRandom, kParallel, kSubtree, kWait, kFirstTask };

class TreeReader {
 public:
  TreeReader(Context& context, sim::Creature& creature)
      : context_(context), creature_(creature), program_(creature.tree) {
    program_.key_count = static_cast<int32_t>(context.definition.keys.size());
  }

  // `parent` is the nearest one that is not a subtree node.
  void ReadNode(const Field& field, NodeWord parent, size_t depth) {
    if (!field.present() || !WithinLimits(field, depth)) return;
    const auto index = static_cast<int32_t>(program_.nodes.size());
    program_.nodes.push_back({.decorators = {static_cast<int32_t>(program_.decorators.size())}});
    creature_.labels.push_back({.line = field.mark().line});
    marks_.push_back(field.mark());

    Section section(field);
    const auto [word, body] = section.OneOf(words_);
    const Field name = section.Optional("name");
    const Field weight = section.Optional("weight");
    if (parent != kRandom) weight.Reject("counts only for a child of a random node");
    program_.nodes[index].weight = weight.Number(0, kMaxCount, 1);
    for (const Field& decorator : section.Optional("decorators").List(kMaxAttachments)) {
      ReadDecorator(context_, decorator, parent == kSelector, program_);
    }
    for (const Field& service : section.Optional("services").List(kMaxAttachments))
      ReadService(context_, service, program_);
    if (word >= 0) {
      const std::string known_as = ReadBody(index, word, body, parent, depth);
      creature_.labels[index].kind = words_[word];
      creature_.labels[index].name = name.Name(known_as);
    }
    program_.nodes[index].end = static_cast<int32_t>(program_.nodes.size());
  }

  const std::vector<Mark>& marks() const { return marks_; }

 private:
  bool WithinLimits(const Field& field, size_t depth) {
    if (++context_.node_count == kMaxTreeNodes + 1) {
      context_.report.Error(field.mark(), OverLimit("nodes, with subtrees expanded", kMaxTreeNodes));
    }
    if (context_.node_count > kMaxTreeNodes) return false;
    if (depth > kMaxTreeDepth)
      context_.report.Error(field.mark(), OverLimit("levels in the tree", kMaxTreeDepth));
    return depth <= kMaxTreeDepth;
  }

  // Returns the node's default name.
  std::string ReadBody(int32_t index, int32_t word, const Field& body, NodeWord parent, size_t depth) {
    tree::Node& node = program_.nodes[index];
    if (word >= kFirstTask)
      return ReadTask(context_, static_cast<sim::TaskKind>(word - kFirstTask), body, node);
    if (word == kSubtree) return ReadSubtree(index, body, parent, depth);
    if (word == kWait) {
      ReadWait(context_, body, node);
    } else if (word == kParallel) {
      node.kind = tree::NodeKind::kParallel;
      Section section(body);
      const std::string modes[] = {"immediate", "delayed"};
      node.delayed = section.Optional("finish").Choice("finish mode", modes) == 1;
      ReadNode(section.Required("main"), kParallel, depth + 1);
      ReadNode(section.Required("background"), kParallel, depth + 1);
    } else {
      constexpr tree::NodeKind kKinds[] = {tree::NodeKind::kSelector, tree::NodeKind::kSequence,
                                           tree::NodeKind::kRandom};
      node.kind = kKinds[word];
      if (!body.is_list()) body.Reject("must be a list of nodes, each starting with a dash");
      if (!body.is_list()) return "";
      for (const Field& child : body.OneOrMore(kMaxListEntries))
        ReadNode(child, static_cast<NodeWord>(word), depth + 1);
    }
    return "";
  }

  // A subtree node is a sequence of one: a copy of the subtree's root.
  std::string ReadSubtree(int32_t index, const Field& body, NodeWord parent, size_t depth) {
    program_.nodes[index].kind = tree::NodeKind::kSequence;
    const int32_t subtree = context_.subtrees.Find(body);
    if (subtree < 0) return "";
    const std::string& name = context_.subtrees.name(subtree);
    const auto first_use = std::ranges::find(expanding_, name) - expanding_.begin();
    expanding_.push_back(name);
    if (first_use + 1 < std::ssize(expanding_)) {
      context_.report.Error(body.mark(), SubtreeCycle(std::span(expanding_).subspan(first_use)));
    } else {
      ReadNode(context_.subtree_roots[subtree], parent == kSelector ? kSelector : kSequence, depth + 1);
      if (index + 1 < std::ssize(program_.nodes))
        Inject(program_.nodes[index + 1].decorators, program_.nodes[index].decorators);
    }
    expanding_.pop_back();
    return name;
  }

  // As in Unreal, a subtree root's observers move up to the node that runs it, where they can abort its
  // siblings. The two ranges are neighbours.
  void Inject(tree::Range& root, tree::Range& runner) {
    for (int32_t index = root.first; index < root.end(); ++index) {
      if (!program_.decorators[index].aborts_lower_priority) continue;
      std::swap(program_.decorators[index], program_.decorators[root.first]);
      root = {root.first + 1, root.count - 1};
      ++runner.count;
    }
  }

  const std::vector<std::string> words_ = {"selector", "sequence", "random", "simple_parallel",
                                           "subtree",  "wait",     "attack", "move_to",
                                           "turn_to",  "summon",   "set",    "do"};
  Context& context_;
  sim::Creature& creature_;
  tree::Program& program_;
  std::vector<Mark> marks_;
  std::vector<std::string> expanding_;
};

}  // namespace

void ReadTree(Context& context, const Field& root, sim::Creature& creature) {
  TreeReader reader(context, creature);
  reader.ReadNode(root, kSequence, 1);
  if (!root.present() || context.report.failed()) return;
  WarnOfDeadBranches(context, creature.tree, reader.marks());
  NoteQuarry(context, creature, reader.marks());
}

void CheckUnusedSubtrees(Context& context) {
  for (int32_t index = 0; index < std::ssize(context.subtree_roots); ++index) {
    if (context.subtrees.used(index)) continue;
    sim::Creature scratch;
    TreeReader(context, scratch).ReadNode(context.subtree_roots[index], kSelector, 1);
  }
}

}  // namespace lairkeep::combat::content
