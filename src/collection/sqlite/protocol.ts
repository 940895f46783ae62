// What passes between an index and the thread that runs SQLite. Each message is a list of these.

export type Value = string | number | Uint8Array | null;

export interface Order {
  connection: number;
  verb: 'open' | 'exec' | 'get' | 'write' | 'rollBack' | 'close';
  /** SQL, or the URI to open. */
  text: string;
  values: Value[];
}

export interface Failure {
  message: string;
  /** SQLite's primary result code, or 0 for a fault of another kind. */
  code: number;
}

export type Answer = { row: unknown[] } | { failure: Failure };
