#pragma once

#include <google/protobuf/map.h>

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"

namespace lairkeep::inventory {

using Attributes = google::protobuf::Map<std::string, std::string>;

// Whether `whole` agrees with every key of `part`. An empty value is the same as no key.
bool Includes(const Attributes& whole, const Attributes& part);

// Whether the rules take them for the same. An empty value is the same as no key.
inline bool Alike(const Attributes& a, const Attributes& b) {
  return (a.empty() && b.empty()) || (Includes(a, b) && Includes(b, a));
}

// Key for key, as a history records them. The rules store no empty value, but older rows hold some.
bool Equal(const Attributes& a, const Attributes& b);

bool HasEmptyValue(const Attributes& attributes);
Attributes WithoutEmptyValues(const Attributes& attributes);

// Keys and values together.
size_t ByteCount(const Attributes& attributes);

// By key. The views point into `attributes`.
std::vector<std::pair<absl::string_view, absl::string_view>> Sorted(const Attributes& attributes);

// The same exactly when the items are, and the attributes are Equal. It orders the mailbox.
std::string KindKey(absl::string_view item_id, const Attributes& attributes);

// For people: `sword`, or `sword {fire=3, wear=7}`. Not cut short, and not made printable.
std::string Describe(absl::string_view item_id, const Attributes& attributes);

}  // namespace lairkeep::inventory
