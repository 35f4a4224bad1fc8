// Calls by way of BatchCall.
#pragma once

#include <grpcpp/client_context.h>
#include <grpcpp/support/sync_stream.h>
#include <memory>
#include <string>
#include "absl/strings/strip.h"
#include "common/channel/channel.h"

namespace lairkeep::test {

template <typename Batch>
void AddCall(Batch& batch, const google::protobuf::Message& request) {
  auto& call = *batch.add_calls();
  call.set_method(std::string(absl::StripSuffix(request.GetDescriptor()->name(), "Request")));
  call.set_request(request.SerializeAsString());
}

template <typename Result>
absl::Status StatusOf(const Result& result) {
  return {static_cast<absl::StatusCode>(result.code()), result.error()};
}

// Gives what the request would get by itself, from a batch in which it is alone.
template <typename Response, typename Stub, typename Batch, typename Replies>
absl::StatusOr<Response> CallInBatch(
    Stub& stub,
    std::unique_ptr<grpc::ClientReader<Replies>> (Stub::*batch_call)(grpc::ClientContext*, const Batch&),
    const google::protobuf::Message& request, absl::Duration timeout = absl::Minutes(1)) {
  Batch batch;
  AddCall(batch, request);
  grpc::ClientContext context;
  context.set_deadline(absl::ToChronoTime(absl::Now() + timeout));
  const auto reader = (stub.*batch_call)(&context, batch);
  Replies all;
  for (Replies message; reader->Read(&message);) all.MergeFrom(message);
  absl::Status status = FromGrpc(reader->Finish());
  if (all.replies().empty() && !status.ok()) return status;
  Response response;
  if (all.replies_size() != 1 || !response.ParseFromString(all.replies(0).response()))
    return absl::DataLossError("BAD_BATCH: " + all.ShortDebugString());
  if (all.replies(0).code() != 0) return StatusOf(all.replies(0));
  return response;
}

}  // namespace lairkeep::test
