// Replies in Protobuf's JSON mapping, with their zeros. Protobuf 3.21's own printer describes each type anew
// for each message, and so takes longer than the rest of a call.
#pragma once

#include <google/protobuf/message.h>
#include <string>

#include "absl/strings/string_view.h"

namespace lairkeep::json {

// A field that is an absent message is left out.
void AppendMessage(const google::protobuf::Message& message, std::string& out);

// In quotes. What is not UTF-8 becomes U+FFFD.
void AppendString(absl::string_view text, std::string& out);

// The same JSON value, with the characters that could drive a terminal or disguise a text written as escapes.
std::string EscapeInvisible(std::string json);

}  // namespace lairkeep::json
