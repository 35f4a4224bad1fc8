// Calls both services from a game loop. docs/client.md is the guide.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "client/options.h"
#include "client/reply.h"
#include "common/base/status.h"

namespace lairkeep::client {

struct Core;

// A client starts no thread and takes no lock. It, its mirrors and its watchers belong to one thread at a
// time. Callbacks run only inside Poll(), PollUntil() and Call(), and may use or destroy anything but the
// client.
class Client {
 public:
  explicit Client(Options options);
  // Cancels what is under way, without calling back. Destroy its mirrors and watchers first.
  ~Client();

  // Starts any unary call of either service, and gives its request id, which is made up if the request has
  // none. Every attempt carries the same one. Two calls may reach the service in either order.
  template <typename Request>
  std::string Send(Request request, OnReply<Request> done = {}) {
    const auto reply = std::make_shared<Reply<Request>>();
    reply->request = std::move(request);
    Start(Exchange::Of(reply, std::move(done)));
    return reply->request_id;
  }

  // The same, but it polls until the reply is there: for tools and loading screens. Not from a callback.
  template <typename Request>
  Reply<Request> Call(Request request) {
    const auto reply = std::make_shared<Reply<Request>>();
    reply->request = std::move(request);
    Await(Exchange::Of(reply, {}));
    return std::move(*reply);
  }

  // While many are in progress, calls are gathered into batches. This sends the last batch now,
  // and not at the next Poll(): call it at the end of a frame.
  void Flush();

  // Handles whatever has arrived, after waiting up to `wait` if nothing has. Call it every frame.
  void Poll(absl::Duration wait = absl::ZeroDuration());
  // Polls until `condition` holds, and says whether it does.
  bool PollUntil(const std::function<bool()>& condition, absl::Duration timeout);

  // Whether every call and every mirror's write has been answered. Wait for this before exiting.
  bool idle() const;

  // Stops adding an owner's fence to writes, as it has since AcquireFence. Call it when the player has left,
  // and never because of FENCED.
  void ReleaseFence(const std::string& owner_id);

  // The items, as last fetched. It is empty, at version 0, until the first mirror is ready.
  const inventory::Catalog& catalog() const;

 private:
  friend class EncounterWatcher;
  friend class InventoryMirror;
  friend class OwnerMirror;

  void Start(Exchange exchange);
  void Await(Exchange exchange);

  const std::unique_ptr<Core> core_;
};

}  // namespace lairkeep::client
