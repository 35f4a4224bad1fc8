-- Hashes of the request ids that a fight has applied, 128 or more in a row, kept as long as the fight. The newest
-- are in its state.
CREATE TABLE combat.request_ids (
  realm text COLLATE "C",
  encounter_id text COLLATE "C",
  revision bigint,
  part bytea NOT NULL,
  PRIMARY KEY (realm, encounter_id, revision)
);
