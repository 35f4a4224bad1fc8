#include "inventory/store/offer_commands.h"

#include <algorithm>
#include <functional>

#include "common/base/status.h"
#include "inventory/economy/economy.h"
#include "inventory/economy/errors.h"
#include "inventory/economy/offers.h"
#include "inventory/store/errors.h"
#include "inventory/store/links.h"
#include "inventory/store/offer_rows.h"
#include "inventory/store/owners.h"

namespace lairkeep::inventory {
namespace {

// `amount` is 1, 0 or -1. An owner that has been erased gets no row back.
absl::Status CountOffers(RowEdits& rows, const std::string& owner_id, int64_t Owner::* count, int amount) {
  if (owner_id.empty() || amount == 0) return absl::OkStatus();
  LK_ASSIGN_OR_RETURN(Owner owner, Owner::Load(rows, owner_id));
  owner.*count = std::max<int64_t>(owner.*count + amount, 0);
  if (owner.exists || amount > 0) owner.Save(rows);
  return absl::OkStatus();
}

// Keeps the owners' counts in step. A blank offer is none.
absl::Status Recount(RowEdits& rows, const v1::Offer& before, const v1::Offer& after) {
  const v1::Offer& named = before.offer_id().empty() ? after : before;
  LK_RETURN_IF_ERROR(CountOffers(rows, named.owner_id(), &Owner::offers_from,
                                 int{HoldsGoods(after)} - int{HoldsGoods(before)}));
  return CountOffers(rows, named.to_owner_id(), &Owner::offers_to, int{IsOpen(after)} - int{IsOpen(before)});
}

absl::Status SaveOffer(const Workbench& bench, const v1::Offer& before, v1::Offer offer) {
  LK_RETURN_IF_ERROR(Recount(bench.rows, before, offer));
  bench.rows.Put(OfferKey(offer.offer_id()), OfferCells(offer, bench.drafts.rulebook().now));
  PutLink(bench.rows, offer.to_owner_id(), offer.escrow_inventory_id(), LinkRole::kParty);
  PutLink(bench.rows, offer.accepted_by(), offer.escrow_inventory_id(), LinkRole::kParty);
  PutLink(bench.rows, offer.owner_id(), offer.escrow_inventory_id(), LinkRole::kMaker);
  HideFrom(bench.drafts.rulebook().player, offer);
  *bench.outcome.mutable_receipt()->mutable_offer() = std::move(offer);
  return absl::OkStatus();
}

class Creation final : public Command {
 public:
  explicit Creation(v1::CreateOfferRequest request) : request_(std::move(request)) {
    request_.clear_fences();
  }

  int64_t Fingerprint() const override { return FingerprintOf(request_); }
  size_t bytes() const override { return request_.ByteSizeLong(); }
  Locks NamedLocks() const override { return {{request_.inventory_id()}, {OfferKey(request_.offer_id())}}; }
  absl::Status FindLocks(Connection& /*connection*/, const std::string& /*realm*/, bool /*again*/,
                         FoundLocks& found) override {
    found.inventory_ids = {EscrowId(request_.offer_id())};
    return absl::OkStatus();
  }
  std::vector<RowKey> RowsFor(const v1::Inventory& first, const Catalog& /*catalog*/) const override {
    return {Owner::Key(first.owner_id()),
            Owner::Key(request_.to_owner_id().empty() ? first.owner_id() : request_.to_owner_id())};
  }

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const v1::Offer offer, MakeOffer(request_, bench.drafts));
    if (bench.was_erased(offer.escrow_inventory_id())) return OfferExists(offer.offer_id());
    const OfferRules& rules = bench.drafts.rulebook().catalog.economy()->offers;
    LK_ASSIGN_OR_RETURN(const Owner maker, Owner::Load(bench.rows, offer.owner_id()));
    if (maker.offers_from >= rules.max_open_from_owner)
      return TooManyOffers("the owner has too many offers that are open or wait to be claimed",
                           rules.max_open_from_owner);
    if (!offer.to_owner_id().empty()) {
      LK_ASSIGN_OR_RETURN(const Owner addressee, Owner::Load(bench.rows, offer.to_owner_id()));
      if (addressee.offers_to >= rules.max_open_to_owner)
        return TooManyOffers("too many offers to that owner are open", rules.max_open_to_owner);
    }
    return SaveOffer(bench, {}, offer);
  }

 private:
  v1::CreateOfferRequest request_;
};

// Any command on an offer that exists. Who made it, and from where, never changes, so it can be read first.
class OnOffer : public Command {
 public:
  using Act = std::function<absl::Status(const Workbench&, v1::Offer&)>;

  OnOffer(std::string offer_id, Act act, int64_t fingerprint = 0, std::vector<std::string> inventory_ids = {},
          std::string owner_id = {})
      : offer_id_(std::move(offer_id)),
        act_(std::move(act)),
        fingerprint_(fingerprint),
        inventory_ids_(std::move(inventory_ids)),
        named_owner_id_(std::move(owner_id)) {}

  int64_t Fingerprint() const override { return fingerprint_; }
  Locks NamedLocks() const override {
    Locks locks{{inventory_ids_.begin(), inventory_ids_.end()}, {OfferKey(offer_id_)}};
    // So that its fence counts.
    if (!named_owner_id_.empty()) locks.rows.push_back(Owner::Key(named_owner_id_));
    return locks;
  }

  absl::Status FindLocks(Connection& connection, const std::string& realm, bool /*again*/,
                         FoundLocks& found) override {
    LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> offer, ReadOffer(connection, realm, offer_id_));
    was_found_ = offer.has_value();
    if (!offer) return absl::OkStatus();
    found.inventory_ids = {offer->escrow_inventory_id(), offer->inventory_id()};
    AddEnrolmentRows(offer->owner_id(), offer->to_owner_id(), found.rows);
    return absl::OkStatus();
  }

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> before, Load(bench));
    if (!before || !MaySee(bench.drafts.rulebook().player, *before)) return OfferNotFound(offer_id_);
    if (IsBeingErased(bench, *before)) return OfferNotFound(offer_id_);
    v1::Offer offer = *before;
    LK_RETURN_IF_ERROR(act_(bench, offer));
    LK_ASSIGN_OR_RETURN(const Owner maker, Owner::Load(bench.rows, offer.owner_id()));
    if (maker.frozen && !bench.overrides_freeze) return OwnerFrozen("the offer's maker");
    return SaveOffer(bench, *before, std::move(offer));
  }

 protected:
  absl::StatusOr<std::optional<v1::Offer>> Load(const Workbench& bench) const {
    LK_ASSIGN_OR_RETURN(std::optional<v1::Offer> offer, LoadOffer(bench.rows, offer_id_));
    if (!offer) return offer;
    if (!was_found_) return LocksOutdated();
    // Its maker may since have joined an account.
    LK_ASSIGN_OR_RETURN(const Owner maker, Owner::Load(bench.rows, offer->owner_id()));
    if (maker.exists) offer->set_account_id(maker.account_id);
    return offer;
  }

  static bool IsBeingErased(const Workbench& bench, const v1::Offer& offer) {
    const Draft& escrow = *bench.drafts.Find(offer.escrow_inventory_id());
    return !escrow.exists() || (HoldsGoods(offer) && escrow.inventory().deleted());
  }

  const std::string offer_id_;

 private:
  const Act act_;
  const int64_t fingerprint_;
  const std::vector<std::string> inventory_ids_;
  const std::string named_owner_id_;
  bool was_found_ = false;
};

class Forgetting final : public OnOffer {
 public:
  Forgetting(const std::string& offer_id, std::string owner_id)
      : OnOffer(offer_id, nullptr), owner_id_(std::move(owner_id)) {}

  absl::Status Apply(const Workbench& bench) const override {
    LK_ASSIGN_OR_RETURN(const std::optional<v1::Offer> before, Load(bench));
    if (before && (before->owner_id() == owner_id_ || IsBeingErased(bench, *before))) {
      LK_RETURN_IF_ERROR(Recount(bench.rows, *before, {}));
      bench.rows.Remove(OfferKey(offer_id_));
    } else if (before) {
      v1::Offer offer = *before;
      if (IsOpen(offer)) LK_RETURN_IF_ERROR(CancelOffer(owner_id_, offer, bench.drafts));
      // Its maker stands in as the addressee, so that it does not come to look like a public offer.
      if (offer.to_owner_id() == owner_id_) offer.set_to_owner_id(offer.owner_id());
      if (offer.accepted_by() == owner_id_) offer.clear_accepted_by();
      offer.clear_message();
      LK_RETURN_IF_ERROR(SaveOffer(bench, *before, std::move(offer)));
    }
    PutLink(bench.rows, owner_id_, EscrowId(offer_id_), LinkRole::kMentioned);
    return absl::OkStatus();
  }

 private:
  const std::string owner_id_;
};

template <typename Request>
std::vector<std::string> InventoriesOf(const Request& request) {
  return {request.inventory_ids().begin(), request.inventory_ids().end()};
}

}  // namespace

std::unique_ptr<Command> OfferCommand(const v1::CreateOfferRequest& request) {
  return std::make_unique<Creation>(request);
}

std::unique_ptr<Command> OfferCommand(const v1::AcceptOfferRequest& request) {
  const auto accept = [named = request.inventory_ids_size(), overflow = request.overflow()](
                          const Workbench& bench, v1::Offer& offer) {
    return AcceptOffer(named, overflow, offer, bench.drafts, *bench.outcome.mutable_receipt());
  };
  return std::make_unique<OnOffer>(request.offer_id(), accept, FingerprintOf(request),
                                   InventoriesOf(request));
}

std::unique_ptr<Command> OfferCommand(const v1::CancelOfferRequest& request) {
  const auto cancel = [owner_id = request.owner_id()](const Workbench& bench, v1::Offer& offer) {
    return CancelOffer(owner_id, offer, bench.drafts);
  };
  return std::make_unique<OnOffer>(request.offer_id(), cancel, FingerprintOf(request),
                                   std::vector<std::string>(), request.owner_id());
}

std::unique_ptr<Command> OfferCommand(const v1::ClaimOfferRequest& request) {
  const auto claim = [named = request.inventory_ids_size()](const Workbench& bench, v1::Offer& offer) {
    return ClaimOffer(named, offer, bench.drafts, *bench.outcome.mutable_receipt());
  };
  return std::make_unique<OnOffer>(request.offer_id(), claim, FingerprintOf(request), InventoriesOf(request));
}

std::unique_ptr<Command> ExpireOfferCommand(const std::string& offer_id) {
  return std::make_unique<OnOffer>(offer_id, [](const Workbench& bench, v1::Offer& offer) {
    ExpireOffer(offer, bench.drafts);
    return absl::OkStatus();
  });
}

std::unique_ptr<Command> ForgetPartyCommand(const std::string& offer_id, const std::string& owner_id) {
  return std::make_unique<Forgetting>(offer_id, owner_id);
}

}  // namespace lairkeep::inventory
