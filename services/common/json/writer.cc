#include "common/json/writer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <nlohmann/json.hpp>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "common/base/characters.h"

namespace lairkeep::json {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

void AppendFloat(float number, std::string& out) {
  if (std::isnan(number)) return AppendString("NaN", out);
  if (std::isinf(number)) return AppendString(number > 0 ? "Infinity" : "-Infinity", out);
  char text[32];
  out.append(text, std::to_chars(std::begin(text), std::end(text), number).ptr);
}

// `index` is -1 unless the field is repeated. The API has no other types.
void AppendValue(const Message& message, const google::protobuf::Reflection& get,
                 const FieldDescriptor* field, int index, std::string& out) {
  const bool one = index < 0;
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING: {
      // Protobuf needs no scratch space for a plain string field.
      const std::string& text = one ? get.GetStringReference(message, field, nullptr)
                                    : get.GetRepeatedStringReference(message, field, index, nullptr);
      return field->type() == FieldDescriptor::TYPE_BYTES ? AppendString(absl::Base64Escape(text), out)
                                                          : AppendString(text, out);
    }
    case FieldDescriptor::CPPTYPE_BOOL:
      out +=
          (one ? get.GetBool(message, field) : get.GetRepeatedBool(message, field, index)) ? "true" : "false";
      return;
    case FieldDescriptor::CPPTYPE_INT32:
      return absl::StrAppend(
          &out, one ? get.GetInt32(message, field) : get.GetRepeatedInt32(message, field, index));
    case FieldDescriptor::CPPTYPE_INT64:
      return absl::StrAppend(
          &out, "\"", one ? get.GetInt64(message, field) : get.GetRepeatedInt64(message, field, index), "\"");
    case FieldDescriptor::CPPTYPE_FLOAT:
      return AppendFloat(one ? get.GetFloat(message, field) : get.GetRepeatedFloat(message, field, index),
                         out);
    case FieldDescriptor::CPPTYPE_ENUM: {
      const int number =
          one ? get.GetEnumValue(message, field) : get.GetRepeatedEnumValue(message, field, index);
      const auto* value = field->enum_type()->FindValueByNumber(number);
      return value == nullptr ? absl::StrAppend(&out, number) : AppendString(value->name(), out);
    }
    default:
      return AppendMessage(
          one ? get.GetMessage(message, field) : get.GetRepeatedMessage(message, field, index), out);
  }
}

// Each entry was followed by a comma.
void CloseWith(char bracket, std::string& out) {
  if (out.back() == ',') out.pop_back();
  out += bracket;
}

void AppendRepeated(const Message& message, const google::protobuf::Reflection& get,
                    const FieldDescriptor* field, std::string& out) {
  const bool is_map = field->is_map();
  out += is_map ? '{' : '[';
  for (int i = 0, size = get.FieldSize(message, field); i < size; ++i) {
    if (is_map) {
      const Message& entry = get.GetRepeatedMessage(message, field, i);
      AppendValue(entry, *entry.GetReflection(), field->message_type()->map_key(), -1, out);
      out += ':';
      AppendValue(entry, *entry.GetReflection(), field->message_type()->map_value(), -1, out);
    } else {
      AppendValue(message, get, field, i, out);
    }
    out += ',';
  }
  CloseWith(is_map ? '}' : ']', out);
}

}  // namespace

void AppendMessage(const Message& message, std::string& out) {
  const google::protobuf::Descriptor& type = *message.GetDescriptor();
  const google::protobuf::Reflection& get = *message.GetReflection();
  out += '{';
  for (int i = 0; i < type.field_count(); ++i) {
    const FieldDescriptor* field = type.field(i);
    if (!field->is_repeated() && field->cpp_type() == FieldDescriptor::CPPTYPE_MESSAGE &&
        !get.HasField(message, field))
      continue;
    absl::StrAppend(&out, "\"", field->json_name(), "\":");
    field->is_repeated() ? AppendRepeated(message, get, field, out)
                         : AppendValue(message, get, field, -1, out);
    out += ',';
  }
  CloseWith('}', out);
}

void AppendString(absl::string_view text, std::string& out) {
  const auto is_plain = [](char c) { return c >= ' ' && c <= '~' && c != '"' && c != '\\'; };
  if (std::ranges::all_of(text, is_plain)) return absl::StrAppend(&out, "\"", text, "\"");
  out += nlohmann::json(std::string(text)).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::string EscapeInvisible(std::string json) {
  constexpr int kDelete = 0x7F;
  if (std::ranges::all_of(json, [](unsigned char c) { return c < kDelete; })) return json;
  std::string out;
  int shown = 0;
  for (absl::string_view rest = json; !rest.empty();) {
    const char* start = rest.data();
    const int character = TakeCharacter(rest);
    const std::string bytes(start, rest.data());
    const bool hidden = character >= kDelete && (IsControl(character) || IsInvisible(character, shown));
    shown = hidden ? 0 : character;
    const std::string escape = hidden ? nlohmann::json(bytes).dump(-1, ' ', /*ensure_ascii=*/true) : "";
    out += hidden ? escape.substr(1, escape.size() - 2) : bytes;
  }
  return out;
}

}  // namespace lairkeep::json
