#include "tools/import/content_apply.h"

#include "absl/strings/str_cat.h"
#include "combat/content/compile.h"
#include "common/base/status.h"
#include "common/base/text.h"
#include "common/channel/channel.h"
#include "lairkeep/combat/v1/combat_service.grpc.pb.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"

namespace lairkeep::content {
namespace {

class ContentWriter {
 public:
  ContentWriter(const LiveContent& live, const ApplyOptions& options, std::ostream& out)
      : options_(options),
        out_(out),
        inventory_(OpenChannel(options.inventory)),
        combat_(OpenChannel(options.combat)),
        catalog_version_(live.catalog.version()),
        economy_version_(live.economy.version) {}

  // The economy can be checked only against the items that are stored. PlanContent has checked it with the
  // new.
  absl::Status Check(const ContentPlan& plan) {
    LK_RETURN_IF_ERROR(PutItems(plan.items.items, /*dry_run=*/true));
    if (!plan.last_items.empty()) LK_RETURN_IF_ERROR(PutItems(plan.first_items, /*dry_run=*/true));
    LK_RETURN_IF_ERROR(CheckEconomyIsUnchanged());
    if (plan.economy && plan.items.added == 0)
      LK_RETURN_IF_ERROR(PutEconomy(*plan.economy, /*dry_run=*/true));
    for (const TextChange& boss : plan.bosses) LK_RETURN_IF_ERROR(PutBoss(boss, /*dry_run=*/true));
    return absl::OkStatus();
  }

  absl::Status Write(const ContentPlan& plan) {
    LK_RETURN_IF_ERROR(PutItems(plan.first_items, /*dry_run=*/false));
    for (const TextChange& boss : plan.bosses) {
      if (boss.precedes_economy) LK_RETURN_IF_ERROR(PutBoss(boss, /*dry_run=*/false));
    }
    if (plan.economy) LK_RETURN_IF_ERROR(PutEconomy(*plan.economy, /*dry_run=*/false));
    for (const TextChange& boss : plan.bosses) {
      if (!boss.precedes_economy) LK_RETURN_IF_ERROR(PutBoss(boss, /*dry_run=*/false));
    }
    return PutItems(plan.last_items, /*dry_run=*/false);
  }

 private:
  using InventoryStub = inventory::v1::InventoryService::Stub;
  using CombatStub = combat::v1::CombatService::Stub;

  static absl::Status ChangedMeanwhile(absl::string_view what) {
    return absl::AbortedError(absl::StrCat("someone else has changed ", what, " meanwhile"));
  }

  void Report(absl::string_view what, int64_t version) {
    out_ << what << " is now at version " << version << '\n' << std::flush;
  }

  absl::Status PutItems(const inventory::Items& items, bool dry_run) {
    if (items.empty()) return absl::OkStatus();
    inventory::v1::PutItemsRequest request;
    *request.mutable_items() = items;
    request.set_expected_version(catalog_version_);
    request.set_reason(options_.reason);
    request.set_dry_run(dry_run);
    LK_ASSIGN_OR_RETURN(const auto reply,
                        Call(inventory_, &InventoryStub::PutItems, request, absl::Minutes(10)));
    if (reply.version() != catalog_version_) Report("the catalogue", reply.version());
    catalog_version_ = reply.version();
    return absl::OkStatus();
  }

  absl::Status CheckEconomyIsUnchanged() {
    LK_ASSIGN_OR_RETURN(const auto now,
                        Call(inventory_, &InventoryStub::GetEconomy, inventory::v1::GetEconomyRequest()));
    return now.version() == economy_version_ ? absl::OkStatus() : ChangedMeanwhile("the economy");
  }

  absl::Status PutEconomy(const TextChange& economy, bool dry_run) {
    // To the service, 0 means any version.
    if (economy_version_ == 0) LK_RETURN_IF_ERROR(CheckEconomyIsUnchanged());
    inventory::v1::PutEconomyRequest request;
    request.set_text(economy.text);
    request.set_expected_version(economy_version_);
    request.set_reason(options_.reason);
    request.set_dry_run(dry_run);
    LK_ASSIGN_OR_RETURN(const auto reply, Call(inventory_, &InventoryStub::PutEconomy, request));
    if (!dry_run) Report("the economy", reply.version());
    return absl::OkStatus();
  }

  // 0 if it does not exist. `version` 0 asks for the newest.
  absl::StatusOr<int64_t> FindBossVersion(const std::string& boss_id, int64_t version) {
    combat::v1::GetBossRequest request;
    request.set_boss_id(boss_id);
    request.set_version(version);
    const auto reply = Call(combat_, &CombatStub::GetBoss, request);
    if (TokenOf(reply.status()) == "BOSS_NOT_FOUND") return 0;
    LK_RETURN_IF_ERROR(reply.status());
    return reply->boss().version();
  }

  // PutBoss takes no expected version, so this looks just before the put, and again after it.
  absl::Status PutBoss(const TextChange& boss, bool dry_run) {
    const std::string what = "the boss " + Quoted(boss.boss_id);
    LK_ASSIGN_OR_RETURN(const int64_t newest, FindBossVersion(boss.boss_id, 0));
    if (newest != boss.before.version) return ChangedMeanwhile(what);
    combat::v1::PutBossRequest request;
    request.set_text(boss.text);
    request.set_file_name(Printable(boss.path));
    request.set_dry_run(dry_run);
    LK_ASSIGN_OR_RETURN(const auto reply, Call(combat_, &CombatStub::PutBoss, request));
    for (const combat::v1::Diagnostic& found : reply.diagnostics()) {
      if (found.severity() != combat::v1::DIAGNOSTIC_SEVERITY_WARNING)
        return absl::InvalidArgumentError(combat::FormatDiagnostic(found));
    }
    if (dry_run) return absl::OkStatus();
    Report(what, reply.version());
    if (reply.version() <= newest + 1) return absl::OkStatus();
    // Versions also skip after a restore.
    LK_ASSIGN_OR_RETURN(const int64_t between, FindBossVersion(boss.boss_id, reply.version() - 1));
    if (between == 0) return absl::OkStatus();
    return absl::AbortedError(
        absl::StrCat("someone else put version ", between, " of ", what,
                     " at the same moment, and it has been replaced; GetBoss still gives it"));
  }

  const ApplyOptions& options_;
  std::ostream& out_;
  InventoryStub inventory_;
  CombatStub combat_;
  int64_t catalog_version_;
  const int64_t economy_version_;
};

absl::Status WithAdvice(const absl::Status& status, absl::string_view advice) {
  return status.ok() ? status : absl::Status(status.code(), absl::StrCat(status.message(), "; ", advice));
}

}  // namespace

absl::Status ApplyPlan(const ContentPlan& plan, const LiveContent& live, const ApplyOptions& options,
                       std::ostream& out) {
  if (!plan.items.cleared.empty() && !options.allow_clearing) {
    return absl::FailedPreconditionError(
        "nothing was changed, because the items marked with ! would lose values; if that is meant, pass "
        "--allow-clearing");
  }
  ContentWriter writer(live, options, out);
  LK_RETURN_IF_ERROR(WithAdvice(writer.Check(plan), "nothing was changed"));
  if (options.dry_run) return absl::OkStatus();
  return WithAdvice(writer.Write(plan), "`content diff` shows what is left to apply");
}

}  // namespace lairkeep::content
