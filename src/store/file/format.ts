import { cannotDo } from '../../errors.ts';
import { damaged } from './faults.ts';

/** "moai" in ASCII, which tells a store from any other SQLite file. */
const applicationId = 0x6d6f6169;
const formatVersion = 1;
const pageSize = 4096;

// The large column comes last in each table, so a row can be filtered without reading it.
export const schema = `
  PRAGMA page_size = ${pageSize};
  BEGIN;
  PRAGMA application_id = ${applicationId};
  PRAGMA user_version = ${formatVersion};
  CREATE TABLE commits (last INTEGER NOT NULL);
  INSERT INTO commits VALUES (0);
  CREATE TABLE records (key TEXT NOT NULL UNIQUE, version INTEGER NOT NULL, search TEXT, value NOT NULL);
  CREATE INDEX searchable ON records (key, search) WHERE search IS NOT NULL;
  CREATE TABLE events (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, item INTEGER, search TEXT NOT NULL, entry TEXT NOT NULL
  );
  CREATE INDEX events_by_item ON events (item);
  CREATE INDEX events_by_kind ON events (kind);
  COMMIT;
`;

export interface Format {
  readonly application: number;
  readonly version: number;
  /** The file's length in bytes. */
  readonly size: number;
}

/** Refuses what SQLite itself would take for a sound database. */
export function checkFormat(path: string, { application, version, size }: Format): void {
  if (application !== applicationId) throw damaged(path, 'it is not a moai store');
  if (version > formatVersion) {
    throw cannotDo(
      `The store ${path} has format ${version}, and this moai reads format ${formatVersion}. Update moai.`,
    );
  }
  if (version !== formatVersion) throw damaged(path, 'it has no format version');
  if (size % pageSize !== 0) throw damaged(path, 'it is cut short');
}
