#include "combat/frames/json.h"

#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"

namespace lairkeep::combat::frames {

Json Figure(double value) {
  const auto is_whole_below = [&](double limit) {
    return value == std::trunc(value) && std::abs(value) < limit;
  };
  double rounded = 0;
  if (!is_whole_below(1e7) && absl::SimpleAtod(absl::StrFormat("%.7g", value), &rounded)) value = rounded;
  return is_whole_below(0x1p53) ? Json(static_cast<int64_t>(value)) : Json(value);
}

std::string Embeddable(const Json& json) {
  return absl::StrReplaceAll(json.dump(-1, ' ', false, Json::error_handler_t::replace), {{"<", "\\u003c"}});
}

}  // namespace lairkeep::combat::frames
