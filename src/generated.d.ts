// Modules that the build makes: see scripts/build-addon.js and scripts/bundle.js.

declare module '#prebuilds' {
  /** By platform and variant, such as linux-x64/baseline. */
  const loaders: Record<string, (() => unknown) | undefined>;
  export default loaders;
}

declare module '#page' {
  const page: { html: string; css: string; script: string };
  export default page;
}

declare module '#sqlite-thread' {
  const source: string;
  export default source;
}
