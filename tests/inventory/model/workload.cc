#include "tests/inventory/model/workload.h"

#include <atomic>
#include <future>
#include <random>

#include "tests/inventory/support/operations.h"
#include "tests/inventory/support/replica.h"
#include "tests/inventory/support/show.h"
#include "tests/support/batched.h"
#include "tests/support/database.h"
#include "tools/audit/audit.h"

namespace lairkeep::model {
namespace {

using namespace test;  // NOLINT(google-build-using-namespace)
using Stub = InventoryCaller::Stub;

Request RandomRequest(std::mt19937& random) {
  const auto below = [&](int64_t limit) { return static_cast<int>(random() % limit); };
  const std::string items[] = {"potion", "gem", "sword"};
  // More consuming keeps the bags from staying full. More trades make up for how few can succeed.
  const Request::Kind extra[] = {Request::kConsume, Request::kConsume, Request::kTrade, Request::kTrade};
  const int kind = below(Request::kKinds + std::ssize(extra));
  Request request{
      .kind = kind < Request::kKinds ? static_cast<Request::Kind>(kind) : extra[kind - Request::kKinds],
      .bags = {below(kBags)}};
  request.item = items[below(3)];
  request.count = 1 + below(MaxStack(request.item));
  request.other_item = items[below(3)];
  request.from_slot = 1 + below(4);
  request.to_slot = 1 + (request.from_slot + below(3)) % 4;
  if (request.kind == Request::kTrade)
    request.bags.push_back((request.bags[0] + 1 + below(kBags - 1)) % kBags);
  return request;
}

std::string Text(const Request& request) {
  const std::string bag = absl::StrCat(request.bags[0]), other = absl::StrCat(request.bags.back());
  const std::string expected = absl::StrCat(" expected_version: ", request.expected_version, " ");
  const std::string some = Some(request.count, request.item) + expected;
  switch (request.kind) {
    case Request::kPickUp:
      return Op("ADD", bag, some + kLeave);
    case Request::kMail:
      return Op("ADD", bag, some + test::kMail);
    case Request::kClaim:
      return Op("CLAIM", bag, "item_id: '" + request.item + "'" + expected);
    case Request::kConsume:
      return Op("REMOVE", bag, some);
    case Request::kMove:
      return Op("MOVE", bag,
                absl::StrCat("slot: ", request.from_slot, " to_slot: ", request.to_slot, expected, kLeave));
    case Request::kCraft:
      return Op("REMOVE", bag, some) + Add(bag, 1, request.other_item);
    default:
      return Transfer(bag, other, some) + Transfer(other, bag, Some(1, request.other_item));
  }
}

class Workload {
 public:
  Workload() {
    for (int bag = 0; bag < kBags; ++bag)
      Must(replicas_[0].Call(&Stub::Transact, Create(absl::StrCat(bag), 4)));
  }

  Log Run(uint32_t seed, int callers, int requests_each) {
    std::vector<std::future<void>> calling, others;
    calling.reserve(callers);
    others.reserve(kBags + 3);
    for (int i = 0; i < callers; ++i)
      calling.push_back(Start([=, this] { Ask(seed * 1000 + i, requests_each); }));
    for (int bag = 0; bag < kBags; ++bag) others.push_back(Start([=, this] { Follow(seed + bag, bag); }));
    others.push_back(Start([this] { PatchCatalog(); }));
    others.push_back(Start([=, this] { WriteNextDoor(seed); }));
    others.push_back(Start([this] { AuditLive(); }));
    for (auto& thread : calling) thread.wait();
    finished_ = true;
    for (auto* threads : {&calling, &others}) {
      for (auto& thread : *threads) thread.get();
    }
    for (int bag = 0; bag < kBags; ++bag) log_.final_bags.push_back(replicas_[1].Get(absl::StrCat(bag)));
    return std::move(log_);
  }

 private:
  static std::future<void> Start(std::function<void()> work) {
    return std::async(std::launch::async, std::move(work));
  }

  static int64_t Committed(postgres::Connection& connection, int bag) {
    static constexpr postgres::Statement kVersion{
        "SELECT version FROM inventory.inventories WHERE realm = 'default' AND id = $1::text"};
    return Must(connection.Run(kVersion, {absl::StrCat(bag)}))[0].Int(0);
  }

  template <typename Entry>
  void Note(std::vector<Entry> Log::* list, Entry entry) {
    MutexLock lock(mutex_);
    (log_.*list).push_back(std::move(entry));
  }

  void Ask(uint32_t seed, int count) {
    std::mt19937 random(seed);
    postgres::Connection direct(database_, postgres::kPatient);
    for (int i = 0; i < count; ++i) {
      Asked asked{.request_id = absl::StrCat(seed, "-", i), .request = RandomRequest(random)};
      for (const int bag : asked.request.bags) asked.versions_before.push_back(Committed(direct, bag));
      if (random() % 8 == 0) asked.request.expected_version = asked.versions_before[0];
      const std::string text = "request_id: '" + asked.request_id + "'" + Text(asked.request);
      const bool batched = i % 3 == 0;
      const auto send = [&](size_t replica) {
        InventoryReplica& to = replicas_[replica % 2];
        return batched ? CallInBatch<inventory::v1::TransactResponse>(
                             to.stub(), &Stub::BatchCall, Parse<inventory::v1::TransactRequest>(text))
                       : to.Call(&Stub::Transact, text);
      };
      // Once; or on both replicas at the same time; or again afterwards.
      const size_t first = random() % 2, manner = random() % 4;
      auto twin =
          manner == 0 ? std::async(std::launch::async, send, first + 1) : decltype(std::async(send, first))();
      asked.replies.push_back(send(first));
      if (const auto& reply = asked.replies[0]; reply.ok()) {
        Note(&Log::sightings, {reply->versions(0).version(), Committed(direct, asked.request.bags[0])});
      }
      if (manner <= 1) asked.replies.push_back(manner == 0 ? twin.get() : send(first + 1));
      for (const int bag : asked.request.bags) asked.versions_after.push_back(Committed(direct, bag));
      Note(&Log::asked, std::move(asked));
    }
  }

  // Reads a few messages, hangs up, and resumes on either replica, until it has the last version.
  void Follow(uint32_t seed, int bag) {
    std::mt19937 random(seed);
    postgres::Connection direct(database_, postgres::kPatient);
    Watched watched{.bag = bag};
    for (int64_t version = 0; !finished_ || version < Committed(direct, bag);) {
      const auto watcher =
          replicas_[random() % 2].Watch(absl::StrCat("inventory_id: '", bag, "' after_version: ", version));
      for (int left = 1 + static_cast<int>(random() % 30); left > 0; --left) {
        const auto message = watcher->Next().value();
        if (message.kind() == inventory::v1::WATCH_KIND_HEARTBEAT && finished_) break;
        if (message.kind() == inventory::v1::WATCH_KIND_HEARTBEAT) continue;
        Note(&Log::sightings, {message.version(), Committed(direct, bag)});
        watched.messages.push_back(message);
        version = message.version();
      }
    }
    Note(&Log::watched, std::move(watched));
  }

  // Another realm, with the same ids of bags and requests, whose writes share commits with the model's.
  void WriteNextDoor(uint32_t seed) {
    const std::string realm = "realm: 'next-door' ";
    for (int bag = 0; bag < kBags; ++bag)
      Must(replicas_[0].Call(&Stub::Transact, realm + Create(absl::StrCat(bag), 1)));
    for (int i = 0; !finished_; ++i, absl::SleepFor(absl::Milliseconds(2))) {
      const auto reply = Must(replicas_[i / 7 % 2].Call(
          &Stub::Transact, absl::StrCat(realm, "request_id: '", seed * 1000, "-", i, "'",
                                        Add(absl::StrCat(i % kBags), 1, "gold"))));
      if (reply.replayed() || reply.inventories(0).stacks(0).quantity() != i / kBags + 1)
        Note(&Log::audit_faults, "next door: " + reply.ShortDebugString());
    }
  }

  void PatchCatalog() {
    for (int64_t max_stack = 1; max_stack <= 20; ++max_stack) {
      Must(replicas_[max_stack % 2].Call(&Stub::PutItems,
                                         absl::StrCat("items { item_id: 'ore' max_stack: ", max_stack, "}")));
      const std::string id = absl::StrCat("patch", max_stack);
      const auto reply =
          replicas_[1 - max_stack % 2].Call(&Stub::Transact, Create(id, 1) + Add(id, 99, "ore", kLeave));
      Note(&Log::patches, {max_stack, Must(reply).results(1).added()});
    }
  }

  // While the writes go on, and once more after them.
  void AuditLive() {
    for (bool last = false; !last; absl::SleepFor(absl::Milliseconds(300))) {
      last = finished_;
      Must(
          inventory::Audit(database_, [this](const std::string& fault) { Note(&Log::audit_faults, fault); }));
    }
  }

  const postgres::Database database_ = NewDatabase("inventory");
  const inventory::InventoryOptions options_{
      .writer = {.patience = absl::Seconds(25)},
      .feed = {.heartbeat = absl::Milliseconds(50), .poll = absl::Milliseconds(200)}};
  InventoryReplica replicas_[2] = {InventoryReplica(database_, options_),
                                   InventoryReplica(database_, options_)};
  std::atomic<bool> finished_ = false;
  Mutex mutex_;
  Log log_;
};

}  // namespace

Log RunWorkload(uint32_t seed, int callers, int requests_each) {
  return Workload().Run(seed, callers, requests_each);
}

std::string Show(const inventory::v1::Inventory& bag) {
  inventory::v1::Inventory slots = bag;
  slots.clear_mailbox();
  std::string text = test::Slots(slots);
  for (const auto& entry : bag.mailbox())
    absl::StrAppend(&text, " +", entry.quantity(), " ", entry.item_id());
  return text;
}

}  // namespace lairkeep::model
