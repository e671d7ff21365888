/**
 * A template tag for a long pattern, which ignores letter case. Line breaks and the indentation
 * after them are layout, and other patterns can be put in with `${}`.
 */
export function pattern(template: TemplateStringsArray, ...parts: RegExp[]): RegExp {
  const sources = parts.map((part) => `(?:${part.source})`);
  return new RegExp(String.raw(template, ...sources).replace(/\n\s*/g, ""), "i");
}

/** Every match of `expression` in `text`. */
export function matchesOf(expression: RegExp, text: string): RegExpExecArray[] {
  // Most text has no match, and testing spares it the making of a global copy.
  return expression.test(text) ? [...text.matchAll(new RegExp(expression, "gi"))] : [];
}
