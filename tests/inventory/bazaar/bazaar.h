// Random callers of every command of the economy, and a ledger of what each holder must then have. The model
// test and the fault harness both run it, in realms of its own.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "common/base/mutex.h"
#include "common/channel/channel.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/support/expect.h"
#include "tests/support/proto.h"

namespace lairkeep::bazaar {

namespace bags = inventory::v1;
using Stub = bags::InventoryService::Stub;

// One thread's way to the service.
class Line {
 public:
  using Attempt = absl::FunctionRef<absl::Status(Stub&, absl::Duration timeout)>;
  // It makes attempts, at any replica, until one has a definite answer.
  using Persist = std::function<void(const google::protobuf::Message& request, Attempt attempt)>;

  Line(Persist persist, uint64_t seed) : persist_(std::move(persist)), random_(seed) {}

  template <typename Request, typename Response>
  absl::StatusOr<Response> Ask(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&, Response*),
                               const std::string& text) {
    const auto request = test::Parse<Request>(text);
    absl::StatusOr<Response> result;
    persist_(request, [&](Stub& stub, absl::Duration timeout) {
      return (result = Call(stub, method, request, timeout)).status();
    });
    return result;
  }

  // From 0 up to `count`.
  int Below(size_t count) { return static_cast<int>(random_() % count); }

 private:
  const Persist persist_;
  std::mt19937_64 random_;
};

class Bazaar {
 public:
  static constexpr int kTraders = 5;
  static constexpr int kBoxesPerOwner = 9;
  static constexpr int kCharmsPerRealm = 12;
  static constexpr int kPurse = 1'000'000;
  static constexpr char kRealms[2][7] = {"fair", "fair-2"};

  // It replaces the economy.
  explicit Bazaar(Line& line);

  // One random request, or a few that belong together. Any thread. Throws at an answer that is never right.
  void Act(Line& line);

  // Once nothing acts any more. By the rule that is broken.
  std::map<std::string, std::string> Violations(Line& line);

  // How often each command has succeeded. Any thread.
  std::map<std::string, int> successes();
  static std::vector<std::string> Commands();

 private:
  // By item, with a unique one under its own id.
  using Holdings = std::map<std::string, int64_t>;
  using Amounts = google::protobuf::RepeatedPtrField<bags::ItemAmount>;

  struct Deal {
    bags::Offer offer;
    std::vector<bags::OfferState> endings;
  };

  // A request whose answer may not be its last word, since an earlier attempt could still arrive.
  struct Doubt {
    std::string realm;
    std::string request_id;
    std::string once_key;
    bool acknowledged = false;
  };

  void RunExchange(Line& line);
  void CreateOffer(Line& line);
  void EndOffer(Line& line);
  void Rearrange(Line& line);
  void Import(Line& line);
  void Move(Line& line);
  void SpendAsMover(Line& line);
  void Fence(Line& line);

  void CheckHoldings(Line& line, std::map<std::string, std::string>& violations);
  void CheckMover(Line& line, std::map<std::string, std::string>& violations);

  static std::string Trader(int index) { return absl::StrCat("trader-", index); }
  static void Count(const Amounts& amounts, int sign, Holdings& holdings);
  std::string Header(const std::string& realm = kRealms[0]);
  // Whether it succeeded. It counts that, and throws unless it is one of these refusals.
  bool Expect(const std::string& command, const absl::Status& status,
              const std::set<std::string>& refusals = {});

  std::atomic<int64_t> requests_ = 0;
  Mutex mutex_;
  std::map<std::string, int> successes_ ABSL_GUARDED_BY(mutex_);
  // What each owner must have. The goods of its offers count until they are accepted.
  std::map<std::string, Holdings> ledger_ ABSL_GUARDED_BY(mutex_);
  std::map<std::string, int64_t> runs_ ABSL_GUARDED_BY(mutex_);  // By exchange, and by exchange and owner.
  std::vector<Deal> deals_ ABSL_GUARDED_BY(mutex_);
  std::vector<Doubt> spends_ ABSL_GUARDED_BY(mutex_);
  std::vector<std::string> let_through_
      ABSL_GUARDED_BY(mutex_);  // Writes with a fence that was known to be old.
};

}  // namespace lairkeep::bazaar
