#include "client/sender.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "client/batch_call.h"
#include "client/link.h"
#include "common/api/batch_limits.h"

namespace lairkeep::client {
namespace {

constexpr int kPromptCalls = 16;
// Smaller than a service allows, so that it can begin on one batch while the game makes the next.
constexpr size_t kCallsPerBatch = 128;
constexpr size_t kBytesPerBatch = 256 << 10;

// A token has two dots. A player may not batch, and has too few calls to gain by it.
bool MayBeToken(const std::string& credential) { return std::ranges::count(credential, '.') == 2; }

// A batch has one credential and one deadline.
bool GoTogether(const Attempt& a, const Attempt& b) {
  return a.credential == b.credential && absl::AbsDuration(a.timeout - b.timeout) <= a.timeout / 20;
}

}  // namespace

bool Sender::TakePromptPlace() {
  if (link_.loop().polling()) return false;
  const bool first = std::exchange(last_poll_, link_.loop().polls()) != link_.loop().polls();
  return first || in_progress_ < kPromptCalls;
}

void Sender::Send(Attempt attempt) {
  const size_t bytes = attempt.request->ByteSizeLong();
  const bool alone =
      bytes > api::kMaxBatchedRequestBytes || MayBeToken(attempt.credential) || TakePromptPlace();
  ++in_progress_;
  if (alone) return SendAlone(std::move(attempt));
  if (!gathered_.empty() && !GoTogether(gathered_.front(), attempt)) Flush();
  gathered_.push_back(std::move(attempt));
  gathered_bytes_ += bytes;
  if (gathered_.size() == kCallsPerBatch || gathered_bytes_ >= kBytesPerBatch) Flush();
}

void Sender::Flush() {
  if (gathered_.empty()) return;
  gathered_bytes_ = 0;
  std::vector<Attempt> attempts = std::exchange(gathered_, {});
  attempts.size() == 1 ? SendAlone(std::move(attempts.front())) : StartBatchCall(link_, std::move(attempts));
}

void Sender::SendAlone(Attempt attempt) {
  struct Call {
    Attempt attempt;
    grpc::ClientContext context;
    // It lives in the context's memory, so it must go first.
    std::unique_ptr<grpc::ClientAsyncResponseReader<google::protobuf::Message>> reader;
    grpc::Status status;
  };
  const auto call = std::make_shared<Call>();
  call->attempt = std::move(attempt);
  Link::Prepare(call->context, call->attempt.credential, call->attempt.timeout);
  call->reader = link_.stub().PrepareUnaryCall(&call->context, MethodPath(*call->attempt.request),
                                               *call->attempt.request, link_.loop().queue());
  call->reader->StartCall();
  call->reader->Finish(call->attempt.response, &call->status, link_.loop().Tag(call->context, [call](bool) {
    call->attempt.done(FromGrpc(call->status));
  }));
}

}  // namespace lairkeep::client
