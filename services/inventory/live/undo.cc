#include "inventory/live/undo.h"

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "common/base/status.h"
#include "common/base/text.h"
#include "inventory/live/restock.h"
#include "inventory/rules/errors.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

// A reason to leave the request alone.
template <typename... Parts>
absl::Status Obstacle(const Parts&... parts) {
  return absl::FailedPreconditionError(absl::StrCat(parts...));
}

void AddHeld(const Draft& draft, const v1::ItemAmount& amount,
             google::protobuf::RepeatedPtrField<v1::HeldItems>& list) {
  v1::HeldItems& held = *list.Add();
  held.set_inventory_id(draft.id());
  held.set_owner_id(draft.inventory().owner_id());
  *held.mutable_items() = amount;
}

class Undoing {
 public:
  Undoing(const PastRequest& request, const UndoContext& context)
      : request_(request), context_(context), report_(request.heading) {}

  absl::StatusOr<v1::RevertedRequest> Run() {
    absl::Status status = request_.obstacle.empty() ? Try() : Obstacle(request_.obstacle);
    if (status.ok()) return std::move(report_);
    if (!IsRefusal(status) && TokenOf(status) != "LIMIT_REACHED") return status;
    report_.set_verdict(v1::REVERT_VERDICT_BLOCKED);
    report_.set_obstacle(std::string(status.message()));
    report_.clear_taken();
    report_.clear_given();
    report_.clear_restored_inventory_ids();
    return std::move(report_);
  }

 private:
  absl::Status Try() {
    for (size_t i = 0; i < request_.effects.size(); ++i) {
      for (const auto& [key, gain] : request_.effects[i].gains) {
        if (gain.quantity() > 0) TakeBack(request_.effects[i], context_.drafts[i], gain);
      }
    }
    const bool is_whole = report_.missing().empty();
    if (!is_whole) LK_RETURN_IF_ERROR(CheckMayBePartial());
    for (size_t i = 0; is_whole && i < request_.effects.size(); ++i)
      LK_RETURN_IF_ERROR(Refund(request_.effects[i], context_.drafts[i]));
    NoteFlows();
    for (const Draft& draft : context_.drafts) LK_RETURN_IF_ERROR(draft.CheckSize());
    report_.set_verdict(is_whole ? v1::REVERT_VERDICT_WHOLE : v1::REVERT_VERDICT_PARTLY);
    return absl::OkStatus();
  }

  bool IsStill(const PastEffect& effect, const Draft& draft) const {
    return context_.dates_from(draft.id(), request_.at_micros) &&
           draft.inventory().owner_id() == effect.owner_id;
  }

  // The entry in which the request took this instance away, if it did.
  const v1::ItemAmount* LossOf(const std::string& instance_id) const {
    for (const PastEffect& effect : request_.effects) {
      for (const auto& [key, gain] : effect.gains) {
        if (gain.quantity() < 0 && gain.instance_id() == instance_id) return &gain;
      }
    }
    return nullptr;
  }

  bool OwnerLost(const std::string& owner_id, const std::string& item_id) const {
    return std::ranges::any_of(request_.effects, [&](const PastEffect& effect) {
      return effect.owner_id == owner_id && std::ranges::any_of(effect.gains, [&](const auto& entry) {
               return entry.second.quantity() < 0 && entry.second.item_id() == item_id;
             });
    });
  }

  void TakeBack(const PastEffect& effect, Draft& home, const v1::ItemAmount& gain) {
    // Undoing a patch must not undo later ones.
    const v1::ItemAmount* before = gain.instance_id().empty() ? nullptr : LossOf(gain.instance_id());
    const bool was_patched = before != nullptr && !Alike(before->attributes(), gain.attributes());
    // Nor must undoing a move within one owner unbind what has been bound since.
    const Likeness likeness{.same_attributes = was_patched || gain.instance_id().empty(),
                            .same_binding = OwnerLost(effect.owner_id, gain.item_id())};
    int64_t left = gain.quantity();
    const auto take_from = [&](Draft& draft) {
      for (const v1::ItemAmount& taken :
           TakeLike(draft, gain, left, likeness, &draft == &home ? &effect : nullptr)) {
        left -= taken.quantity();
        AddHeld(draft, taken, *report_.mutable_taken());
        if (!taken.instance_id().empty() && !was_patched)
          attributes_now_[taken.instance_id()] = taken.attributes();
      }
    };
    if (IsStill(effect, home) && home.CheckUsable().ok()) take_from(home);
    for (Draft& draft : context_.drafts) {
      if (&draft != &home && !effect.owner_id.empty() && draft.CheckUsable("", effect.owner_id).ok())
        take_from(draft);
    }
    if (left == 0) return;
    v1::HeldItems& expected = *report_.add_missing()->mutable_expected();
    expected.set_inventory_id(effect.inventory_id);
    expected.set_owner_id(effect.owner_id);
    *expected.mutable_items() = Amount(gain, left);
  }

  // Only what the request made may be destroyed with nothing in return, never what it moved or patched.
  absl::Status CheckMayBePartial() const {
    if (report_.taken().empty()) return Obstacle("nothing that it gave is left");
    std::set<std::string> lost;
    bool changed_more = false;
    for (const PastEffect& effect : request_.effects) {
      changed_more |= effect.deleted || effect.resized;
      for (const auto& [key, gain] : effect.gains) {
        if (gain.quantity() < 0) lost.insert(gain.item_id());
      }
    }
    const auto was_moved = [&lost](const v1::HeldItems& held) {
      return lost.contains(held.items().item_id());
    };
    if (std::ranges::any_of(report_.taken(), was_moved))
      return Obstacle("some of what it moved or patched is gone, or has changed");
    if (context_.without_refund || (lost.empty() && !changed_more)) return absl::OkStatus();
    return Obstacle(
        "some of what it gave is gone, so its costs cannot be refunded; without_refund takes back the rest");
  }

  absl::Status Refund(const PastEffect& effect, Draft& draft) {
    const auto is_loss = [](const auto& entry) { return entry.second.quantity() < 0; };
    if (!effect.deleted && !effect.resized && std::ranges::none_of(effect.gains, is_loss))
      return absl::OkStatus();
    if (!IsStill(effect, draft))
      return Obstacle(Quoted(draft.id()), " has another owner now, or has been erased");
    if (effect.deleted) LK_RETURN_IF_ERROR(Revive(effect, *effect.deleted, draft));
    if (const absl::Status usable = draft.CheckUsable(); !usable.ok()) return Obstacle(usable.message());
    if (effect.resized) LK_RETURN_IF_ERROR(ResizeBack(draft, effect.resized->first, effect.resized->second));
    for (const auto& [key, gain] : effect.gains) {
      if (gain.quantity() < 0)
        LK_RETURN_IF_ERROR(GiveBack(effect, draft, key, Amount(gain, -gain.quantity())));
    }
    return absl::OkStatus();
  }

  absl::Status Revive(const PastEffect& effect, const google::protobuf::RepeatedPtrField<v1::Member>& access,
                      Draft& draft) {
    if (!draft.inventory().deleted() || draft.inventory().version() != effect.version)
      return Obstacle(Quoted(draft.id()), " has changed since it was deleted");
    LK_ASSIGN_OR_RETURN(const std::string account_id, context_.enrol(effect.owner_id));
    v1::Inventory& settings = draft.EditSettings();
    settings.clear_deleted();
    settings.set_account_id(account_id);
    *settings.mutable_access() = access;
    report_.add_restored_inventory_ids(draft.id());
    return absl::OkStatus();
  }

  static absl::Status ResizeBack(Draft& draft, int former, int present) {
    const v1::Inventory& inventory = draft.inventory();
    if (inventory.slot_count() != present) return Obstacle(Quoted(draft.id()), " has been resized again");
    if (!inventory.stacks().empty() && inventory.stacks().rbegin()->slot() > former)
      return Obstacle("the slots that it added to ", Quoted(draft.id()), " are in use");
    draft.EditSettings().set_slot_count(former);
    return absl::OkStatus();
  }

  absl::Status GiveBack(const PastEffect& effect, Draft& draft, const std::string& key,
                        v1::ItemAmount amount) {
    const std::string& instance_id = amount.instance_id();
    const auto is_it = [&](const v1::HeldItems& held) { return held.items().instance_id() == instance_id; };
    if (!instance_id.empty() && std::ranges::none_of(report_.taken(), is_it)) {
      LK_ASSIGN_OR_RETURN(const bool is_live, context_.is_live(instance_id));
      if (is_live)
        return Obstacle("the instance ", Quoted(instance_id), " exists again, here or in another realm");
    }
    if (const auto now = attributes_now_.find(instance_id); now != attributes_now_.end())
      *amount.mutable_attributes() = now->second;
    AddHeld(draft, amount, *report_.mutable_given());
    return Restock(draft, effect, key, amount);
  }

  // What one inventory loses and another gains is a transfer. The rest is destroyed, or made.
  void NoteFlows() {
    std::map<std::string, std::map<std::string, int64_t>> gains;
    for (const v1::HeldItems& held : report_.taken())
      gains[held.items().item_id()][held.inventory_id()] -= held.items().quantity();
    for (const v1::HeldItems& held : report_.given())
      gains[held.items().item_id()][held.inventory_id()] += held.items().quantity();
    for (auto& [item_id, by_inventory] : gains) {
      for (auto& [from, loss] : by_inventory) {
        for (auto& [to, gain] : by_inventory) {
          const int64_t moved = std::min(-loss, gain);
          if (moved <= 0) continue;
          NoteTransfer(*context_.drafts.Find(from), *context_.drafts.Find(to), item_id, moved);
          loss += moved;
          gain -= moved;
        }
      }
      for (const auto& [id, gain] : by_inventory)
        context_.drafts.Find(id)->NoteFlow(gain > 0 ? v1::FLOW_KIND_ADDED : v1::FLOW_KIND_REMOVED, item_id,
                                           std::abs(gain));
    }
  }

  const PastRequest& request_;
  const UndoContext& context_;
  v1::RevertedRequest report_;
  // Of the instances that it has taken back, unless the request had patched them.
  std::map<std::string, Attributes> attributes_now_;
};

}  // namespace

absl::Status CheckOwnerIsHere(const Owner& owner) {
  return owner.moved_to.empty() ? absl::OkStatus()
                                : OwnerMoved(owner.id, owner.moved_to, "move it back first");
}

absl::StatusOr<v1::RevertedRequest> Undo(const PastRequest& request, const UndoContext& context) {
  return Undoing(request, context).Run();
}

}  // namespace lairkeep::inventory
