// What tells items apart, as one value. Something new that does so is added here, and then moves with them.
#pragma once

#include <string>

#include "absl/strings/str_cat.h"
#include "inventory/rules/attributes.h"

namespace lairkeep::inventory {

// It refers to what it was made from.
struct ItemIdentity {
  ItemIdentity(const std::string& id, const Attributes& its_attributes, absl::string_view instance = {},
               absl::string_view bound = {}, absl::string_view expiry = {})
      : item_id(id), attributes(its_attributes), instance_id(instance), bound_to(bound), expires_at(expiry) {}
  // Of a Stack, an ItemAmount or a MailboxChange.
  template <typename Held>
    requires requires(const Held& held) { held.attributes(); }
  ItemIdentity(const Held& held)  // NOLINT(google-explicit-constructor): so that a call takes any of them.
      : ItemIdentity(held.item_id(), held.attributes(), held.instance_id(), held.bound_to(),
                     held.expires_at()) {}

  ItemIdentity With(const Attributes& other_attributes) const {
    return {item_id, other_attributes, instance_id, bound_to, expires_at};
  }
  bool is_plain() const { return instance_id.empty() && bound_to.empty() && expires_at.empty(); }

  template <typename Held>
  void CopyTo(Held& held) const {
    held.set_item_id(item_id);
    if (!attributes.empty() || !held.attributes().empty()) *held.mutable_attributes() = attributes;
    if (instance_id != held.instance_id()) held.set_instance_id(std::string(instance_id));
    if (bound_to != held.bound_to()) held.set_bound_to(std::string(bound_to));
    if (expires_at != held.expires_at()) held.set_expires_at(std::string(expires_at));
  }

  // The same exactly when they are Identical. It orders the mailbox.
  std::string Key() const {
    std::string key = KindKey(item_id, attributes);
    const absl::string_view nuls("\0\0\0", 3);  // More than attributes can have in a row.
    if (!is_plain()) absl::StrAppend(&key, nuls, expires_at, nuls, bound_to, nuls, instance_id);
    return key;
  }

  const std::string& item_id;
  const Attributes& attributes;
  absl::string_view instance_id;
  absl::string_view bound_to;
  absl::string_view expires_at;
};

inline bool SameButForAttributes(const ItemIdentity& a, const ItemIdentity& b) {
  return a.item_id == b.item_id && a.instance_id == b.instance_id && a.bound_to == b.bound_to &&
         a.expires_at == b.expires_at;
}

// Key for key, as a history records them.
inline bool Identical(ItemIdentity a, ItemIdentity b) {
  return SameButForAttributes(a, b) && Equal(a.attributes, b.attributes);
}

// Whether the rules take them for the same, so that they can merge.
inline bool Stackable(ItemIdentity a, ItemIdentity b) {
  return SameButForAttributes(a, b) && Alike(a.attributes, b.attributes);
}

inline std::string Describe(ItemIdentity identity) { return Describe(identity.item_id, identity.attributes); }

}  // namespace lairkeep::inventory
