#include "client/subscription.h"

#include "common/base/clock.h"

namespace lairkeep::client {

struct Subscription::Stream {
  void Abandon() {
    abandoned = true;
    context.TryCancel();
  }

  grpc::ClientContext context;
  // It lives in the context's memory, so it must go first.
  std::unique_ptr<grpc::ClientAsyncReaderWriter<google::protobuf::Message, google::protobuf::Message>> call;
  const google::protobuf::Message* request = nullptr;
  grpc::Status status;
  std::string credential;
  absl::Time heard = SteadyNow();
  bool abandoned = false;
};

void Subscription::Open() {
  if (stopped_) return;
  const auto stream = std::make_shared<Stream>();
  absl::StatusOr<std::string> credential = link_.Authorize();
  if (!credential.ok()) return Close(credential.status());
  stream_ = stream;
  stream->credential = *std::move(credential);
  Link::Prepare(stream->context, stream->credential);
  stream->request = &Resume();
  stream->call =
      link_.stub().PrepareCall(&stream->context, MethodPath(*stream->request), link_.loop().queue());
  stream->call->StartCall(Then(&Subscription::SendRequest));
  WatchForSilence(link_.options().silence_timeout);
}

void Subscription::Stop() {
  stopped_ = true;
  if (stream_ != nullptr) stream_->Abandon();
}

void Subscription::Tell(std::function<void()> task) {
  link_.loop().Post([self = shared_from_this(), task = std::move(task)] {
    if (!self->stopped_) task();
  });
}

void* Subscription::Then(void (Subscription::*next)()) {
  return link_.loop().Tag(stream_->context, [this, self = shared_from_this(), next](bool ok) {
    if (ok) return (this->*next)();
    stream_->call->Finish(&stream_->status,
                          link_.loop().Tag(stream_->context, [self](bool) { self->OnEnd(); }));
  });
}

void Subscription::SendRequest() {
  stream_->call->WriteLast(*stream_->request, {}, Then(&Subscription::Read));
}

void Subscription::Read() { stream_->call->Read(&Inbox(), Then(&Subscription::Handle)); }

void Subscription::Handle() {
  stream_->heard = SteadyNow();
  link_.NoteAnswer();
  const Heard heard = stream_->abandoned ? Heard::kFarewell : OnMessage();
  if (heard == Heard::kNonsense) stream_->Abandon();
  if (heard == Heard::kNews) {
    status_ = absl::OkStatus();
    failures_ = 0;
  }
  Read();
}

void Subscription::OnEnd() {
  const std::shared_ptr<Stream> stream = std::move(stream_);
  if (stopped_) return;
  absl::Status status = stream->abandoned ? absl::UnavailableError("the watch fell silent or out of step")
                                          : FromGrpc(stream->status);
  if (status.ok() || !IsTransient(link_.Judge(status, stream->credential))) return Close(std::move(status));
  status_ = std::move(status);
  failures_ = std::min(failures_ + 1, 1'000);
  link_.loop().After(link_.PauseAfter(failures_), [self = shared_from_this()] { self->Open(); });
}

void Subscription::Close(absl::Status status) {
  closed_ = true;
  status_ = std::move(status);
  OnClosed(status_);
}

// A frozen replica, or a network that drops everything, ends no stream.
void Subscription::WatchForSilence(absl::Duration delay) {
  link_.loop().After(delay, [weak_self = weak_from_this(), weak_stream = std::weak_ptr(stream_)] {
    const std::shared_ptr<Subscription> self = weak_self.lock();
    const std::shared_ptr<Stream> stream = weak_stream.lock();
    if (self == nullptr || stream == nullptr) return;
    const absl::Duration left = stream->heard + self->link_.options().silence_timeout - SteadyNow();
    if (left > absl::ZeroDuration()) return self->WatchForSilence(left);
    stream->Abandon();
  });
}

}  // namespace lairkeep::client
