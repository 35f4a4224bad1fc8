#pragma once

#include "combat/rpc/input_batches.h"
#include "combat/rpc/unary_call.h"
#include "combat/rpc/watches.h"
#include "lairkeep/combat/v1/combat_service.pb.h"

namespace lairkeep::combat::rpc {

// Each handler checks its request and passes it on; none waits.
class Handlers {
 public:
  explicit Handlers(host::Host& host);

  void AddRoutes(Dispatcher& dispatcher);
  void OnListening(int port) { watches_.OnListening(port); }
  void Drain() { watches_.Drain(); }

 private:
  absl::Status CreateEncounter(const CallPtr& call, const v1::CreateEncounterRequest& request,
                               v1::CreateEncounterResponse& response);
  absl::Status GetEncounter(const CallPtr& call, const v1::GetEncounterRequest& request,
                            v1::GetEncounterResponse& response);
  absl::Status ListEvents(const CallPtr& call, const v1::ListEventsRequest& request,
                          v1::ListEventsResponse& response);
  absl::Status GetReplay(const CallPtr& call, const v1::GetReplayRequest& request,
                         v1::GetReplayResponse& response);
  absl::Status PutBoss(const CallPtr& call, const v1::PutBossRequest& request, v1::PutBossResponse& response);
  absl::Status ErasePlayer(const CallPtr& call, const v1::ErasePlayerRequest& request,
                           v1::ErasePlayerResponse& response);
  template <typename Request, typename Response>
  absl::Status ChangeDelivery(const CallPtr& call, const Request& request, Response& response);
  template <typename Request, typename Response>
  absl::Status Write(const CallPtr& call, const Request& request, Response& response);
  template <typename Request, typename Response>
  absl::Status Read(const CallPtr& call, const Request& request, Response& response);

  // Has `local` run in the replica that holds the fight.
  template <typename Request>
  absl::Status AtFight(const CallPtr& call, const Request& request, bool repeatable, UnaryCall::Local local,
                       std::function<void()> if_set_aside = nullptr);
  void EndSetAside(const CallPtr& call, const std::string& encounter_id, v1::EndEncounterResponse& response);
  absl::Status FromDatabase(const CallPtr& call, std::function<absl::Status(postgres::Connection&)> job);

  host::Host& host_;
  Router router_;
  host::Quota calls_;
  Watches watches_;
  InputBatches batches_;
};

}  // namespace lairkeep::combat::rpc
