// JSON as the replay viewer reads it.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace lairkeep::combat::frames {

using Json = nlohmann::ordered_json;

// To seven significant digits: all that a float holds. A whole number is written as one.
Json Figure(double value);

// On one line, and safe inside a script element: it has no "<".
std::string Embeddable(const Json& json);

}  // namespace lairkeep::combat::frames
