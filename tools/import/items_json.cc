#include "tools/import/items_json.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/json/reader.h"
#include "common/json/writer.h"
#include "common/text/decode.h"
#include "inventory/content/item_file.h"
#include "inventory/rules/errors.h"
#include "lairkeep/inventory/v1/inventory_service.pb.h"

namespace lairkeep::inventory {
namespace {

using google::protobuf::FieldDescriptor;
using google::protobuf::Message;

constexpr absl::string_view kItemsKey = R"("lairkeep_items")";

std::string JsonText(absl::string_view text) {
  std::string out;
  json::AppendString(text, out);
  return json::EscapeInvisible(std::move(out));
}

std::string JsonBlock(absl::string_view brackets, const std::vector<std::string>& entries, size_t depth) {
  if (entries.empty()) return std::string(brackets);
  const std::string line = "\n" + std::string(2 * depth, ' ');
  return absl::StrCat(brackets.substr(0, 1), line, "  ", absl::StrJoin(entries, "," + line + "  "), line,
                      brackets.substr(1));
}

std::string JsonObject(const Message& message, size_t depth);

std::string JsonRepeated(const Message& message, const FieldDescriptor* field, size_t depth) {
  const google::protobuf::Reflection& get = *message.GetReflection();
  std::vector<std::string> entries;
  for (int i = 0; i < get.FieldSize(message, field); ++i) {
    if (field->message_type() == nullptr) {
      entries.push_back(JsonText(get.GetRepeatedString(message, field, i)));
      continue;
    }
    const Message& entry = get.GetRepeatedMessage(message, field, i);
    const auto text = [&](int index) {
      return JsonText(entry.GetReflection()->GetString(entry, field->message_type()->field(index)));
    };
    entries.push_back(field->is_map() ? text(0) + ": " + text(1) : JsonObject(entry, depth + 1));
  }
  if (field->is_map()) std::ranges::sort(entries);
  if (field->message_type() == nullptr) return "[" + absl::StrJoin(entries, ", ") + "]";
  return JsonBlock(field->is_map() ? "{}" : "[]", entries, depth);
}

// An item has no other types, and none of its numbers is too large for a double.
std::string JsonValue(const Message& message, const FieldDescriptor* field, size_t depth) {
  const google::protobuf::Reflection& get = *message.GetReflection();
  if (field->is_repeated()) return JsonRepeated(message, field, depth);
  switch (field->cpp_type()) {
    case FieldDescriptor::CPPTYPE_STRING:
      return JsonText(get.GetString(message, field));
    case FieldDescriptor::CPPTYPE_BOOL:
      return get.GetBool(message, field) ? "true" : "false";
    case FieldDescriptor::CPPTYPE_INT32:
      return absl::StrCat(get.GetInt32(message, field));
    case FieldDescriptor::CPPTYPE_INT64:
      return absl::StrCat(get.GetInt64(message, field));
    case FieldDescriptor::CPPTYPE_ENUM:
      return JsonText(get.GetEnum(message, field)->name());
    default:
      return JsonObject(get.GetMessage(message, field), depth);
  }
}

std::string JsonObject(const Message& message, size_t depth) {
  std::vector<const FieldDescriptor*> fields;
  message.GetReflection()->ListFields(message, &fields);
  std::vector<std::string> members;
  members.reserve(fields.size());
  for (const FieldDescriptor* field : fields)
    members.push_back(absl::StrCat("\"", field->name(), "\": ", JsonValue(message, field, depth + 1)));
  return JsonBlock("{}", members, depth);
}

int LineAtEnd(absl::string_view text) { return 1 + static_cast<int>(std::ranges::count(text, '\n')); }

}  // namespace

bool IsItemsJson(absl::string_view bytes) {
  static const RE2 start(absl::StrCat(R"(^\s*\{\s*)", kItemsKey));
  return RE2::PartialMatch(DecodeText(bytes.substr(0, 4096)).text, start);
}

std::string WriteItemsJson(const Catalog& catalog) {
  std::map<absl::string_view, const v1::Item*> sorted;
  for (const auto& [key, item] : catalog.items_by_key()) sorted[key] = item.get();
  std::vector<std::string> items;
  items.reserve(sorted.size());
  for (const auto& [key, item] : sorted) items.push_back(JsonObject(*item, 2));
  return JsonBlock("{}", {absl::StrCat(kItemsKey, ": ", JsonBlock("[]", items, 1))}, 0) + "\n";
}

absl::StatusOr<Items> ReadItemsJson(absl::string_view bytes) {
  auto [text, problem] = DecodeText(bytes);
  if (!problem.empty()) return BadLine(LineAtEnd(text), problem);
  // Under that key, it is a message of the API.
  if (const size_t key = text.find(std::string(kItemsKey)); key != std::string::npos)
    text.replace(key, kItemsKey.size(), R"("items")");
  const absl::StatusOr<std::string> wire = json::ToWire(text, *v1::ListItemsResponse::descriptor());
  static const RE2 syntax_error(R"(^\w+: the request is not JSON, at byte (\d+): (.*))");
  if (size_t byte = 0; RE2::PartialMatch(std::string(wire.status().message()), syntax_error, &byte, &problem))
    return BadLine(LineAtEnd(absl::string_view(text).substr(0, byte - 1)), "not valid JSON: " + problem);
  LK_RETURN_IF_ERROR(wire.status());
  v1::ListItemsResponse file;
  if (!file.ParseFromString(*wire)) return BadLine(1, "the items cannot be read");
  absl::flat_hash_map<std::string, int> positions;
  for (int i = 0; i < file.items_size(); ++i) {
    const v1::Item& item = file.items(i);
    const auto [first, is_new] = positions.emplace(ItemKey(item.item_id()), i);
    const absl::Status status =
        is_new ? ValidateItem(item)
               : DuplicateItem(item.item_id(), absl::StrCat("items[", first->second, "]"));
    if (!status.ok()) return Locate(status, absl::StrCat("items[", i, "] ", Quoted(item.item_id())));
  }
  return std::move(*file.mutable_items());
}

}  // namespace lairkeep::inventory
