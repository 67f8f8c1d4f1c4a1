/** Readers for JSON that others wrote. What is absent or of the wrong kind reads as nothing. */

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function fieldsOf(json: unknown): Map<string, unknown> {
  return new Map(typeof json === 'object' && json !== null ? Object.entries(json) : []);
}

export function fieldAt(json: unknown, ...path: string[]): unknown {
  return path.reduce((inner, name) => fieldsOf(inner).get(name), json);
}

export function textAt(json: unknown, ...path: string[]): string | undefined {
  const field = fieldAt(json, ...path);
  return typeof field === 'string' ? field : undefined;
}

export function listAt(json: unknown, ...path: string[]): readonly unknown[] {
  const field = fieldAt(json, ...path);
  return Array.isArray(field) ? field : [];
}
