// Tables that commands read and write besides the inventories. Declaring a Table is all that the group commit
// needs to lock, load and store its rows.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "inventory/store/records.h"

namespace lairkeep::inventory {

// One value for each of a table's columns: a number for a bigint, and a string for the others.
using Cells = std::vector<std::variant<int64_t, std::string>>;

// A table of the schema `inventory` whose primary key is (realm text, key text). Define each as a constant.
class Table {
 public:
  enum class Type { kText, kBigint, kBytes };
  struct Column {
    std::string name;
    Type type;
  };
  using RowsByKey = std::map<std::string, Cells>;

  // `columns`, at least one, are those after the key.
  Table(std::string name, std::vector<Column> columns);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  const std::string& name() const { return name_; }

  // Those that exist, locked in the order of `keys`.
  absl::StatusOr<RowsByKey> Lock(Connection& connection, const std::string& realm, const Array& keys) const;
  // DatabaseContention if one exists.
  absl::Status Insert(Connection& connection, const std::string& realm, const RowsByKey& rows) const;
  // Whether or not they exist.
  absl::Status Put(Connection& connection, const std::string& realm, const RowsByKey& rows) const;
  absl::Status Remove(Connection& connection, const std::string& realm, const Array& keys) const;

 private:
  absl::Status Store(Connection& connection, const Statement& statement, const std::string& realm,
                     const RowsByKey& rows) const;

  const std::string name_;
  const std::vector<Column> columns_;
  const std::string lock_sql_, insert_sql_, put_sql_, remove_sql_, remove_by_address_sql_;
  const Statement lock_{lock_sql_.c_str()}, insert_{insert_sql_.c_str()}, put_{put_sql_.c_str()},
      remove_{remove_sql_.c_str()}, remove_by_address_{remove_by_address_sql_.c_str()};
};

// Ordered alike on every replica, because locking in one order everywhere avoids deadlock.
struct RowKey {
  bool operator==(const RowKey& other) const = default;
  std::strong_ordering operator<=>(const RowKey& other) const {
    return table == other.table ? key <=> other.key : table->name() <=> other.table->name();
  }

  const Table* table;
  std::string key;
};

struct TableRow {
  // Each is empty if there is no such row.
  std::optional<Cells> stored;
  std::optional<Cells> current;
  // A row that is not locked has been written without being read, under some other lock that covers it.
  bool locked = false;
};
using TableRows = std::map<RowKey, TableRow>;

// Locks those that are not yet locked, and fills in those that exist. In a transaction, before any changes.
absl::Status LockRows(Connection& connection, const std::string& realm, TableRows& rows);

// Stores those that have changed, in the same transaction. The realm must have its row. A row that does not
// exist cannot be locked, so if another transaction has made it meanwhile this gives DatabaseContention.
absl::Status StoreRows(Connection& connection, const std::string& realm, const TableRows& rows);

// One command's changes to the rows, which take effect together or not at all.
class RowEdits {
 public:
  explicit RowEdits(TableRows& rows) : rows_(rows) {}

  // Null if there is no such row; LocksOutdated if it was not locked. A command that relies on a row's
  // absence must write that row.
  absl::StatusOr<const Cells*> Find(const RowKey& key) const;
  // As the writes before this one left it.
  absl::StatusOr<const Cells*> FindUnedited(const RowKey& key) const;

  void Put(RowKey key, Cells cells) { edits_[std::move(key)] = std::move(cells); }
  void PutUnlessEdited(RowKey key, Cells cells) { edits_.try_emplace(std::move(key), std::move(cells)); }
  void Remove(RowKey key) { edits_[std::move(key)] = std::nullopt; }

  size_t size() const { return edits_.size(); }
  void Commit() {
    for (auto& [key, cells] : edits_) rows_[key].current = std::move(cells);
  }

 private:
  TableRows& rows_;
  std::map<RowKey, std::optional<Cells>> edits_;
};

inline int64_t NumberAt(const Cells& cells, size_t column) { return std::get<int64_t>(cells[column]); }
inline const std::string& TextAt(const Cells& cells, size_t column) {
  return std::get<std::string>(cells[column]);
}

// The keys that start with `prefix`, which ends in a line feed, are above it and below this.
inline std::string EndOfRange(std::string prefix) {
  ++prefix.back();
  return prefix;
}

}  // namespace lairkeep::inventory
