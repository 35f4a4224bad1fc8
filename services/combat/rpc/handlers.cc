#include "combat/rpc/handlers.h"

#include <type_traits>

#include "combat/host/admission.h"
#include "combat/rpc/delivery_calls.h"
#include "combat/rpc/replay_call.h"
#include "combat/rpc/requests.h"
#include "combat/rpc/stored_calls.h"
#include "combat/sim/errors.h"
#include "combat/store/damage.h"
#include "common/dispatch/batch_call.h"

namespace lairkeep::combat::rpc {
namespace {

// Lets the owner's own answer arrive first when it is the one that has waited too long.
constexpr absl::Duration kHopMargin = absl::Seconds(1);

// Moves the parts of `answer` that this kind of reply has.
template <typename Response>
void Fill(stored::Answer& answer, Response& response) {
  response.set_replayed(answer.replayed());
  if constexpr (requires { response.encounter(); })
    response.mutable_encounter()->Swap(answer.mutable_encounter());
  if constexpr (requires { response.verdicts(); })
    response.mutable_verdicts()->Swap(answer.mutable_verdicts());
  if constexpr (requires { response.fence(); }) response.set_fence(answer.fence());
  if constexpr (requires { response.hits(); }) response.mutable_hits()->Swap(answer.mutable_hits());
  if constexpr (requires { response.events(); }) {
    response.mutable_events()->Swap(answer.mutable_events());
    response.set_more_events(answer.more_events());
    response.set_ticks_left(answer.ticks_left());
  }
  if constexpr (requires { response.tick(); }) {
    response.set_tick(answer.tick());
    response.set_epoch(answer.epoch());
  }
}

}  // namespace

Handlers::Handlers(host::Host& host)
    : host_(host),
      router_(host),
      calls_("calls in progress", host.settings().max_calls),
      watches_(router_, host.settings()) {}

template <typename Request>
absl::Status Handlers::AtFight(const CallPtr& call, const Request& request, bool repeatable,
                               UnaryCall::Local local, std::function<void()> if_set_aside) {
  LK_ASSIGN_OR_RETURN(Hop hop, Hop::Of(*call));
  LK_ASSIGN_OR_RETURN(store::Key key, KeyOf(request));
  if constexpr (requires { request.fence(); }) LK_RETURN_IF_ERROR(CheckRange("fence", request.fence(), 0));
  LK_ASSIGN_OR_RETURN(host::Quota::Share share, calls_.TakeOne());
  share.Resize(1 + request.GetCachedSize() / host::kBytesPerCall);
  const auto routed = std::make_shared<UnaryCall>(std::move(share), router_, call,
                                                  host_.settings().max_wait + kHopMargin, std::move(local));
  routed->key = std::move(key);
  routed->hop = std::move(hop);
  routed->repeatable = repeatable;
  if constexpr (requires { request.observer(); }) routed->fence = host::FenceOfReader(request);
  routed->if_set_aside = std::move(if_set_aside);
  router_.Route(routed);
  return absl::OkStatus();
}

template <typename Request, typename Response>
absl::Status Handlers::Write(const CallPtr& call, const Request& request, Response& response) {
  const auto local = [this, &request, &response](const auto& fight,
                                                 const std::shared_ptr<UnaryCall>& routed) {
    absl::StatusOr<host::Write> write = ToWrite(routed->caller(), request);
    if (!write.ok()) return routed->Conclude(write.status());
    if constexpr (requires { request.fence(); }) write->fence = request.fence();
    std::vector<v1::Player> joining;
    if (write->command.has_player()) joining.push_back(write->command.player());
    host::Admit(host_.inventory(), routed->key.realm, std::move(joining), "",
                [fight, routed, &response,
                 write = *std::move(write)](const absl::StatusOr<host::Admitted>& admitted) mutable {
                  write.precondition = admitted.status();
                  if (admitted.ok() && !admitted->players.empty())
                    *write.command.mutable_player() = admitted->players.front();
                  fight->Submit(
                      std::move(write), routed->options(),
                      routed->Then([&response](stored::Answer& answer) { Fill(answer, response); }));
                });
  };
  std::function<void()> if_set_aside;
  if constexpr (std::is_same_v<Request, v1::EndEncounterRequest>)
    if_set_aside = [this, call, &request, &response] { EndSetAside(call, request.encounter_id(), response); };
  return AtFight(call, request, !request.request_id().empty(), local, std::move(if_set_aside));
}

void Handlers::EndSetAside(const CallPtr& call, const std::string& encounter_id,
                           v1::EndEncounterResponse& response) {
  const auto end = [key = store::Key{call->realm, encounter_id},
                    &response](postgres::Connection& connection) {
    auto ended = store::EndSetAside(connection, key);
    if (!ended.ok()) return ContentionAsOutage(ended.status());
    if (!ended->has_value()) return host::NotOwner();
    const v1::Encounter& encounter = *response.mutable_encounter() = **std::move(ended);
    return encounter.status() == v1::ENCOUNTER_STATUS_ENDED ? absl::OkStatus()
                                                            : sim::EncounterOver(encounter.status());
  };
  if (const absl::Status queued = FinishOnWorker(call, host_.workers(), end); !queued.ok())
    call->Finish(queued);
}

absl::Status Handlers::FromDatabase(const CallPtr& call,
                                    std::function<absl::Status(postgres::Connection&)> job) {
  LK_ASSIGN_OR_RETURN(host::Quota::Share share, calls_.TakeOne());
  return FinishOnWorker(call, host_.workers(),
                        [share = std::make_shared<host::Quota::Share>(std::move(share)),
                         job = std::move(job)](postgres::Connection& connection) { return job(connection); });
}

template <typename Request, typename Response>
absl::Status Handlers::Read(const CallPtr& call, const Request& request, Response& response) {
  return FromDatabase(call,
                      [&](postgres::Connection& connection) { return Serve(connection, request, response); });
}

absl::Status Handlers::CreateEncounter(const CallPtr& call, const v1::CreateEncounterRequest& request,
                                       v1::CreateEncounterResponse& response) {
  LK_ASSIGN_OR_RETURN(host::NewFight fight, ToNewFight(call->caller, request));
  LK_ASSIGN_OR_RETURN(host::Quota::Share share, calls_.TakeOne());
  host_.Create(std::move(fight), call->deadline,
               [share = std::make_shared<host::Quota::Share>(std::move(share)), call,
                &response](absl::StatusOr<stored::Answer> answer) {
                 if (answer.ok()) Fill(*answer, response);
                 call->Finish(answer.status());
               });
  return absl::OkStatus();
}

absl::Status Handlers::GetEncounter(const CallPtr& call, const v1::GetEncounterRequest& request,
                                    v1::GetEncounterResponse& response) {
  return AtFight(call, request, true,
                 [&response](const auto& fight, const std::shared_ptr<UnaryCall>& routed) {
                   fight->Describe(routed->options(), routed->Then([&response](v1::Encounter& encounter) {
                     response.mutable_encounter()->Swap(&encounter);
                   }));
                 });
}

absl::Status Handlers::ListEvents(const CallPtr& call, const v1::ListEventsRequest& request,
                                  v1::ListEventsResponse& response) {
  LK_ASSIGN_OR_RETURN(const host::EventQuery query, ToQuery(request));
  const auto fill = [&response](host::EventPage& page) {
    response.Swap(&page.reply);
    if (page.more) response.set_next_page_token(NextPageToken(response));
  };
  return AtFight(call, request, true,
                 [query, fill](const auto& fight, const std::shared_ptr<UnaryCall>& routed) {
                   fight->ListEvents(query, routed->options(), routed->Then(fill));
                 });
}

absl::Status Handlers::PutBoss(const CallPtr& call, const v1::PutBossRequest& request,
                               v1::PutBossResponse& response) {
  LK_RETURN_IF_ERROR(Check(request));
  return FromDatabase(call, [this, call, &request, &response](postgres::Connection& connection) {
    return host::PutBoss(connection, host_.inventory(), request,
                         host::RequestKey(call->caller.Name(), request.request_id()), response);
  });
}

template <typename Request, typename Response>
absl::Status Handlers::ChangeDelivery(const CallPtr& call, const Request& request, Response& response) {
  return FromDatabase(call, [this, &request, &response](postgres::Connection& connection) {
    absl::Status status = ContentionAsOutage(Change(connection, host_.inventory(), request, response));
    if (status.ok()) host_.delivery_worker().Wake();
    return status;
  });
}

absl::Status Handlers::ErasePlayer(const CallPtr& call, const v1::ErasePlayerRequest& request,
                                   v1::ErasePlayerResponse& response) {
  LK_RETURN_IF_ERROR(FirstError({CheckId("player_id", request.player_id()), CheckLogged(request)}));
  return FinishOnWorker(call, host_.eraser().worker(),
                        [this, &request, &response](postgres::Connection& connection) {
                          return ContentionAsOutage(host_.eraser().Erase(connection, request, response));
                        });
}

absl::Status Handlers::GetReplay(const CallPtr& call, const v1::GetReplayRequest& request,
                                 v1::GetReplayResponse& response) {
  return FinishOnWorker(call, host_.replay_worker(), [&request, &response](postgres::Connection& connection) {
    return ServeReplay(connection, request, response);
  });
}

void Handlers::AddRoutes(Dispatcher& dispatcher) {
  dispatcher.Add(this, &Handlers::CreateEncounter);
  dispatcher.Add(this, &Handlers::GetEncounter);
  dispatcher.Add(this, &Handlers::ListEvents);
  dispatcher.Add(this, &Handlers::GetReplay);
  dispatcher.Add(this, &Handlers::PutBoss);
  dispatcher.Add(this, &Handlers::ErasePlayer);
  dispatcher.Add(this, &Handlers::ChangeDelivery<v1::RetryDeliveryRequest, v1::RetryDeliveryResponse>);
  dispatcher.Add(this, &Handlers::ChangeDelivery<v1::RedirectDeliveryRequest, v1::RedirectDeliveryResponse>);
  dispatcher.Add(this, &Handlers::ChangeDelivery<v1::DiscardDeliveryRequest, v1::DiscardDeliveryResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::JoinEncounterRequest, v1::JoinEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::LeaveEncounterRequest, v1::LeaveEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::EndEncounterRequest, v1::EndEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::PauseEncounterRequest, v1::PauseEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::ResumeEncounterRequest, v1::ResumeEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::AcquireFenceRequest, v1::AcquireFenceResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::SubmitInputsRequest, v1::SubmitInputsResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::StepEncounterRequest, v1::StepEncounterResponse>);
  dispatcher.Add(this, &Handlers::Write<v1::ApplyRadialDamageRequest, v1::ApplyRadialDamageResponse>);
  dispatcher.Add(this, &Handlers::Read<v1::ListEncountersRequest, v1::ListEncountersResponse>);
  dispatcher.Add(this, &Handlers::Read<v1::GetRecordingRequest, v1::GetRecordingResponse>);
  dispatcher.Add(this, &Handlers::Read<v1::GetBossRequest, v1::GetBossResponse>);
  dispatcher.Add(this, &Handlers::Read<v1::ListBossesRequest, v1::ListBossesResponse>);
  dispatcher.Add(this, &Handlers::Read<v1::ListDeliveriesRequest, v1::ListDeliveriesResponse>);
  watches_.AddRoutes(dispatcher);
  batches_.AddRoute(dispatcher);
  AddBatchCall<v1::BatchCallRequest, v1::BatchCallResponse>(dispatcher);
}

}  // namespace lairkeep::combat::rpc
