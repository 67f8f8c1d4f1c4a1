import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';

/** The files of one root, by their paths below it. */
export type Sample = ReadonlyMap<string, string>;

export interface Samples {
  readonly expressions: readonly string[];
  readonly roots: readonly Sample[];
}

const CONFIGURATION_FILE = /\.(?:tf|tofu)(?:\.json)?$/;

/** Gathers the expressions of every `.jsonl` file below the folders, and every topmost folder with configuration. */
export function readSamples(folders: readonly string[]): Samples {
  return {
    expressions: folders.flatMap(filesBelow).flatMap((path) => (path.endsWith('.jsonl') ? expressionsIn(path) : [])),
    roots: folders.flatMap(rootsBelow),
  };
}

function filesBelow(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile())
    .sort();
}

function expressionsIn(path: string): string[] {
  const lines = readFileSync(path, 'utf8').split('\n').filter(Boolean);
  return lines.flatMap((line) => {
    const { expr, call } = JSON.parse(line) as { expr?: string; call?: string };
    return expr ?? call ?? [];
  });
}

function rootsBelow(folder: string): Sample[] {
  const entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  if (!entries.some(({ name }) => CONFIGURATION_FILE.test(name))) {
    return entries.flatMap((entry) => (entry.isDirectory() ? rootsBelow(join(folder, entry.name)) : []));
  }
  const nameOf = (path: string): string => relative(folder, path).replaceAll(sep, '/');
  return [new Map(filesBelow(folder).map((path) => [nameOf(path), readFileSync(path, 'utf8')]))];
}
