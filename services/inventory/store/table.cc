#include "inventory/store/table.h"

#include <utility>
#include "absl/strings/str_join.h"
#include "absl/strings/substitute.h"
#include "common/base/errors.h"
#include "common/base/status.h"
#include "inventory/store/errors.h"

namespace lairkeep::inventory {
namespace {

using Columns = std::vector<Table::Column>;

// `pattern` for each column, where $0 is its name, $1 its type and $2 its parameter's number.
std::string ForColumns(const Columns& columns, absl::string_view pattern) {
  constexpr const char* kTypeNames[] = {"text", "bigint", "bytea"};
  std::vector<std::string> parts;
  for (const Table::Column& column : columns)
    parts.push_back(
        absl::Substitute(pattern, column.name, kTypeNames[static_cast<int>(column.type)], parts.size() + 3));
  return absl::StrJoin(parts, ", ");
}

Array ArrayOf(Table::Type type) {
  if (type == Table::Type::kBigint) return Array::OfBigint();
  return type == Table::Type::kText ? Array::OfText() : Array::OfBytes();
}

// Has `use` called for each table's run of rows.
template <typename RowMap, typename Use>
absl::Status ForEachTable(RowMap& rows, Use use) {
  for (auto first = rows.begin(), end = first; first != rows.end(); first = end) {
    while (end != rows.end() && end->first.table == first->first.table) ++end;
    LK_RETURN_IF_ERROR(use(*first->first.table, first, end));
  }
  return absl::OkStatus();
}

}  // namespace

// The statements have the forms of those in batch_sql.cc and store_sql.cc, for the same reasons.
Table::Table(std::string name, std::vector<Column> columns)
    : name_(std::move(name)),
      columns_(std::move(columns)),
      lock_sql_(
          absl::Substitute("SELECT t.key, found.* FROM unnest($$2::text[]) t(key), LATERAL (SELECT $1 FROM"
                           " inventory.$0 WHERE realm = $$1::text AND key = t.key LIMIT 1 FOR UPDATE) found",
                           name_, ForColumns(columns_, "$0"))),
      insert_sql_(absl::Substitute(
          "INSERT INTO inventory.$0 (realm, key, $1) SELECT r.realm, t.* FROM inventory.realms r,"
          " unnest($$2::text[], $2) t WHERE r.realm = $$1::text",
          name_, ForColumns(columns_, "$0"), ForColumns(columns_, "$$$2::$1[]"))),
      put_sql_(absl::StrCat(insert_sql_, " ON CONFLICT (realm, key) DO UPDATE SET ",
                            ForColumns(columns_, "$0 = excluded.$0"))),
      remove_sql_(absl::Substitute(
          "DELETE FROM inventory.$0 WHERE realm = $$1::text AND key = ANY($$2::text[])", name_)),
      remove_by_address_sql_(absl::Substitute(
          "DELETE FROM inventory.$0 WHERE ctid = ANY(ARRAY(SELECT found.ctid FROM unnest($$2::text[]) t(key),"
          " LATERAL (SELECT ctid FROM inventory.$0 WHERE realm = $$1::text AND key = t.key LIMIT 1) found))",
          name_)) {}

absl::StatusOr<Table::RowsByKey> Table::Lock(Connection& connection, const std::string& realm,
                                             const Array& keys) const {
  LK_ASSIGN_OR_RETURN(const Rows rows, connection.Run(lock_, {realm, keys}));
  RowsByKey found;
  for (const Row row : rows) {
    Cells& cells = found[row.Text(0)];
    for (int i = 1; const Column& column : columns_) {
      if (column.type == Type::kBigint) {
        cells.emplace_back(row.Int(i++));
      } else {
        cells.emplace_back(column.type == Type::kText ? row.Text(i++) : row.Bytes(i++));
      }
    }
  }
  return found;
}

absl::Status Table::Insert(Connection& connection, const std::string& realm, const RowsByKey& rows) const {
  return Store(connection, insert_, realm, rows);
}

absl::Status Table::Put(Connection& connection, const std::string& realm, const RowsByKey& rows) const {
  return Store(connection, put_, realm, rows);
}

absl::Status Table::Remove(Connection& connection, const std::string& realm, const Array& keys) const {
  if (keys.size() == 0) return absl::OkStatus();
  return connection.Run(connection.direct() ? remove_by_address_ : remove_, {realm, keys}).status();
}

absl::Status Table::Store(Connection& connection, const Statement& statement, const std::string& realm,
                          const RowsByKey& rows) const {
  if (rows.empty()) return absl::OkStatus();
  std::vector<Array> arrays = {Array::OfText()};
  for (const Column& column : columns_) arrays.push_back(ArrayOf(column.type));
  for (const auto& [key, cells] : rows) {
    if (cells.size() != columns_.size()) return DatabaseFault("a row does not fit the table " + name_);
    arrays[0].Add(key);
    for (size_t i = 0; i < cells.size(); ++i)
      std::visit([&](const auto& cell) { arrays[i + 1].Add(cell); }, cells[i]);
  }
  std::vector<postgres::Parameter> parameters = {realm};
  parameters.insert(parameters.end(), arrays.begin(), arrays.end());
  LK_ASSIGN_OR_RETURN(const Rows stored, connection.Run(statement, parameters));
  return stored.affected() == std::ssize(rows) ? absl::OkStatus() : DatabaseFault("a realm's row is missing");
}

absl::Status LockRows(Connection& connection, const std::string& realm, TableRows& rows) {
  return ForEachTable(rows, [&](const Table& table, auto first, auto end) -> absl::Status {
    Array keys = Array::OfText();
    for (; first != end; ++first) {
      if (!std::exchange(first->second.locked, true)) keys.Add(first->first.key);
    }
    if (keys.size() == 0) return absl::OkStatus();
    LK_ASSIGN_OR_RETURN(const Table::RowsByKey found, table.Lock(connection, realm, keys));
    for (const auto& [key, cells] : found) rows.at({&table, key}) = {cells, cells, true};
    return absl::OkStatus();
  });
}

absl::Status StoreRows(Connection& connection, const std::string& realm, const TableRows& rows) {
  return ForEachTable(rows, [&](const Table& table, auto first, auto end) -> absl::Status {
    Table::RowsByKey added, changed;
    Array removed = Array::OfText();
    for (; first != end; ++first) {
      const auto& [stored, current, locked] = first->second;
      if (locked && current == stored) continue;
      if (current) {
        (locked && !stored ? added : changed).emplace(first->first.key, *current);
      } else {
        removed.Add(first->first.key);
      }
    }
    LK_RETURN_IF_ERROR(table.Insert(connection, realm, added));
    LK_RETURN_IF_ERROR(table.Put(connection, realm, changed));
    return table.Remove(connection, realm, removed);
  });
}

absl::StatusOr<const Cells*> RowEdits::Find(const RowKey& key) const {
  const auto edit = edits_.find(key);
  if (edit == edits_.end()) return FindUnedited(key);
  return edit->second ? &*edit->second : nullptr;
}

absl::StatusOr<const Cells*> RowEdits::FindUnedited(const RowKey& key) const {
  const auto row = rows_.find(key);
  if (row == rows_.end() || !row->second.locked) return LocksOutdated();
  return row->second.current ? &*row->second.current : nullptr;
}

}  // namespace lairkeep::inventory
