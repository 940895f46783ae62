/** The text of a file under /proc or /sys, or nothing where the system has none. */
export function systemFile(path: string): string {
  try {
    return process.getBuiltinModule('node:fs').readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
