#pragma once

#include <deque>
#include "common/base/clock.h"
#include "inventory/rpc/requests.h"
#include "inventory/store/batch_sql.h"
#include "inventory/store/catalog_cache.h"
#include "inventory/store/store_sql.h"
#include "inventory/store/unlocked_sql.h"
#include "tests/inventory/rpc/cluster.h"

namespace lairkeep::inventory {

// Takes one write through the store's steps by hand, so that a test can act between them.
class StoreSteps : public Cluster {
 protected:
  StoreSteps() {
    NeedDirectConnection(database, "every write takes the locks and is planned anew");
    Must(connection.CheckWritable());
  }

  Writes& NewWrites(const std::vector<std::string>& transactions) {
    Writes& writes = writes_.emplace_back();
    for (const std::string& transaction : transactions) {
      const auto request = Parse<v1::TransactRequest>(transaction);
      Write& write = *writes.emplace_back(Must(ToWrite(request)));
      write.realm = request.realm().empty() ? "default" : request.realm();
      write.Prepare();
    }
    return writes;
  }

  Batches& NewBatch(const std::vector<std::string>& transactions) {
    return batches_.emplace_back(BatchesOf(NewWrites(transactions)));
  }

  Batches& DecidedUnlocked(const std::vector<std::string>& transactions) {
    Batches& batches = NewBatch(transactions);
    const absl::Time now = Must(ReadUnlocked(connection, batches)).value_or(absl::UnixEpoch());
    for (Batch& batch : batches) {
      batch.catalog_edition = catalogs.edition();
      batch.now_micros = absl::ToUnixMicros(now);
      Must(Decide(*catalog_, no_conditions, batch));
    }
    return batches;
  }

  // As if it had been decided just now, however slowly the test runs.
  bool StoresUnlocked(Batches& batches, absl::Duration decided_from_now = {},
                      absl::Duration deciding_took = {}) {
    const absl::Time began = SteadyNow() - deciding_took;
    const int64_t micros =
        Must(connection.Script("SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint"))[0].Int(0);
    return Must(StoreUnlocked(connection, batches, {absl::FromUnixMicros(micros) + decided_from_now, began},
                              Repeats::kLookFirst));
  }

  template <typename... Texts>
  Batches& DecidedLocked(const Texts&... transactions) {
    return Decided(NewBatch({transactions...}));
  }

  Batches& Decided(Batches& batches) {
    Must(LoadBatches(connection, batches));
    for (Batch& batch : batches) Must(Decide(*catalog_, no_conditions, batch));
    return batches;
  }

  Connection connection{database.Serving("inventory"), postgres::kPatient, postgres::Planning::kOnce};
  CatalogCache catalogs;
  const CustomConditions no_conditions;

 private:
  const std::shared_ptr<const Catalog> catalog_ = Must(catalogs.Refresh(connection));
  std::deque<Writes> writes_;
  std::deque<Batches> batches_;
};

}  // namespace lairkeep::inventory
