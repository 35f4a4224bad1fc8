#include "inventory/live/filter.h"

#include <algorithm>

#include "absl/strings/match.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/rules/catalog.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/instants.h"
#include "inventory/rules/limits.h"
#include "inventory/rules/validate.h"
#include "inventory/store/terms.h"

namespace lairkeep::inventory {
namespace {

constexpr int kMaxFilterPositions = 100;

bool IsOrAny(const std::string& wanted, absl::string_view actual) {
  return wanted.empty() || wanted == actual;
}

template <typename Ids>
bool IsAmongOrAny(const std::string& wanted, const Ids& ids) {
  return wanted.empty() || std::ranges::count(ids, wanted) > 0;
}

absl::Status TakeTime(absl::string_view field, const std::string& text, int64_t& micros) {
  if (text.empty()) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(const absl::Time time, ParseInstant(field, text));
  micros = absl::ToUnixMicros(time);
  return absl::OkStatus();
}

absl::Status CheckFilterText(const v1::ChangeFilter& fields) {
  return FirstError(
      {CheckOptionalId("owner_id", fields.owner_id()), CheckOptionalId("item_id", fields.item_id()),
       CheckOptionalId("instance_id", fields.instance_id()), CheckOptionalId("key_name", fields.key_name()),
       CheckOptionalId("inventory_id", fields.inventory_id()),
       CheckOptionalId("request_id", fields.request_id()),
       CheckText("caller", fields.caller(), 2 * kMaxIdBytes),
       CheckText("source", fields.source(), 2 * kMaxIdBytes),
       CheckText("reason", fields.reason(), kMaxReasonBytes),
       CheckText("reason_contains", fields.reason_contains(), kMaxReasonBytes),
       CheckCount("positions", fields.positions_size(), kMaxFilterPositions)});
}

}  // namespace

absl::StatusOr<Filter> Filter::From(const v1::ChangeFilter& fields) {
  Filter filter(fields);
  filter.fields_.DiscardUnknownFields();
  absl::Status status =
      FirstError({CheckFilterText(fields), TakeTime("from_time", fields.from_time(), filter.from_micros_),
                  TakeTime("until_time", fields.until_time(), filter.until_micros_)});
  if (filter.from_micros_ >= filter.until_micros_)
    status.Update(InvalidField("until_time", "must be after from_time"));
  const std::string& caller = fields.caller();
  if (!IsOrAny(caller, kServerCaller) && caller != kSystemCaller && !absl::StartsWith(caller, "player:"))
    status.Update(InvalidField(
        "caller", R"(must be "server", "system", or "player:" and an id; a key's name goes in key_name)"));
  for (const int64_t position : fields.positions())
    status.Update(CheckRange("an entry of positions", position, 1));
  if (!status.ok()) return Locate(status, "filter");
  return filter;
}

std::vector<int64_t> Filter::Terms() const {
  const std::string item = ItemKey(fields_.item_id());
  const std::pair<TermKind, absl::string_view> values[] = {
      {TermKind::kInstance, fields_.instance_id()}, {TermKind::kOwner, fields_.owner_id()},
      {TermKind::kReason, fields_.reason()},        {TermKind::kKeyName, fields_.key_name()},
      {TermKind::kSource, fields_.source()},        {TermKind::kItem, item},
      {TermKind::kCaller, fields_.caller()}};
  std::vector<int64_t> terms;
  for (const auto& [kind, value] : values) {
    if (!value.empty()) terms.push_back(Term(kind, value));
  }
  return terms;
}

bool Filter::Matches(const FeedEntry& entry) const {
  if (!entry.found || entry.at_micros < from_micros_ || entry.at_micros >= until_micros_) return false;
  return entry.is_refusal ? MatchesRefusal(entry.found->refusal(), entry.owner_ids)
                          : MatchesChange(*entry.found);
}

template <typename Request>
bool Filter::MatchesRequest(const Request& request, absl::string_view caller,
                            absl::string_view source) const {
  return IsOrAny(fields_.caller(), caller) && IsOrAny(fields_.source(), source) &&
         IsOrAny(fields_.key_name(), request.key_name()) && IsOrAny(fields_.reason(), request.reason()) &&
         IsOrAny(fields_.request_id(), request.request_id()) &&
         (fields_.reason_contains().empty() ||
          absl::StrContains(absl::AsciiStrToLower(request.reason()),
                            absl::AsciiStrToLower(fields_.reason_contains())));
}

bool Filter::MatchesChange(const v1::RealmChange& entry) const {
  const v1::Change& change = entry.change();
  bool has_item = fields_.item_id().empty(), has_instance = fields_.instance_id().empty();
  ForEachEntry(change, [&](const ItemIdentity& identity, int64_t /*quantity*/, bool /*after*/) {
    has_item |= absl::EqualsIgnoreCase(identity.item_id, fields_.item_id());
    has_instance |= identity.instance_id == fields_.instance_id();
  });
  for (const v1::Flow& flow : change.flows())
    has_item |= absl::EqualsIgnoreCase(flow.item_id(), fields_.item_id());
  return has_item && has_instance && MatchesRequest(change, change.caller(), change.source()) &&
         IsOrAny(fields_.inventory_id(), entry.inventory_id()) &&
         (IsOrAny(fields_.owner_id(), entry.owner_id()) ||
          fields_.owner_id() == change.settings_before().owner_id());
}

bool Filter::MatchesRefusal(const v1::Refusal& refusal, const std::vector<std::string>& owner_ids) const {
  const auto is_the_item = [this](const std::string& id) {
    return absl::EqualsIgnoreCase(id, fields_.item_id());
  };
  return MatchesRequest(refusal, kServerCaller, "") && IsAmongOrAny(fields_.owner_id(), owner_ids) &&
         IsAmongOrAny(fields_.inventory_id(), refusal.inventory_ids()) &&
         IsAmongOrAny(fields_.instance_id(), refusal.instance_ids()) &&
         (fields_.item_id().empty() || std::ranges::any_of(refusal.item_ids(), is_the_item));
}

}  // namespace lairkeep::inventory
