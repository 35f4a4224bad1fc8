#include "common/postgres/citus.h"

#include "common/base/status.h"

namespace lairkeep::postgres {
namespace {

constexpr Statement kLocalTables{R"sql(
  SELECT $1::text || '.' || quote_ident(relname),
         EXISTS (SELECT FROM pg_attribute WHERE attrelid = c.oid AND attname = 'realm')
  FROM pg_class c
  WHERE relnamespace = $1::text::regnamespace AND relkind = 'r' AND relname <> 'lineage'
    AND NOT EXISTS (SELECT FROM pg_dist_partition WHERE logicalrelid = c.oid AND (partmethod = 'h' OR repmodel = 't'))
  ORDER BY relname <> 'realms', relname)sql"};
constexpr Statement kSplitByRealm{
    "SELECT create_distributed_table($1::text::regclass, 'realm', colocate_with => $2::text)"};
constexpr Statement kCopyEverywhere{"SELECT create_reference_table($1::text::regclass)"};
constexpr Statement kDropLocalRows{"SELECT truncate_local_data_after_distributing_table($1::text::regclass)"};

}  // namespace

absl::StatusOr<int> DistributeTables(Connection& connection, const std::string& schema) {
  const std::string realms = schema + ".realms";
  LK_ASSIGN_OR_RETURN(const Rows tables, connection.Run(kLocalTables, {schema}));
  for (const Row table : tables) {
    const absl::string_view name = table.View(0);
    const absl::string_view beside = name == realms ? absl::string_view("default") : realms;
    absl::Status status = (table.Bool(1) ? connection.Run(kSplitByRealm, {name, beside})
                                         : connection.Run(kCopyEverywhere, {name}))
                              .status();
    // Citus leaves the rows that it copied behind, where no query or erasure would reach them.
    if (status.ok()) status = connection.Run(kDropLocalRows, {name}).status();
    LK_RETURN_IF_ERROR(Locate(status, "distributing " + std::string(name)));
  }
  return tables.size();
}

}  // namespace lairkeep::postgres
