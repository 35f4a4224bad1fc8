#include "client/link.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "common/base/errors.h"
#include "common/base/status.h"

namespace lairkeep::client {

Link::Link(std::string name, const Endpoint& endpoint, const Options& options, Loop& loop)
    : name_(std::move(name)), endpoint_(endpoint), options_(options), loop_(loop) {}

Link::Stub& Link::stub() {
  if (!stub_) {
    // Prepare() adds the credential instead, since Judge() must know which one was sent.
    Endpoint anonymous = endpoint_;
    anonymous.credential = nullptr;
    // Room for a batch's wrapping around the largest reply.
    grpc::ChannelArguments arguments;
    arguments.SetMaxReceiveMessageSize(5 << 20);
    stub_.emplace(OpenChannel(anonymous, arguments));
  }
  return *stub_;
}

absl::StatusOr<std::string> Link::Authorize() const {
  if (endpoint_.address.empty()) return InvalidField(absl::StrCat("Options::", name_), "has no address");
  std::string credential = Credential();
  // gRPC would end the process.
  if (!std::ranges::all_of(credential, absl::ascii_isprint)) {
    return InvalidField(absl::StrCat("the credential of Options::", name_),
                        "has a line break or another character that is not printable ASCII");
  }
  if (credential.empty()) return credential;
  if (endpoint_.WouldExposeCredential()) {
    return InvalidField(
        absl::StrCat("Options::", name_),
        absl::StrCat("would send its credential to ", endpoint_.address,
                     " as plain text; set its `tls`, or `plaintext` on a network that you trust"));
  }
  return credential;
}

void Link::Prepare(grpc::ClientContext& context, const std::string& credential, absl::Duration timeout) {
  if (!credential.empty()) context.AddMetadata(kAuthorization, AsBearer(credential));
  if (timeout != absl::InfiniteDuration()) context.set_deadline(absl::ToChronoTime(absl::Now() + timeout));
}

Failure Link::Judge(const absl::Status& error, const std::string& credential) {
  if (!TokenOf(error).empty()) NoteAnswer();
  if (absl::IsUnauthenticated(error)) {
    if (options_.on_unauthenticated) options_.on_unauthenticated(error);
    if (Credential() != credential) return Failure::kBusy;
  }
  const Failure failure = Classify(error);
  return failure == Failure::kUnreachable && !answered_ && !options_.wait_for_service ? Failure::kBarred
                                                                                      : failure;
}

absl::Duration Link::PauseAfter(int failures) {
  return Pause(failures, options_.first_pause, options_.longest_pause, random_);
}

std::string MethodPath(const google::protobuf::Message& request) {
  const google::protobuf::Descriptor& type = *request.GetDescriptor();
  return absl::StrCat("/", type.file()->service(0)->full_name(), "/",
                      absl::StripSuffix(type.name(), "Request"));
}

}  // namespace lairkeep::client
