// Lists of effects.
#pragma once

#include "combat/content/read_formulas.h"

namespace lairkeep::combat::content {

// What a list belongs to. Its damage and healing have that owner's name, cues and tags, unless they give
// their own.
struct Owner {
  Vocabulary vocabulary;
  Texts name;
  Texts cues;
  TagSet tags = 0;
  int32_t ticks = 0;             // Of an attack, whose effects may have an `at`.
  bool is_about_itself = false;  // Its `subject` is the AI actor that has it.
};

sim::EffectList ReadEffects(Context& context, const Field& field, Owner owner);

// For the list of a hit that can be dodged: warns of an effect that reads what an earlier one changes, since
// it will not see the change.
void WarnOfStaleReads(Context& context, sim::EffectList list);

// read_verbs.cc. Fills in what is particular to effect.verb. `value` is the verb's own, and `section` has the
// keys beside it.
void ReadVerb(Context& context, const Field& value, Section& section, const Owner& owner,
              sim::Effect& effect);

// For the tree's tasks too.
void ReadSummon(Context& context, const Field& value, const Vocabulary& vocabulary, sim::Effect& effect);
void ReadSet(Context& context, const Field& value, const Vocabulary& vocabulary, sim::Effect& effect);

}  // namespace lairkeep::combat::content
