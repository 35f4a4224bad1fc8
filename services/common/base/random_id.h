#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "absl/time/time.h"

namespace lairkeep {

// 128 bits from the operating system, as 32 hexadecimal digits: fit for passwords.
std::string RandomId();

// 64 bits from the same source, which nobody can foresee.
uint64_t RandomBits();

// For request ids: 32 hexadecimal digits too, but the first 12 are the time in milliseconds. Ids made
// together then share a page of the database's index, where random ones would each read and log another.
std::string OrderedId();

// When OrderedId() made `id`, by its machine's clock. Just after 1970 began, for any other text.
absl::Time TimeOfOrderedId(absl::string_view id);

}  // namespace lairkeep
