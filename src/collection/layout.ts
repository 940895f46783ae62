// An index file's tables, and the checks that a file passes before it is used.
import { access, constants, realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ShapefitError } from '../support/errors.js';
import { Database } from './database.js';
import { damaged } from './record.js';

export const FORMAT_VERSION = 1;
/** "ShFt", in SQLite's header. */
const APPLICATION_ID = 0x53684674;

// Sketches and pages follow from the shapes. An id is never used twice, and a page's revision
// grows with each change, so that a reader fetches only what it has not seen.
const TABLES = `
  CREATE TABLE ix.shapes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, record BLOB);
  CREATE TABLE ix.sketches (id INTEGER PRIMARY KEY, record BLOB);
  CREATE TABLE ix.pages (id INTEGER PRIMARY KEY, revision INTEGER UNIQUE, record BLOB);
  PRAGMA ix.application_id = ${APPLICATION_ID};
  PRAGMA ix.user_version = ${FORMAT_VERSION};`;

const foreign = (): ShapefitError =>
  new ShapefitError('UNSUPPORTED_FORMAT', 'this is not a shapefit index');
const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );

/** Never opens the file: closing it again would drop the locks that SQLite holds on it. */
async function uriOf(path: string, create: boolean): Promise<string> {
  const uri = pathToFileURL(path).href;
  if (create && !(await succeeds(stat(path)))) {
    await access(dirname(path), constants.W_OK);
    return `${uri}?mode=rwc`;
  }
  const found = await stat(path);
  if (found.isDirectory())
    throw new ShapefitError('FILE_ACCESS', 'expected an index file, but this is a folder');
  // SQLite would write over a file of one byte.
  if (!found.isFile() || (found.size && found.size < 512)) throw foreign();
  await access(path, constants.R_OK);
  const real = await realpath(path);
  if (await succeeds(stat(`${real}-wal`))) {
    // A connection that may write would fold another program's log into its file.
    const reader = await Database.open(`${uri}?mode=ro`);
    try {
      if (!(await isBlank(reader))) await check(reader, 0);
    } finally {
      await reader.close();
    }
    return `${uri}?mode=rw`;
  }
  // A mere reader must not leave a log that the file's owner cannot write to.
  const writable = await succeeds(
    Promise.all([real, dirname(real)].map((place) => access(place, constants.W_OK))),
  );
  return `${uri}?${writable ? 'mode=rw' : 'immutable=1'}`;
}

const pragma = async (database: Database, name: string): Promise<unknown> =>
  (await database.get(`PRAGMA ix.${name}`))[0];

async function isBlank(database: Database): Promise<boolean> {
  const [tables] = await database.get('SELECT count(*) FROM ix.sqlite_master');
  return (
    !tables &&
    !(await pragma(database, 'application_id')) &&
    !(await pragma(database, 'user_version'))
  );
}

async function check(database: Database, bytes: number): Promise<void> {
  if ((await pragma(database, 'application_id')) !== APPLICATION_ID) throw foreign();
  const version = Number(await pragma(database, 'user_version'));
  if (version > FORMAT_VERSION) {
    throw new ShapefitError(
      'UNSUPPORTED_FORMAT',
      `the index has format version ${version}, and this release reads up to ${FORMAT_VERSION}; a newer shapefit opens it`,
    );
  }
  if (version < 1) throw damaged('it has no version');
  if (bytes % 512) throw damaged('it is cut short');
}

/** SQLite's own check, with its answer in a table so that it runs off the event loop. */
export async function checkStructure(database: Database): Promise<void> {
  await database.exec(`CREATE TABLE IF NOT EXISTS main.verdict (text); DELETE FROM main.verdict;
    INSERT INTO main.verdict SELECT * FROM pragma_integrity_check(1, 'ix')`);
  const [verdict] = await database.get('SELECT text FROM main.verdict');
  if (verdict !== 'ok') throw damaged(String(verdict).replace(/^.*\n/, ''));
}

/** Without a path, the database lives in memory. `bytes` is the size of its file. */
export async function openDatabase(
  path: string | undefined,
  create: boolean,
): Promise<{ database: Database; bytes: number }> {
  const database = await Database.open(path === undefined ? ':memory:' : await uriOf(path, create));
  try {
    if (await isBlank(database)) {
      if (!create) throw foreign();
      await database.exec('PRAGMA ix.page_size = 16384; PRAGMA ix.journal_mode = WAL');
      await database.transaction(async () => {
        if (await isBlank(database)) await database.exec(TABLES); // another process may have been first
      });
    }
    const bytes = path === undefined ? 0 : (await stat(path)).size;
    await check(database, bytes);
    await database.exec('PRAGMA ix.synchronous = FULL; PRAGMA ix.journal_size_limit = 16000000');
    return { database, bytes };
  } catch (error) {
    await database.close();
    throw error;
  }
}
