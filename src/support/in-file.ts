import { messageOf, ShapefitError } from './errors.js';

const SYSTEM_REASONS: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EISDIR: 'expected a file, but this is a folder',
  EACCES: 'permission denied',
};

/** Runs `step`, and makes its failures, the system's too, into ShapefitErrors about `file`. */
export async function inFile<T>(file: string | undefined, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (cause) {
    if (cause instanceof ShapefitError) {
      if (cause.file !== undefined || file === undefined) throw cause;
      throw new ShapefitError(cause.code, cause.reason, {
        file,
        line: cause.line,
        cause: cause.cause,
      });
    }
    const { code = '', syscall } = (cause ?? {}) as NodeJS.ErrnoException;
    if (!syscall && !/^ERR_(INVALID_ARG_VALUE|FS_|STRING_TOO_LONG)/.test(code)) throw cause;
    if (code === 'ERR_STRING_TOO_LONG') {
      throw new ShapefitError(
        'LIMIT_EXCEEDED',
        'a text file other than PLY, PCD or STL must be below 512 MB',
        {
          file,
          cause,
        },
      );
    }
    const kind = code === 'ENOENT' || code === 'ENOTDIR' ? 'FILE_NOT_FOUND' : 'FILE_ACCESS';
    throw new ShapefitError(kind, SYSTEM_REASONS[code] ?? messageOf(cause), { file, cause });
  }
}
