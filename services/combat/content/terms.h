// Adding terms and selectors to a definition, with what is known of each at load.
#pragma once

#include <bitset>
#include <string>
#include <utility>
#include <vector>

#include "combat/content/yaml.h"
#include "combat/sim/definition.h"

namespace lairkeep::combat::content {

// The words that an expression may use where it stands, besides those that every one may.
struct Vocabulary {
  bool source = false;
  bool here = false;
  bool hits = false;
  bool amount = false;
  bool it = false;
  bool it_is_one_of_many = false;   // So a word that names no actor could be meant of `it`.
  bool measures_from_here = false;  // Its selectors do, unless they have an `of`.
  std::vector<std::pair<std::string, sim::Type>> names;  // By `let` and `each`, in the order of their slots.
};

struct TermFacts {
  int32_t depth = 1;
  bool rolls = false;
  // What it reads that an effect can change.
  bool health = false;
  sim::AuraSet auras;
  std::bitset<kMaxListEntries> variables;
  const std::vector<std::string>* values = nullptr;  // Of an enum.
};

class Terms {
 public:
  Terms(Report& report, Definition& definition) : report_(report), definition_(definition) {}

  // Past a limit, these report it at `mark` and give a harmless term of the same type.
  sim::Formula Add(sim::Term term, const std::vector<std::string>* values = nullptr);
  sim::Formula Add(const sim::Selector& selector);

  sim::Formula Constant(float value, sim::Type type = sim::Type::kNumber) {
    return Add({.type = type, .value = value});
  }
  // `self`, `subject`, `source` or `it`.
  sim::Formula Actor(sim::Op op) { return Add({op, sim::Type::kActor}); }
  // As the actor `self` has it.
  sim::Formula Key(int32_t key);
  int32_t Add(const sim::AuraSet& auras);

  const sim::Term& operator[](sim::Formula formula) const { return definition_.terms[formula]; }
  const TermFacts& facts(sim::Formula formula) const { return facts_[formula]; }
  bool full() const { return definition_.terms.size() > kMaxTerms; }

  Mark mark;  // Of what is being read.

 private:
  sim::Formula Append(sim::Term term, TermFacts facts, std::initializer_list<sim::Formula> operands);

  Report& report_;
  Definition& definition_;
  std::vector<TermFacts> facts_;
};

sim::Type TypeOf(const sim::Key& key);

// "a number"
const char* InWords(sim::Type type);

// Whether a value of one type will do where the other is wanted.
bool Serves(sim::Type type, sim::Type wanted);

}  // namespace lairkeep::combat::content
