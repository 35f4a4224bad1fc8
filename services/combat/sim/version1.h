// How version 1 of the rules hashed a fight, and laid out its saves. Stored recordings hold these hashes, so
// this is frozen: it follows a field that is renamed or moved, and never gains one.
#pragma once

#include <cstdint>
#include <vector>

#include "absl/strings/string_view.h"
#include "combat/sim/state.h"

namespace lairkeep::combat::sim::version1 {

// For each of the definition's texts, the place that it had in version 1's table, whatever the order in which
// the file is read now.
std::vector<uint32_t> NumberTexts(const Definition& definition);

uint64_t DigestEvent(uint64_t digest, const Event& event, const Definition& definition);

// The hash of the bytes of the state's save.
uint64_t HashState(const State& state);

// Reads what follows the definition's hash in such a save. False if it does not have that shape. The values
// are not checked: see IsSound().
bool ReadFields(absl::string_view bytes, State& state);

}  // namespace lairkeep::combat::sim::version1
