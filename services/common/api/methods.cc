#include "common/api/methods.h"

#include "absl/container/flat_hash_map.h"

namespace lairkeep::api {

std::optional<MethodRule> RuleOf(absl::string_view request_type) {
  static const auto& rules = *new absl::flat_hash_map<absl::string_view, MethodRule>{
#define LK_METHOD(service, Name, role, scope, repeat) \
  {"lairkeep." #service ".v1." #Name "Request", {auth::Role::role, auth::Scope::scope, Repeat::repeat}},
#include "common/api/methods.inc"
#undef LK_METHOD
  };
  const auto found = rules.find(request_type);
  return found == rules.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace lairkeep::api
