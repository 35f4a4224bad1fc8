#include "inventory/live/past_request.h"

#include <algorithm>
#include <numeric>

#include "absl/strings/match.h"
#include "absl/strings/strip.h"
#include "common/base/status.h"
#include "inventory/rules/changes.h"
#include "inventory/rules/contents.h"
#include "inventory/rules/validate_inventory.h"
#include "inventory/store/offer_rows.h"
#include "inventory/store/recording.h"

namespace lairkeep::inventory {
namespace {

std::string ObstacleIn(const v1::RealmChange& entry) {
  const v1::Change& change = entry.change();
  if (change.has_crossing()) return "it moved an owner between realms; move the owner back instead";
  if (change.caller() == kSystemCaller) return "the service made it by itself";
  if (absl::StartsWith(entry.inventory_id(), kEscrowPrefix))
    return change.source() == kTradeSource ? ""
                                           : "it made, ended or emptied an offer; of an offer's requests, "
                                             "only its acceptance can be reverted";
  if (change.revived()) return "it brought an inventory back; delete that instead";
  const bool only_deleted =
      change.deleted() && change.settings_before().owner_id() == change.settings_after().owner_id();
  return change.has_settings_before() && !only_deleted
             ? "it changed an owner, an account, an access list, slots' tags or a freeze"
             : "";
}

void AddGains(const v1::Change& change, PastEffect& effect) {
  ForEachEntry(change, [&effect](const ItemIdentity& given, int64_t quantity, bool after) {
    const Attributes attributes = WithoutEmptyValues(given.attributes);
    const ItemIdentity identity = given.With(attributes);
    const auto gain = effect.gains.try_emplace(identity.Key(), Amount(identity, 0)).first;
    gain->second.set_quantity(gain->second.quantity() + (after ? quantity : -quantity));
    if (gain->second.quantity() == 0) effect.gains.erase(gain);
  });
}

void AddPlaces(const v1::Change& change, PastEffect& effect) {
  effect.version = change.version();
  for (const v1::SlotChange& slot : change.slots()) effect.slots_before[slot.slot()] = slot.before();
  for (const v1::MailboxChange& entry : change.mailbox()) {
    if (entry.before() > entry.after())
      effect.mail_lost[ItemIdentity(entry).With(WithoutEmptyValues(entry.attributes())).Key()] +=
          entry.before() - entry.after();
  }
  if (change.slot_count_before() != 0 && change.slot_count_before() != change.slot_count_after())
    effect.resized = {change.slot_count_before(), change.slot_count_after()};
  if (change.deleted() && change.slot_count_before() != 0) effect.deleted = change.settings_before().access();
}

PastEffect& EffectOn(const std::string& inventory_id, const std::string& owner_id, PastRequest& request) {
  const auto found = std::ranges::find(request.effects, inventory_id, &PastEffect::inventory_id);
  return found != request.effects.end() ? *found
                                        : request.effects.emplace_back(PastEffect{inventory_id, owner_id});
}

absl::Status AddEffect(Connection& connection, const std::string& realm, const v1::RealmChange& entry,
                       PastRequest& request) {
  request.bytes += 4 * entry.ByteSizeLong();
  request.obstacle = ObstacleIn(entry);
  if (!request.obstacle.empty()) return absl::OkStatus();
  absl::string_view offer_id = entry.inventory_id();
  if (!absl::ConsumePrefix(&offer_id, kEscrowPrefix)) {
    PastEffect& effect = EffectOn(entry.inventory_id(), entry.owner_id(), request);
    AddGains(entry.change(), effect);
    AddPlaces(entry.change(), effect);
    return absl::OkStatus();
  }
  LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> offer,
                      ReadOffer(connection, realm, std::string(offer_id)));
  if (offer) {
    AddGains(entry.change(), EffectOn(offer->inventory_id(), offer->owner_id(), request));
  } else {
    request.obstacle = "its offer has been pruned or erased";
  }
  return absl::OkStatus();
}

}  // namespace

bool PastRequest::is_idle() const {
  return obstacle.empty() && std::ranges::all_of(effects, [](const PastEffect& effect) {
           return effect.gains.empty() && !effect.resized && !effect.deleted;
         });
}

absl::StatusOr<PastRequest> PastRequest::Read(Connection& connection, const std::string& realm,
                                              FeedEntry entry) {
  const v1::RealmChange matched = std::move(entry.found).value_or(v1::RealmChange());
  PastRequest request{.at_micros = entry.at_micros,
                      .revert_key = entry.revert_key,
                      .is_revert = matched.change().reverts_position() != 0};
  request.heading.set_position(matched.request_position());
  request.heading.set_time(matched.change().time());
  request.heading.set_request_id(matched.change().request_id());
  request.heading.set_reason(matched.change().reason());
  if (entry.request_size == 1) {
    LK_RETURN_IF_ERROR(AddEffect(connection, realm, matched, request));
    return request;
  }
  if (std::cmp_greater(entry.request_size, kMaxListedInventories)) {
    request.obstacle = absl::StrCat("it changed more than ", kMaxListedInventories, " inventories");
    return request;
  }
  std::vector<int64_t> positions(entry.request_size);
  std::iota(positions.begin(), positions.end(), matched.request_position());
  FeedReader reader(connection, realm, /*with_refusals=*/false);
  for (size_t done = 0; done < positions.size() && request.obstacle.empty();) {
    LK_ASSIGN_OR_RETURN(const std::vector<FeedEntry> parts,
                        reader.Read(absl::MakeConstSpan(positions).subspan(done)));
    done += parts.size();
    for (const FeedEntry& part : parts) {
      if (!part.found) {
        request.obstacle = "a part of it has been pruned or erased";
      } else if (request.obstacle.empty()) {
        LK_RETURN_IF_ERROR(AddEffect(connection, realm, *part.found, request));
      }
    }
  }
  return request;
}

}  // namespace lairkeep::inventory
