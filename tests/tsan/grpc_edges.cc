// Debian's gRPC and Abseil are not instrumented, so ThreadSanitizer sees none of their synchronisation, and
// would take every hand-over through them for a race. Suppressing reports by stack would also hide real races
// in our reactors, which run inside gRPC. Instead this wraps the calls that hand work over, and declares the
// orderings that they guarantee. Nothing in our own code is suppressed.
#include <dlfcn.h>
#include <grpc/grpc.h>
#include <grpcpp/support/server_callback.h>
#include <sanitizer/tsan_interface.h>

#include "absl/synchronization/mutex.h"

namespace {

template <typename Function>
Function* Real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

// The library's own version of the member function that calls this.
template <typename Function>
__attribute__((noinline)) Function* RealMethod() {
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  return Real<Function>(caller.dli_sname);
}

// Only their addresses are used.
char servers_started;
char calls_released;

grpc_event Completed(grpc_event event) {
  if (event.type != GRPC_OP_COMPLETE) return event;
  __tsan_acquire(&servers_started);
  __tsan_acquire(event.tag);
  return event;
}

}  // namespace

extern "C" {

// What those libraries do to their own memory through memcpy, free and the like is not ours to judge.
const char* __tsan_default_options() { return "ignore_noninstrumented_modules=1"; }

// Starting a server happens before any call to it.
void grpc_server_start(grpc_server* server) {
  static auto* const real = Real<decltype(grpc_server_start)>(__func__);
  __tsan_release(&servers_started);
  real(server);
}

// A call is released after its last reaction, and a server's shutdown waits for all of its calls.
void grpc_call_unref(grpc_call* call) {
  static auto* const real = Real<decltype(grpc_call_unref)>(__func__);
  __tsan_release(&calls_released);
  real(call);
}

void grpc_server_destroy(grpc_server* server) {
  static auto* const real = Real<decltype(grpc_server_destroy)>(__func__);
  __tsan_acquire(&calls_released);
  real(server);
}

// Starting an operation happens before its completion.
grpc_call_error grpc_call_start_batch(grpc_call* call, const grpc_op* ops, size_t count, void* tag,
                                      void* reserved) {
  static auto* const real = Real<decltype(grpc_call_start_batch)>(__func__);
  __tsan_release(tag);
  return real(call, ops, count, tag, reserved);
}

grpc_event grpc_completion_queue_next(grpc_completion_queue* queue, gpr_timespec deadline, void* reserved) {
  static auto* const real = Real<decltype(grpc_completion_queue_next)>(__func__);
  return Completed(real(queue, deadline, reserved));
}

int grpc_completion_queue_thread_local_cache_flush(grpc_completion_queue* queue, void** tag, int* ok) {
  static auto* const real = Real<decltype(grpc_completion_queue_thread_local_cache_flush)>(__func__);
  const int found = real(queue, tag, ok);
  if (found != 0) Completed({.type = GRPC_OP_COMPLETE, .tag = *tag});
  return found;
}

}  // extern "C"

// A call ends when its count of reactions reaches zero, and the last step of that count may be the library's.
void grpc::internal::ServerCallbackCall::ScheduleOnDone(bool inline_ondone) {
  static auto* const real = RealMethod<void(ServerCallbackCall*, bool)>();
  __tsan_acquire(&callbacks_outstanding_);
  real(this, inline_ondone);
}

// gRPC's locks are these.
void absl::Mutex::Lock() {
  static auto* const real = RealMethod<void(Mutex*)>();
  real(this);
  __tsan_acquire(this);
}

void absl::Mutex::Unlock() {
  static auto* const real = RealMethod<void(Mutex*)>();
  __tsan_release(this);
  real(this);
}

void absl::CondVar::Wait(Mutex* mutex) {
  static auto* const real = RealMethod<void(CondVar*, Mutex*)>();
  __tsan_release(mutex);
  real(this, mutex);
  __tsan_acquire(mutex);
}
