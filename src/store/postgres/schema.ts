export const formatVersion = 1;

export const channel = 'moai_commits';

/**
 * A whole commit is one statement, so a client that stalls never holds the lock. The lock on the one row of
 * `commits` lasts until the commit can be read, so versions and events appear in order and without gaps.
 */
const commitFunction = `
  CREATE FUNCTION moai.commit(
    receipt uuid, is_repeat boolean, expected_keys bytea[], expected_versions bigint[],
    keys bytea[], shelves bytea[], searches bytea[], are_bytes boolean[], contents bytea[],
    kinds text[], items bigint[], event_searches bytea[], entries bytea[]
  ) RETURNS bigint LANGUAGE plpgsql AS $commit$
  DECLARE
    head moai.commits;
    answer bigint;
    change integer;
  BEGIN
    SELECT * INTO STRICT head FROM moai.commits FOR UPDATE;
    IF head.format <> ${formatVersion} THEN RAISE 'its format has changed to %', head.format; END IF;
    SELECT version INTO answer FROM moai.receipts WHERE id = receipt;
    IF FOUND THEN RETURN answer; END IF;

    FOR i IN 1..cardinality(expected_keys) LOOP
      IF coalesce((SELECT version FROM moai.records WHERE key = expected_keys[i]), 0) <> expected_versions[i] THEN
        -- The first try may still be on its way, and must get the same answer.
        IF is_repeat THEN INSERT INTO moai.receipts (id) VALUES (receipt); END IF;
        RETURN NULL;
      END IF;
    END LOOP;

    answer := head.last + 1;
    DECLARE
      written record;
    BEGIN
      FOR written IN
        SELECT * FROM unnest(keys, shelves, searches, are_bytes, contents) AS w (key, shelf, search, is_bytes, value)
      LOOP
        IF written.value IS NULL THEN
          DELETE FROM moai.records WHERE key = written.key;
          change := -FOUND::integer;
        ELSE
          UPDATE moai.records
          SET version = answer, search = written.search, is_bytes = written.is_bytes, value = written.value
          WHERE key = written.key;
          change := (NOT FOUND)::integer;
          IF change = 1 THEN
            INSERT INTO moai.records
            VALUES (written.key, answer, written.shelf, written.search, written.is_bytes, written.value);
          END IF;
        END IF;
        IF change <> 0 AND written.shelf IS NOT NULL THEN
          INSERT INTO moai.counts VALUES (written.shelf, change)
          ON CONFLICT (shelf) DO UPDATE SET total = counts.total + change;
        END IF;
      END LOOP;
    END;
    INSERT INTO moai.events
    SELECT head.last_event + place, kind, item, search, entry
    FROM unnest(kinds, items, event_searches, entries) WITH ORDINALITY AS e (kind, item, search, entry, place);

    UPDATE moai.commits SET last = answer, last_event = last_event + cardinality(entries);
    INSERT INTO moai.receipts (id, version) VALUES (receipt, answer);
    IF answer % 1000 = 0 THEN DELETE FROM moai.receipts WHERE at < now() - interval '1 day'; END IF;
    PERFORM pg_notify('${channel}', answer::text);
    RETURN answer;
  END $commit$;
`;

// Text is kept as bytes: they sort the same under every locale and encoding, and may hold a NUL.
const tables = `
  CREATE TABLE moai.commits (format integer NOT NULL, last bigint NOT NULL, last_event bigint NOT NULL);
  INSERT INTO moai.commits VALUES (${formatVersion}, 0, 0);
  CREATE TABLE moai.records (
    key bytea PRIMARY KEY, version bigint NOT NULL, shelf bytea, search bytea,
    is_bytes boolean NOT NULL, value bytea NOT NULL
  );
  CREATE TABLE moai.counts (shelf bytea PRIMARY KEY, total bigint NOT NULL);
  CREATE TABLE moai.events (
    seq bigint PRIMARY KEY, kind text NOT NULL, item bigint, search bytea NOT NULL, entry bytea NOT NULL
  );
  CREATE INDEX ON moai.events (item, seq);
  CREATE INDEX ON moai.events (kind, seq);
  CREATE TABLE moai.receipts (id uuid PRIMARY KEY, version bigint, at timestamptz NOT NULL DEFAULT now());
  CREATE INDEX ON moai.receipts (at);
`;

/** Whole or not at all, and once, however many processes start together. A schema that holds anything is left alone. */
export const createSchema = `
  SELECT pg_advisory_xact_lock(x'6d6f6169'::bigint);
  DO $create$ BEGIN
    IF EXISTS (
      SELECT FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace WHERE nspname = 'moai'
    ) THEN RETURN; END IF;
    IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = 'moai') THEN CREATE SCHEMA moai; END IF;
    ${tables}
    ${commitFunction}
  END $create$;
`;
