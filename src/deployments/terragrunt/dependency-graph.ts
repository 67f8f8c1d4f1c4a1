import { groupBy, type Diagnostic } from '../../diagnostics/index.js';
import { absolutePath, isRefusal, nameOf, relativePath } from '../../host/index.js';
import { compareStrings, holdsPrivate } from '../../values/index.js';
import { foldersBeside, hasStackFile, unitFileIn } from './file-names.js';
import type { Dependency } from './language/dependencies.js';
import { mayBeMadeLater } from './language/path-functions.js';
import type { Reading } from './language/reading.js';
import { dependencyCycle, missingUnit } from './messages.js';
import { findSite } from './site.js';

/** The units that one unit waits for. */
export interface Upstream {
  readonly declared: readonly Dependency[];
  /** Those whose outputs it reads, perhaps through a file that it only reads. */
  readonly read: readonly string[];
}

export type UpstreamFinder = (directory: string) => Promise<Upstream>;

/** Every unit that a unit waits for, directly or not, and the unit itself. */
export async function upstreamOf(start: string, find: UpstreamFinder): Promise<Map<string, Upstream>> {
  const found = new Map<string, Upstream>();
  const directories = new Set([start]);
  for (const directory of directories) {
    const upstream = await find(directory);
    found.set(directory, upstream);
    for (const next of [...upstream.declared.map((dependency) => dependency.directory), ...upstream.read]) {
      directories.add(next);
    }
  }
  return found;
}

/** The units that in turn wait for `start`, whose outputs it therefore cannot wait for. */
export function waitingFor(start: string, graph: ReadonlyMap<string, Upstream>): Set<string> {
  const readers = groupBy(
    [...graph].flatMap(([reader, { read }]) => read.map((directory) => ({ reader, directory }))),
    ({ directory }) => directory,
  );
  const waiting = new Set([start]);
  for (const directory of waiting) for (const { reader } of readers.get(directory) ?? []) waiting.add(reader);
  return waiting;
}

/** A dependency, with the folder of the unit that declares it. */
interface Link {
  readonly from: string;
  readonly dependency: Dependency;
}

/** The shortest circle of dependencies through a unit. Each unit on it gives the same message, so it is shown once. */
export function cycleThrough(start: string, graph: ReadonlyMap<string, Upstream>, top: string): Diagnostic | undefined {
  const reachedBy = new Map<string, Link>();
  const queue = [start];
  for (const from of queue) {
    for (const dependency of graph.get(from)?.declared ?? []) {
      if (reachedBy.has(dependency.directory)) continue;
      reachedBy.set(dependency.directory, { from, dependency });
      queue.push(dependency.directory);
    }
  }
  const links: Link[] = [];
  for (let link = reachedBy.get(start); link; link = link.from === start ? undefined : reachedBy.get(link.from)) {
    links.unshift(link);
  }
  const [least] = links.toSorted((a, b) => compareStrings(a.from, b.from));
  if (!least) return undefined;
  const circle = [...links.slice(links.indexOf(least)), ...links.slice(0, links.indexOf(least))];
  const related = circle.slice(1).map(({ from, dependency }) => ({
    message: `${relativePath(top, from)} depends on ${relativePath(top, dependency.directory)}`,
    range: dependency.field.expression.range,
  }));
  const members = circle.map(({ from }) => relativePath(top, from));
  return dependencyCycle(members, least.dependency.field.expression.range, related);
}

export function checkExists({ directory, field }: Dependency, reading: Reading): Diagnostic | undefined {
  const { files } = findSite(directory, reading).surroundings;
  const kind = files.kindOf(directory);
  // A path may also name a file that is not called terragrunt.hcl, or a stack.
  if (kind === 'file' || isRefusal(kind) || unitFileIn(files, directory) || hasStackFile(files, directory)) {
    return undefined;
  }
  if (mayBeMadeLater(absolutePath(directory, 'terragrunt.hcl'), reading)) return undefined;
  const siblings = foldersBeside(files, directory);
  return missingUnit(holdsPrivate(field.value) ? undefined : nameOf(directory), siblings, field.expression.range);
}
