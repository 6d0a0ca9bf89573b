import type { Sql } from './connection.ts';
import { damaged } from './faults.ts';

/** Each query lists faults. SQLite's own check covers pages and indexes, but not what a row holds. */
const searches = [
  `SELECT 'SQLite finds "' || integrity_check || '"' AS fault FROM pragma_integrity_check(1) WHERE integrity_check <> 'ok'`,
  `SELECT 'the record ' || key || ' cannot be read' AS fault FROM records WHERE typeof(value) = 'text' AND NOT json_valid(value) LIMIT 1`,
  `SELECT 'event ' || seq || ' cannot be read' AS fault FROM events WHERE NOT json_valid(entry) LIMIT 1`,
  `SELECT 'its count of commits is missing' AS fault WHERE NOT EXISTS (SELECT 1 FROM commits)`,
];

export function checkIntegrity(path: string, sql: Sql): void {
  for (const search of searches) {
    const [found] = sql.rows<{ fault: string }>(search);
    if (found) throw damaged(path, found.fault.replace(/\s+/g, ' '));
  }
}
