import { isError, problemKey, type Diagnostic } from '../diagnostics/index.js';

export function errorKeys(diagnostics: readonly Diagnostic[]): Set<string> {
  return new Set(diagnostics.filter(isError).map(problemKey));
}

/** Finds out what an error comes from: `without` does the same work with one thing taken away. Gives those that go. */
export async function errorsThatGo(
  diagnostics: readonly Diagnostic[],
  without: () => Promise<{ readonly diagnostics: readonly Diagnostic[] }>,
): Promise<Set<Diagnostic>> {
  const errors = diagnostics.filter(isError);
  const staying = errors.length > 0 ? errorKeys((await without()).diagnostics) : undefined;
  return new Set(errors.filter((error) => !staying?.has(problemKey(error))));
}
