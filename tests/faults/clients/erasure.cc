#include "tests/faults/clients/erasure.h"

#include <future>
#include <stop_token>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/substitute.h"
#include "tests/faults/clients/world.h"

namespace lairkeep::faults {
namespace {

// In these, $0 is the guest's name.
constexpr char kOpenShop[] = R"(request_id: 'open-$0'
  operations {kind: OPERATION_KIND_CREATE inventory_id: '$0-shop' owner_id: 'keeper'})";
constexpr char kArrive[] = R"(request_id: 'arrive-$0'
  operations {kind: OPERATION_KIND_CREATE inventory_id: '$0' owner_id: '$0'}
  operations {kind: OPERATION_KIND_ADD inventory_id: '$0' item_id: 'sword' quantity: 1})";
constexpr char kSell[] = R"(request_id: 'sell-$0' operations {
  kind: OPERATION_KIND_TRANSFER inventory_id: '$0' to_inventory_id: '$0-shop' item_id: 'sword' quantity: 1})";
constexpr char kSucceed[] = R"(request_id: 'succeed-$0'
  operations {kind: OPERATION_KIND_CREATE inventory_id: '$0' owner_id: 'heir'}
  operations {kind: OPERATION_KIND_ADD inventory_id: '$0' item_id: 'sword' quantity: 1})";

absl::StatusOr<bags::TransactResponse> TransactAside(Caller& caller, absl::string_view text,
                                                     const std::string& name) {
  return caller.AskText(&BagStub::Transact, kAside + absl::Substitute(text, name));
}

void RetryBoth(Caller& caller, const std::string& name) {
  for (const char* text : {kArrive, kSell}) {
    const auto answer = TransactAside(caller, text, name);
    if (answer.ok() && !answer->replayed())
      caller.journal().Violated("no retry is applied again after an erasure", absl::Substitute(text, name));
  }
}

}  // namespace

void EraseAmongRetries(Caller& caller, const std::string& name) {
  test::Must(TransactAside(caller, kOpenShop, name));
  test::Must(TransactAside(caller, kArrive, name));
  const int64_t last_version = test::Must(TransactAside(caller, kSell, name)).versions(0).version();

  std::stop_source erased;
  auto retries = std::async(std::launch::async, [&, own = caller.Fork()]() mutable {
    while (!erased.stop_requested()) RetryBoth(own, name);
    RetryBoth(own, name);
  });
  const absl::Status erasure = [&] {
    const absl::Cleanup stop = [&] { erased.request_stop(); };
    return caller.AskText(&BagStub::EraseOwner, absl::StrCat(kAside, "owner_id: '", name, "'")).status();
  }();
  retries.get();
  test::Must(erasure);

  Journal& journal = caller.journal();
  const auto heir = TransactAside(caller, kSucceed, name);
  if (!heir.ok()) return journal.Violated("an erased inventory stays erased", heir.status().ToString());
  if (heir->versions(0).version() <= last_version)
    journal.Violated("an erased inventory's versions are not used again", name);
  RetryBoth(caller, name);
  for (const std::string& bag : {name, name + "-shop"}) {
    const auto read =
        test::Must(caller.AskText(&BagStub::GetInventory, absl::StrCat(kAside, "inventory_id: '", bag, "'")));
    if (HeldIn(read.inventory()) != Amounts{{"sword", 1}})
      journal.Violated("an erasure duplicates nothing", read.ShortDebugString());
  }
}

}  // namespace lairkeep::faults
