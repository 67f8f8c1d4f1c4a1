import { createHash } from 'node:crypto';
import type { Root, Survey } from '../deployments/index.js';
import { relativePath } from '../host/index.js';
import type { Settings, Shard } from '../options/index.js';
import { compareStrings } from '../values/index.js';

/** What any root costs beside its text, as so many bytes of it: its providers, its graph, its report. */
const BASE_COST = 20_000;
/** How far over an even share a shard may go before a root is sent to another than the one that it favours. */
const SLACK = 1.05;

/** The folders of one shard. The cost of a root is told from the files alone, so every job comes to the same shards. */
export function directoriesOfShard(
  surveys: readonly Survey[],
  { index, count }: Shard,
  settings: Settings,
): Set<string> {
  const all = surveys.flatMap((survey) => survey.roots.map((root) => ({ root, survey })));
  const keyOf = ({ directory }: Root): string => relativePath(settings.repositoryDirectory, directory);
  const checked = all.filter(({ root }) => root.checkedThrough === undefined);
  const shards = spread(new Map(checked.map(({ root, survey }) => [keyOf(root), costOf(root, survey)])), count);
  const shardByName = new Map(checked.map(({ root }) => [root.name, shards.get(keyOf(root))]));
  // A module stays with a caller, so that one job can tell whether it was covered.
  const shardOf = ({ name, checkedThrough }: Root): number => shardByName.get(checkedThrough?.[0] ?? name) ?? 0;
  return new Set(all.filter(({ root }) => shardOf(root) === index).map(({ root }) => root.directory));
}

/** Its modules are loaded and validated once, and planned for each deployment. */
function costOf({ directory, deployments }: Root, { repository, makeup }: Survey): number {
  const modules = [...repository.modulesFrom(makeup.get(directory)?.modules ?? [directory])];
  const sizes = modules.flatMap((module) => repository.folder(module).configuration.map(({ size }) => size));
  return BASE_COST + sizes.reduce((sum, size) => sum + size, 0) * (2 + Math.max(1, deployments.length));
}

/**
 * Gives each name a shard, the dearest first. Each goes to the shard that it ranks highest among those with room,
 * so that a new name moves few of the others, and their jobs' caches stay warm.
 */
export function spread(costs: ReadonlyMap<string, number>, count: number): Map<string, number> {
  const shards = Array.from({ length: count }, (_, index) => ({ index, load: 0 }));
  const room = (SLACK * [...costs.values()].reduce((sum, cost) => sum + cost, 0)) / count;
  const ordered = [...costs].sort(([a, costOfA], [b, costOfB]) => costOfB - costOfA || compareStrings(a, b));
  return new Map(
    ordered.map(([name, cost]) => {
      const ranks = createHash('shake128', { outputLength: 4 * count })
        .update(name)
        .digest();
      const ranked = shards.toSorted((a, b) => ranks.readUInt32BE(4 * b.index) - ranks.readUInt32BE(4 * a.index));
      const shard =
        ranked.find(({ load }) => load + cost <= room) ??
        ranked.reduce((least, each) => (each.load < least.load ? each : least));
      shard.load += cost;
      return [name, shard.index];
    }),
  );
}
