/** A test with one `?`, and its value. Without a value it is left out. */
type Test = readonly [sql: string, value: unknown];

/** `leading` are the values that the statement has already numbered. */
export function where(tests: readonly Test[], leading: readonly unknown[] = []) {
  const given = tests.filter(([, value]) => value !== undefined);
  const sql = given.map(([test], place) => test.replace('?', () => `$${leading.length + place + 1}`));
  return { sql: sql.join(' AND ') || 'true', values: [...leading, ...given.map(([, value]) => value)] };
}

export const searchHolds = (texts: readonly string[] = []): Test[] =>
  texts.map(text => ['position(?::bytea IN search) > 0', Buffer.from(text)]);
