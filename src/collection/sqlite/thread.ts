// Runs in a worker, since node:sqlite blocks. The build makes it into a string: see #sqlite-thread.
import type { DatabaseSync, StatementSync } from 'node:sqlite';
import type { Answer, Order } from './protocol.js';

process.removeAllListeners('warning'); // Electron's Node.js calls the module experimental
const sqlite = process.getBuiltinModule('node:sqlite');
const { parentPort } = process.getBuiltinModule('node:worker_threads');

const connections = new Map<
  number,
  { database: DatabaseSync; statements: Map<string, StatementSync> }
>();

function obey({ connection, verb, text, values }: Order): unknown {
  if (verb === 'open')
    connections.set(connection, { database: new sqlite.DatabaseSync(text), statements: new Map() });
  const open = connections.get(connection);
  if (!open) throw new Error('it is closed');
  const { database, statements } = open;
  if (verb === 'exec') database.exec(text);
  // After some failures, such as a full disk, SQLite has rolled back by itself.
  if (verb === 'rollBack' && database.isTransaction) database.exec('ROLLBACK');
  if (verb === 'write' && !database.isTransaction) throw new Error('an earlier write failed');
  if (verb === 'close') {
    connections.delete(connection);
    database.close();
  }
  if (verb !== 'get' && verb !== 'write') return undefined;
  const statement = statements.get(text) ?? database.prepare(text);
  statements.set(text, statement);
  statement.setReturnArrays(true);
  return statement.get(...values);
}

function answer(order: Order): Answer {
  try {
    return { row: (obey(order) as unknown[] | undefined) ?? [] };
  } catch (error) {
    const { message, errcode = 0 } = error as Error & { errcode?: number };
    return { failure: { message, code: errcode & 255 } };
  }
}

parentPort?.on('message', (orders: Order[]) => {
  const answers = orders.map(answer);
  const blobs = answers
    .flatMap((each) => ('row' in each ? each.row : []))
    .flatMap((value) => (value instanceof Uint8Array ? [value.buffer as ArrayBuffer] : []));
  parentPort.postMessage(answers, blobs);
});
