// An index file's tables, and the checks that a file passes before it is used.
import { access, constants, realpath, stat } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ShapefitError } from '../support/errors.js';
import { damaged } from './record.js';
import { Database } from './sqlite/database.js';

export const FORMAT_VERSION = 1;
/** "ShFt", in SQLite's header. */
const APPLICATION_ID = 0x53684674;

// Sketches and pages follow from the shapes. An id is never used twice, and a page's revision
// grows with each change, so that a reader fetches only what it has not seen.
const TABLES = `
  CREATE TABLE shapes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, record BLOB);
  CREATE TABLE sketches (id INTEGER PRIMARY KEY, record BLOB);
  CREATE TABLE pages (id INTEGER PRIMARY KEY, revision INTEGER UNIQUE, record BLOB);
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${FORMAT_VERSION};`;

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
  (await database.get(`PRAGMA ${name}`))[0];

async function isBlank(database: Database): Promise<boolean> {
  const [tables] = await database.get('SELECT count(*) FROM sqlite_master');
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

export async function checkStructure(database: Database): Promise<void> {
  const [verdict] = await database.get('PRAGMA integrity_check(1)');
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
      await database.exec('PRAGMA page_size = 16384; PRAGMA journal_mode = WAL');
      await database.transaction(async () => {
        if (await isBlank(database)) await database.exec(TABLES); // another process may have been first
      });
    }
    const bytes = path === undefined ? 0 : (await stat(path)).size;
    await check(database, bytes);
    await database.exec('PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16000000');
    return { database, bytes };
  } catch (error) {
    await database.close();
    throw error;
  }
}
