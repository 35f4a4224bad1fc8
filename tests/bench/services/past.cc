#include "tests/bench/services/past.h"

#include <future>
#include <vector>

#include "common/base/random_id.h"
#include "common/channel/channel.h"
#include "common/postgres/connection.h"
#include "inventory/rpc/service.h"
#include "lairkeep/inventory/v1/inventory_service.grpc.pb.h"
#include "tests/support/expect.h"
#include "tools/load/bags.h"

namespace lairkeep::bench {
namespace {

using test::Must;

constexpr int64_t kPastChanges = 100;
constexpr char kModelRealm[] = "model";

// Change number n, counted over all the bags, happens n microseconds after the first. Its request id is the
// nth of evenly spaced ones. So every index is filled in order, which is quick, and still spans all random
// ids.
constexpr char kPastChangesView[] = R"sql(
  CREATE TEMPORARY TABLE model AS
    SELECT h.version, h.change, o.fingerprint, o.result, position(convert_to(o.key, 'UTF8') IN h.change) AS key_at,
           position('bag-'::bytea IN o.result) AS id_at
    FROM inventory.history h LEFT JOIN inventory.outcomes o ON position(convert_to(o.key, 'UTF8') IN h.change) > 0
    ORDER BY h.version;
  CREATE TEMPORARY VIEW past AS
    SELECT i.realm, i.id, m.*, i.created_micros + m.version - 1 AS at_micros,
           rpad(lpad(to_hex((i.created_micros + m.version - first) * step), 15, '0'), 32, '0') AS key
    FROM (SELECT min(created_micros) AS first, (1::bigint << 60) / (sum(version)::bigint + 1) AS step
          FROM inventory.inventories WHERE realm <> 'model') scale,
         (SELECT realm, id, created_micros FROM inventory.inventories WHERE realm <> 'model' ORDER BY id) i,
         LATERAL (SELECT * FROM model WHERE i.id IS NOT NULL OFFSET 0) m)sql";

constexpr char kCopyHistory[] = R"sql(
  INSERT INTO inventory.history
  SELECT realm, id, version, at_micros, CASE WHEN version = 1 THEN 0 ELSE at_micros - 1 END,
         coalesce(overlay(change PLACING convert_to(key, 'UTF8') FROM key_at), change) FROM past)sql";

// The fingerprints stay the model's, which matters to nobody who does not repeat these request ids.
constexpr char kCopyOutcomes[] = R"sql(
  INSERT INTO inventory.outcomes
  SELECT realm, key, fingerprint, at_micros, overlay(result PLACING convert_to(id, 'UTF8') FROM id_at)
  FROM past WHERE result IS NOT NULL)sql";

constexpr postgres::Statement kCopyBags{R"sql(
  WITH realm AS (INSERT INTO inventory.realms VALUES ($1::text))
  INSERT INTO inventory.inventories
  SELECT $1::text, id, id, $3::bigint, $2::bigint + (n - 1) * $3::bigint, $2::bigint + n * $3::bigint - 1, checksum,
         false, false, state
  FROM unnest($4::text[], $5::bigint[], $6::bytea[]) WITH ORDINALITY t(id, checksum, state, n))sql"};

inventory::v1::Inventory LiveModelsLife(const postgres::Database& database) {
  using Stub = inventory::v1::InventoryService::Stub;
  const auto server = Must(inventory::StartInventory({}, database, {}));
  const load::Bags model{.realm = kModelRealm, .count = 1};
  Must(load::CreateBags({server->address()}, model));
  Stub stub(OpenChannel(server->address()));
  inventory::v1::PickUpItemRequest request;
  request.set_realm(model.realm);
  request.set_inventory_id(load::BagId(0));
  request.set_item_id(model.item);
  request.set_quantity(1);
  inventory::v1::Inventory bag;
  while (bag.version() <= kPastChanges) {
    request.set_request_id(RandomId());
    bag = Must(Call(stub, &Stub::PickUpItem, request)).inventory();
  }
  return bag;
}

}  // namespace

void WritePast(const postgres::Database& database, const std::string& realm, int bags, absl::Time start) {
  using postgres::Array;
  inventory::v1::Inventory bag = LiveModelsLife(database);
  Array ids = Array::OfText(), checksums = Array::OfBigint(), states = Array::OfBytes();
  for (int number = 0; number < bags; ++number) {
    bag.set_inventory_id(load::BagId(number));
    bag.set_owner_id(bag.inventory_id());
    const std::string state = bag.SerializeAsString();
    ids.Add(bag.inventory_id());
    checksums.Add(inventory::Checksum(state));
    states.Add(state);
  }
  postgres::Connection connection(database, postgres::kPatient);

  Must(connection.Run(kCopyBags, {realm, absl::ToUnixMicros(start), bag.version(), ids, checksums, states}));
  // A temporary view belongs to one connection, so each copy makes its own.
  std::vector<std::future<void>> copies;
  for (const char* copy : {kCopyHistory, kCopyOutcomes}) {
    copies.push_back(std::async(std::launch::async, [&database, copy] {
      postgres::Connection own(database, postgres::kPatient);
      Must(own.Script(kPastChangesView));
      Must(own.Script(copy));
    }));
  }
  for (std::future<void>& copy : copies) copy.get();
  Must(connection.Script("VACUUM ANALYZE"));
}

}  // namespace lairkeep::bench
