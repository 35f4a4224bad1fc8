-- A realm's feed: see services/inventory/store/outbox.h and numbering.h.

-- One row for each commit, until it has been numbered.
CREATE TABLE inventory.outbox (
  realm     text COLLATE "C" NOT NULL,
  at_micros bigint NOT NULL,  -- of its earliest change
  nonce     bigint NOT NULL,
  record    bytea NOT NULL,   -- a Commit
  PRIMARY KEY (realm, at_micros, nonce)
) WITH (toast_tuple_target = 8160, vacuum_truncate = false);
ALTER TABLE inventory.outbox ALTER record SET STORAGE EXTERNAL;

-- Whoever holds a realm's row numbers its outbox.
CREATE TABLE inventory.feeds (
  realm          text COLLATE "C" PRIMARY KEY,
  next_position  bigint NOT NULL DEFAULT 1,
  latest_micros  bigint NOT NULL DEFAULT 0,
  era            bigint NOT NULL DEFAULT 0,
  era_position   bigint NOT NULL DEFAULT 0,    -- where and when that era began
  era_micros     bigint NOT NULL DEFAULT 0,
  started_micros bigint NOT NULL DEFAULT 0,    -- if the realm is older than its feed
  opened         boolean NOT NULL DEFAULT true -- its opening balance has been counted
) WITH (fillfactor = 50);
INSERT INTO inventory.feeds (realm, started_micros, opened)
SELECT realm, (extract(epoch FROM clock_timestamp()) * 1000000)::bigint, false FROM inventory.realms;

-- A run of positions. No request is split between two blocks. Neither time ever falls as the positions rise.
CREATE TABLE inventory.feed_blocks (
  realm           text COLLATE "C" NOT NULL,
  position        bigint NOT NULL,  -- the first
  size            bigint NOT NULL,
  era             bigint NOT NULL,
  generation      bigint NOT NULL,
  earliest_micros bigint NOT NULL,  -- of this block and all later ones
  latest_micros   bigint NOT NULL,  -- of this block and all earlier ones
  entries         bytea NOT NULL,   -- a Block
  PRIMARY KEY (realm, position)
) WITH (toast_tuple_target = 8160);
CREATE INDEX ON inventory.feed_blocks (realm, earliest_micros, position) WHERE size > 0;
CREATE INDEX ON inventory.feed_blocks (realm, latest_micros, position) WHERE size > 0;

-- The positions that each term finds. An era is at most a day, or about a million positions. So new rows go to a
-- small part of the index, and old ones can be pruned together.
CREATE TABLE inventory.feed_terms (
  realm    text COLLATE "C" NOT NULL,
  era      bigint NOT NULL,
  term     bigint NOT NULL,
  position bigint NOT NULL,  -- the first
  offsets  bytea NOT NULL,   -- an Offsets
  PRIMARY KEY (realm, era, term, position)
);

-- From a block's entry to its inventory. The expression is that of LK_LOCATOR.
CREATE INDEX ON inventory.inventories (substr(sha256(decode(replace(id, chr(92), repeat(chr(92), 2)), 'escape')), 1, 12), realm)
WHERE created_micros > 0;

-- Its history_from_version, which leads to its former owners.
ALTER TABLE inventory.inventories ADD reowned_version bigint NOT NULL DEFAULT 0;

CREATE TABLE inventory.supply (
  realm   text COLLATE "C" NOT NULL,
  item    text COLLATE "C" NOT NULL,  -- the id in lower case
  held    numeric NOT NULL,
  opening numeric NOT NULL,
  PRIMARY KEY (realm, item)
) WITH (fillfactor = 50);

CREATE TABLE inventory.supply_days (
  realm     text COLLATE "C" NOT NULL,
  item      text COLLATE "C" NOT NULL,
  day       bigint NOT NULL,  -- since 1970
  source    text COLLATE "C" NOT NULL,
  made      numeric NOT NULL,
  destroyed numeric NOT NULL,
  PRIMARY KEY (realm, item, day, source)
) WITH (fillfactor = 70);
CREATE INDEX ON inventory.supply_days (day);

ALTER TABLE inventory.owners ADD frozen bigint NOT NULL DEFAULT 0;
-- 1 if the owners that join it are to be frozen.
ALTER TABLE inventory.owners ADD frozen_account bigint NOT NULL DEFAULT 0;
