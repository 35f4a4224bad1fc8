-- Each write of release 1 uses one of these names, so its replicas stop writing when this commits.
ALTER TABLE inventory.inventories RENAME erasing TO closed;
ALTER TABLE inventory.outcomes RENAME at_micros TO stored_micros;
ALTER TABLE inventory.catalog_requests RENAME TO catalog_puts;

-- The last version of the erased inventory that had this id before, or 0.
ALTER TABLE inventory.inventories ADD erased_version bigint NOT NULL DEFAULT 0;

-- What must not happen again: see services/inventory/store/tombstones.h. Never pruned.
CREATE TABLE inventory.tombstones (
  realm text COLLATE "C" NOT NULL,
  hash  bytea NOT NULL,
  value bigint NOT NULL,
  PRIMARY KEY (realm, hash)
);

-- Owners who have closed inventories that are yet to be removed.
CREATE TABLE inventory.erasures (
  realm    text COLLATE "C" NOT NULL,
  owner_id text COLLATE "C" NOT NULL,
  PRIMARY KEY (realm, owner_id)
);

-- Outcomes up to this time may be gone. Release 1 kept no such note: it is taken to have pruned all that is
-- older than both its oldest outcome and an hour.
ALTER TABLE inventory.pruning ADD outcomes_through_micros bigint NOT NULL DEFAULT 0;
UPDATE inventory.pruning
SET outcomes_through_micros = least((SELECT min(stored_micros) - 1 FROM inventory.outcomes),
                                    (extract(epoch FROM now() - interval '1 hour') * 1000000)::bigint)
WHERE EXISTS (SELECT 1 FROM inventory.realms);

-- Another for each state of the catalogue, whereas a version can come again after a restore that nobody noticed.
ALTER TABLE inventory.catalog ADD edition bigint NOT NULL DEFAULT 0;
UPDATE inventory.catalog SET edition = (extract(epoch FROM now()) * 1000000)::bigint;
ALTER TABLE inventory.catalog_puts ADD edition bigint;

-- Notices a restore: see services/common/postgres/lineage.h. On Citus it stays on the coordinator.
CREATE TABLE inventory.lineage (
  only_row     boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  generation   bigint NOT NULL,  -- New versions and epochs are above it.
  origin       text,             -- The transaction and the database that wrote this row.
  timeline     text,
  server_start timestamptz
);
INSERT INTO inventory.lineage (generation) VALUES (0);
