import { groupBy } from '../../diagnostics/index.js';
import type { AttributeChange } from '../../display/index.js';
import type { Change } from '../../findings/index.js';
import { describeAction, gravityOf } from './counts.js';
import type { DeploymentLabel } from './labels.js';

/** One edit, with all the instances and deployments that it reaches. */
export interface ChangeRow {
  /** The first of them. */
  readonly change: Change;
  /** By block, the distinct addresses. */
  readonly addresses: ReadonlyMap<string, readonly string[]>;
  readonly deployments: readonly DeploymentLabel[];
  readonly attributes: readonly RowAttribute[];
}

export interface RowAttribute extends AttributeChange {
  /** The other instances have values of their own there. */
  readonly isExample: boolean;
}

export interface LabelledChange {
  readonly change: Change;
  readonly label: DeploymentLabel;
}

/** Up to this many instances of a block, each with values of its own, are shown one by one. */
const MOST_VARIANTS = 3;

/** Tells each edit once, the gravest first. An update that is two edits with different reach stands in two rows. */
export function rowsOf(all: readonly LabelledChange[]): ChangeRow[] {
  const isEdit = ({ change: { action, atWorst = action, attributes, previousAddress } }: LabelledChange): boolean =>
    atWorst === 'update' && attributes.length > 0 && previousAddress === undefined;
  const isEcho = ({ change }: LabelledChange): boolean => isDoubtfulConsequence(change);
  const others = all.filter((each) => !isEdit(each) && !isEcho(each));
  const rows = [...editRows(all.filter(isEdit)), ...instanceRows(others), ...rowOf(all.filter(isEcho), [])];
  return rows.sort((a, b) => gravityOf(a.change) - gravityOf(b.change));
}

/** One doubt can reach half of a root. What loses no data by it is told in one row. */
export function isDoubtfulConsequence({ isConsequence, action, loses }: Change): boolean {
  return isConsequence === true && action === 'unknown' && loses === undefined;
}

function editRows(updates: readonly LabelledChange[]): ChangeRow[] {
  const edits = updates.flatMap((member, at) =>
    member.change.attributes.map((attribute) => ({ member, at, attribute })),
  );
  const siteOf = ({ member: { change }, attribute }: (typeof edits)[number]): string =>
    JSON.stringify([kindOf(change), change.block, attribute.path, attribute.condition]);
  const varying = new Set(
    [...groupBy(edits, siteOf)].flatMap(([site, alike]) =>
      isManyWays(alike.map(({ attribute }) => textOf(attribute))) ? site : [],
    ),
  );
  const distinct = groupBy(edits, (edit) =>
    varying.has(siteOf(edit)) ? siteOf(edit) : kindOf(edit.member.change) + textOf(edit.attribute),
  );
  const byReach = groupBy([...distinct], ([, alike]) => [...new Set(alike.map(({ at }) => at))].join());
  return [...byReach.values()].flatMap((together) =>
    rowOf(
      together[0]?.[1].map(({ member }) => member) ?? [],
      together.flatMap(([key, [first]]) => (first ? { ...first.attribute, isExample: varying.has(key) } : [])),
    ),
  );
}

function instanceRows(others: readonly LabelledChange[]): ChangeRow[] {
  // Environments often call one module under names of their own.
  const resourceOf = ({ block }: Change): string => block.split('.').slice(-2).join('.');
  const callers = groupBy(others, ({ change }) => resourceOf(change));
  const isShared = new Map(
    [...callers].map(([name, alike]) => [name, new Set(alike.map(({ change }) => change.block)).size <= MOST_VARIANTS]),
  );
  const nameOf = (change: Change): string => (isShared.get(resourceOf(change)) ? resourceOf(change) : change.block);
  const byBlock = groupBy(others, ({ change }) =>
    JSON.stringify([kindOf(change), nameOf(change), change.because, change.previousAddress && change.block]),
  );
  const groups = [...byBlock.values()].flatMap((members) => {
    const ownText = ({ change }: LabelledChange): string =>
      JSON.stringify([
        change.address.slice(change.address.lastIndexOf(resourceOf(change))),
        change.previousAddress,
        change.attributes.map(textOf),
      ]);
    return isManyWays(members.map(ownText)) ? [members] : [...groupBy(members, ownText).values()];
  });
  return withReplacementsJoined(groups).flatMap((group) => {
    const counts = groupBy(
      group.flatMap(({ change }) => change.attributes),
      textOf,
    );
    const attributes = group[0]?.change.attributes.map((each) => ({
      ...each,
      isExample: (counts.get(textOf(each))?.length ?? 0) < group.length,
    }));
    return rowOf(group, attributes ?? []);
  });
}

/** Joins the blocks that one edit replaces in the same deployments. */
function withReplacementsJoined(groups: readonly LabelledChange[][]): LabelledChange[][] {
  const editOf = ({ change }: LabelledChange): string =>
    JSON.stringify([kindOf(change), change.loses, change.isRoutine, change.because, change.attributes.map(textOf)]);
  const isReplacement = ({ change: { attributes, previousAddress } }: LabelledChange): boolean =>
    previousAddress === undefined && attributes.some(({ forcesReplacement }) => forcesReplacement);
  const alike = groupBy([...groups.entries()], ([at, group]) => {
    const edits = [...new Set(group.map(editOf))];
    const reach = [...new Set(group.map(({ label }) => label))];
    return edits.length === 1 && group.every(isReplacement) ? JSON.stringify([edits, reach]) : String(at);
  });
  return Array.from(alike.values(), (each) => each.flatMap(([, group]) => group));
}

function rowOf(members: readonly LabelledChange[], attributes: readonly RowAttribute[]): ChangeRow[] {
  const [first] = members;
  if (!first) return [];
  const addresses = new Map(
    Array.from(
      groupBy(members, ({ change }) => change.block),
      ([block, ofBlock]) => {
        // Instances with private keys look alike, and each still counts.
        const counts = [...groupBy(ofBlock, ({ change }) => change.address)].map(([address, alike]) => {
          const most = Math.max(
            ...Array.from(groupBy([...new Set(alike)], ({ label }) => label).values(), ({ length }) => length),
          );
          return Array.from({ length: most }, () => address);
        });
        return [block, counts.flat()];
      },
    ),
  );
  return [
    { change: first.change, addresses, deployments: [...new Set(members.map(({ label }) => label))], attributes },
  ];
}

function isManyWays(texts: readonly string[]): boolean {
  return new Set(texts).size > MOST_VARIANTS;
}

function kindOf(change: Change): string {
  return JSON.stringify([describeAction(change), change.dependsOn]);
}

function textOf({ path, before, after, condition, lines }: AttributeChange): string {
  return JSON.stringify([path, before, after, condition, lines]);
}
