import picomatch from "picomatch";

/** Whether `path` is `folder` or lies under it. */
export function isWithin(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === "/" ? folder : `${folder}/`);
}

function isGlob(path: string): boolean {
  return path.includes("*") || path.includes("?") || path.includes("[");
}

/** Whether a path from a command names `target`, as it stands or as a shell glob. */
export function names(path: string, target: string): boolean {
  if (!isGlob(path)) return path === target;
  const literals = path.split(/[*?]+|\[[^\]]*\]/, 10);
  // Nearly every glob fails on its ends. One with very many wildcards could take long to fail.
  const mayMatch =
    literals.length < 10 &&
    target.startsWith(literals[0] ?? "") &&
    target.endsWith(literals.at(-1) ?? "");
  return mayMatch && picomatch(path, { posix: true })(target);
}

/** Whether a path from a command names `target` or a folder above it. */
export function reaches(path: string, target: string): boolean {
  if (isWithin(target, path)) return true;
  if (!isGlob(path)) return false;
  const depth = path.split("/").length;
  return names(path, target.split("/", depth).join("/"));
}
