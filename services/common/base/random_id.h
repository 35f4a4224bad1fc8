#pragma once

#include <string>

namespace lairkeep {

// 128 bits from the operating system, as 32 hexadecimal digits: fit for passwords.
std::string RandomId();

// For request ids: 32 hexadecimal digits too, but the first 12 are the time in milliseconds. Ids made
// together then share a page of the database's index, where random ones would each read and log another.
std::string OrderedId();

}  // namespace lairkeep
