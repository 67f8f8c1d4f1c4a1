import type { Diagnostic, Diagnostics, Fix } from '../../src/diagnostics/index.js';
import { parseFile, type ParsedFile } from '../../src/hcl/index.js';

export function parse(source: string | Uint8Array, name = 'main.tf'): ParsedFile & { diagnostics: Diagnostics } {
  const diagnostics: Diagnostics = [];
  return { ...parseFile(`/${name}`, Buffer.from(source), diagnostics), diagnostics };
}

export function placeAndSummary({ subject, summary }: Diagnostic): string {
  const { line, column } = subject.file.positionAt(subject.start);
  return `${line}:${column} ${summary}`;
}

export function applied({ edits: [edit] }: Fix): string {
  const { file, start, end } = edit.range;
  return file.text.slice(0, start) + edit.text + file.text.slice(end);
}
