// How a realm's feed refers to things: by hashes, so that it holds no id. All of these are stored.
#pragma once

#include <cstdint>
#include <string>

#include "absl/strings/string_view.h"
#include "common/base/text.h"

namespace lairkeep::inventory {

enum class TermKind : uint64_t { kOwner = 1, kItem, kInstance, kCaller, kKeyName, kReason, kSource };

// What a search looks up. Two values may share a term, so whatever it finds must be checked.
inline int64_t Term(TermKind kind, absl::string_view value) {
  return static_cast<int64_t>(StableHash(value) ^ (static_cast<uint64_t>(kind) << 60));
}

// Stands for an inventory's id or an outcome's key. It is cryptographic, because players choose offers' ids.
inline constexpr size_t kLocatorBytes = 12;
std::string Locator(absl::string_view name);
// The same in SQL. Unlike a plain conversion to bytes, this one may be indexed.
#define LK_LOCATOR(column) \
  "substr(sha256(decode(replace(" column ", chr(92), repeat(chr(92), 2)), 'escape')), 1, 12)"

}  // namespace lairkeep::inventory
