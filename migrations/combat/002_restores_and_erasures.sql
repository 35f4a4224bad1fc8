-- Notices a restore: see services/common/postgres/lineage.h. On Citus it stays on the coordinator.
CREATE TABLE combat.lineage (
  only_row     boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  generation   bigint NOT NULL,  -- New versions and epochs are above it.
  origin       text,             -- The transaction and the database that wrote this row.
  timeline     text,
  server_start timestamptz
);
INSERT INTO combat.lineage (generation) VALUES (0);
