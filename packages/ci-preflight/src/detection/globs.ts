import picomatch from "picomatch";

/** Tests paths against globs. One without a slash matches a file's name in any folder. */
export function matcherOf(globs: string[]): (path: string) => boolean {
  let matches: ((path: string) => boolean) | undefined;
  return (path) => {
    // Compiled at the first use, since most commands never ask.
    matches ??= picomatch(
      globs.map((glob) => (glob.includes("/") ? glob : `**/${glob}`)),
      { dot: true },
    );
    return matches(path);
  };
}
