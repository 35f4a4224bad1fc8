#include "tests/support/any_call.h"

#include <google/protobuf/descriptor.pb.h>
#include <google/protobuf/reflection.h>
#include <google/protobuf/text_format.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/impl/codegen/proto_utils.h>

#include "common/channel/channel.h"
#include "tests/support/expect.h"

namespace lairkeep::test {
namespace {

using google::protobuf::Message;

std::unique_ptr<Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

const google::protobuf::FieldDescriptor* FieldOf(const Message& message, const std::string& name) {
  return message.GetDescriptor()->FindFieldByName(name);
}

bool IsClosing(const Message& message) {
  const auto* reason = FieldOf(message, "reason");
  return reason != nullptr && message.GetReflection()->HasField(message, reason);
}

// The entries of the list `list` in the reflection reply's part `part`.
template <typename Entry>
void Reflect(const std::shared_ptr<grpc::Channel>& channel, const std::string& request,
             const std::string& part, const std::string& list,
             const std::function<void(const Entry&)>& take) {
  const auto reply =
      Must(CallByName(channel, "grpc.reflection.v1alpha.ServerReflection.ServerReflectionInfo", request));
  const Message& inner = reply->GetReflection()->GetMessage(*reply, FieldOf(*reply, part));
  for (const Entry& entry : inner.GetReflection()->GetRepeatedFieldRef<Entry>(inner, FieldOf(inner, list)))
    take(entry);
}

}  // namespace

absl::StatusOr<std::unique_ptr<Message>> CallByName(const std::shared_ptr<grpc::Channel>& channel,
                                                    const std::string& method, const std::string& request) {
  const auto* found = google::protobuf::DescriptorPool::generated_pool()->FindMethodByName(method);
  if (found == nullptr) throw std::runtime_error("this program does not know " + method);
  const std::unique_ptr<Message> sent = NewMessage(found->input_type());
  if (!google::protobuf::TextFormat::ParseFromString(request, sent.get()))
    throw std::runtime_error("cannot parse: " + request);

  grpc::CompletionQueue queue;
  const auto await = [&] {
    void* tag = nullptr;
    bool ok = false;
    return queue.Next(&tag, &ok) && ok;
  };
  grpc::ClientContext context;
  context.set_deadline(absl::ToChronoTime(absl::Now() + absl::Minutes(1)));
  const std::string path = absl::StrCat("/", found->service()->full_name(), "/", found->name());
  const auto call = grpc::TemplatedGenericStub<Message, Message>(channel).PrepareCall(&context, path, &queue);
  call->StartCall(&queue);
  if (await()) {
    call->WriteLast(*sent, {}, &queue);
    await();
  }
  std::unique_ptr<Message> reply = NewMessage(found->output_type());
  call->Read(reply.get(), &queue);
  const bool answered = await() && !(found->server_streaming() && IsClosing(*reply));
  if (answered) context.TryCancel();
  grpc::Status status;
  call->Finish(&status, &queue);
  await();
  if (!answered && !status.ok()) return FromGrpc(status);
  return reply;
}

std::vector<std::string> ReflectedMethods(const std::shared_ptr<grpc::Channel>& channel) {
  std::vector<std::string> methods;
  Reflect<Message>(
      channel, "list_services: '*'", "list_services_response", "service", [&](const Message& entry) {
        const std::string name = entry.GetReflection()->GetString(entry, FieldOf(entry, "name"));
        Reflect<std::string>(
            channel, "file_containing_symbol: '" + name + "'", "file_descriptor_response",
            "file_descriptor_proto", [&](const std::string& bytes) {
              google::protobuf::FileDescriptorProto file;
              file.ParseFromString(bytes);
              for (const auto& service : file.service()) {
                for (const auto& method : service.method())
                  methods.push_back(absl::StrCat(file.package(), ".", service.name(), ".", method.name()));
              }
            });
      });
  return methods;
}

std::string Health(const std::shared_ptr<grpc::Channel>& channel, const std::string& service) {
  const auto reply = CallByName(channel, "grpc.health.v1.Health.Check", "service: '" + service + "'");
  if (!reply.ok()) return reply.status().ToString();
  return (*reply)->GetReflection()->GetEnum(**reply, FieldOf(**reply, "status"))->name();
}

}  // namespace lairkeep::test
