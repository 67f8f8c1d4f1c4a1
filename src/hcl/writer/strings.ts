const NEEDS_ESCAPE = /[$%]\{|["\\\p{Cc}\u2028\u2029\uFEFF]/gu;

const ESCAPES = new Map([
  ['${', '$${'],
  ['%{', '%%{'],
  ['"', '\\"'],
  ['\\', '\\\\'],
  ['\n', '\\n'],
  ['\r', '\\r'],
  ['\t', '\\t'],
]);

export function writeString(text: string): string {
  const escape = (found: string): string =>
    ESCAPES.get(found) ?? `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `"${text.replace(NEEDS_ESCAPE, escape)}"`;
}

/** A bare `for` at the start of an object would begin a for expression; the others would only mislead a reader. */
const KEYWORDS = new Set(['for', 'true', 'false', 'null']);

/** Only ASCII names go bare, since the reference tools may know fewer letters than this runtime does. */
export function writeKey(key: string): string {
  return /^[A-Za-z_][\w-]*$/.test(key) && !KEYWORDS.has(key) ? key : writeString(key);
}
