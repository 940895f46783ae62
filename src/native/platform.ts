// The build runs this file as it is, so it imports nothing of the project's.

function isMusl(): boolean {
  try {
    const { readFileSync } = process.getBuiltinModule('node:fs'); // quicker than its import
    return readFileSync('/proc/self/maps', 'latin1').includes('/ld-musl-');
  } catch {
    // Slower, but it needs no leave to read files.
    const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
    return !header.glibcVersionRuntime;
  }
}

/** The folder in prebuilds/ that fits this process. */
export function hostPlatform(): string {
  const system = process.platform === 'linux' && isMusl() ? 'linuxmusl' : process.platform;
  return `${system}-${process.arch}`;
}
