import { groupBy, type Diagnostic } from '../../diagnostics/index.js';
import { stronglyConnected } from '../../graph/index.js';
import { absolutePath, isRefusal, nameOf, relativePath } from '../../host/index.js';
import { compareStrings, holdsPrivate } from '../../values/index.js';
import { foldersBeside, hasStackFile, unitFileIn } from './file-names.js';
import type { UnitDependency } from './language/dependencies.js';
import { mayBeMadeLater } from './language/path-functions.js';
import type { UnitReading } from './language/reading.js';
import { dependencyCycle, missingUnit } from './messages.js';
import { findSite } from './site.js';

/** The units that one unit waits for. */
export interface Upstream {
  readonly declared: readonly UnitDependency[];
  /** Those whose outputs it reads, perhaps through a file that it only reads. */
  readonly read: readonly string[];
}

/** Units that wait for each other, directly or not, by folder. When all is well, each unit is alone on its circle. */
export type Circle = ReadonlyMap<string, Upstream>;

/** Finds the circle of each unit. The graph is explored as far as it is asked about, and no part of it twice. */
export class DependencyGraph {
  readonly #circles = new Map<string, Circle>();

  async circleOf(start: string, find: (directory: string) => Promise<Upstream>): Promise<Circle> {
    const found = new Map<string, Upstream>();
    const directories = new Set([start]);
    for (const directory of directories) {
      if (this.#circles.has(directory)) continue;
      const upstream = await find(directory);
      found.set(directory, upstream);
      for (const next of directoriesOf(upstream)) directories.add(next);
    }
    // Another search may have settled some of them in the meantime.
    const open = new Map(
      [...found].filter(([directory]) => !this.#circles.has(directory)).map((entry) => [entry[0], entry]),
    );
    const following = ([, upstream]: [string, Upstream]): [string, Upstream][] =>
      directoriesOf(upstream)
        .map((next) => open.get(next))
        .filter((entry) => entry !== undefined);
    for (const members of stronglyConnected([...open.values()], following)) {
      const circle = new Map(members);
      for (const directory of circle.keys()) this.#circles.set(directory, circle);
    }
    return this.#circles.get(start) ?? found;
  }
}

/** The units outside a circle that its members wait for directly. */
export function awaitedBy(circle: Circle): Set<string> {
  return new Set([...circle.values()].flatMap(directoriesOf).filter((directory) => !circle.has(directory)));
}

function directoriesOf({ declared, read }: Upstream): string[] {
  return [...declared.map(({ directory }) => directory), ...read];
}

/** The units that in turn wait for `start`, whose outputs it therefore cannot wait for. */
export function waitingFor(start: string, graph: Circle): Set<string> {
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
  readonly dependency: UnitDependency;
}

/** The shortest circle of dependencies through a unit. Each unit on it gives the same message, so it is shown once. */
export function cycleThrough(start: string, graph: Circle, top: string): Diagnostic | undefined {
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

export function checkExists({ directory, field }: UnitDependency, reading: UnitReading): Diagnostic | undefined {
  const { files } = unitFileIn(reading.files, directory) ? reading : findSite(directory, reading).surroundings;
  const kind = files.kindOf(directory);
  // A path may also name a file that is not called terragrunt.hcl, or a stack.
  if (kind === 'file' || isRefusal(kind) || unitFileIn(files, directory) || hasStackFile(files, directory)) {
    return undefined;
  }
  if (mayBeMadeLater(absolutePath(directory, 'terragrunt.hcl'), reading)) return undefined;
  const siblings = foldersBeside(files, directory);
  return missingUnit(holdsPrivate(field.value) ? undefined : nameOf(directory), siblings, field.expression.range);
}
