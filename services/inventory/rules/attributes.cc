#include "inventory/rules/attributes.h"

#include <algorithm>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace lairkeep::inventory {

bool Includes(const Attributes& whole, const Attributes& part) {
  return std::all_of(part.begin(), part.end(), [&](const auto& entry) {
    const auto found = whole.find(entry.first);
    return found == whole.end() ? entry.second.empty() : found->second == entry.second;
  });
}

bool Equal(const Attributes& a, const Attributes& b) {
  return a.size() == b.size() && (a.empty() || std::all_of(a.begin(), a.end(), [&](const auto& entry) {
                                    const auto found = b.find(entry.first);
                                    return found != b.end() && found->second == entry.second;
                                  }));
}

bool HasEmptyValue(const Attributes& attributes) {
  return std::any_of(attributes.begin(), attributes.end(),
                     [](const auto& entry) { return entry.second.empty(); });
}

Attributes WithoutEmptyValues(const Attributes& attributes) {
  Attributes kept;
  for (const auto& [key, value] : attributes) {
    if (!value.empty()) kept[key] = value;
  }
  return kept;
}

size_t ByteCount(const Attributes& attributes) {
  size_t bytes = 0;
  for (const auto& [key, value] : attributes) bytes += key.size() + value.size();
  return bytes;
}

std::vector<std::pair<absl::string_view, absl::string_view>> Sorted(const Attributes& attributes) {
  std::vector<std::pair<absl::string_view, absl::string_view>> entries;
  entries.reserve(attributes.size());
  for (const auto& [key, value] : attributes) entries.emplace_back(key, value);
  std::sort(entries.begin(), entries.end());
  return entries;
}

// No id, key or value holds a NUL, so it can separate them.
std::string KindKey(absl::string_view item_id, const Attributes& attributes) {
  const absl::string_view nul("\0", 1);
  std::string key(item_id);
  for (const auto& [name, value] : Sorted(attributes)) absl::StrAppend(&key, nul, name, nul, value);
  return key;
}

std::string Describe(absl::string_view item_id, const Attributes& attributes) {
  if (attributes.empty()) return std::string(item_id);
  return absl::StrCat(item_id, " {", absl::StrJoin(Sorted(attributes), ", ", absl::PairFormatter("=")), "}");
}

}  // namespace lairkeep::inventory
