#pragma once

#include "client/catalog_feed.h"
#include "client/fights.h"
#include "client/link.h"
#include "client/owner_fences.h"
#include "client/reply.h"

namespace lairkeep::client {

// What a client shares with its mirrors and watchers.
struct Core {
  explicit Core(Options chosen) : options(std::move(chosen)) {
    loop.SetFlush([this] { Flush(); });
  }

  void Flush() {
    inventory.sender().Flush();
    combat.sender().Flush();
  }

  const Options options;
  Link inventory{"inventory", options.inventory, options, loop};
  Link combat{"combat", options.combat, options, loop};
  CatalogFeed catalog{inventory};
  Fights fights;
  OwnerFences owner_fences;
  // Those of Send() and Call(), and the mirrors with a write under way.
  int calls = 0;
  int busy_mirrors = 0;
  // Last, so that it goes first: the callbacks that it drops may own mirrors, which refer to the rest.
  Loop loop;
};

}  // namespace lairkeep::client
