import { groupBy, listOf } from '../../diagnostics/index.js';
import { isNotNull } from '../../values/index.js';
import { defineRule, type Violation } from '../rule.js';
import { joinKeys, keyOfInstance, type Argument } from './argument.js';
import { Inventory, type CloudObject } from './cloud-object.js';
import { byType, rowsOf } from './clouds.js';
import { namesIn, type UniqueKey } from './tables.js';

export interface Claim {
  readonly object: CloudObject;
  readonly row: UniqueKey;
  readonly argument: Argument;
  readonly key: string;
}

const uniqueKeysOf = byType(rowsOf('uniqueKeys'), ({ types }) => types);

/** A plan sees each instance alone, so it accepts two whose names clash in the cloud. */
export const duplicateName = defineRule({
  code: 'duplicate-name',
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    const isImported = ({ object }: Claim): boolean => object.isImported;
    for (const rivals of groupBy(Inventory.of(plan).certain.flatMap(claimsOf), ({ key }) => key).values()) {
      // An imported object is not created, so it is never the one that is refused.
      const first = rivals.find(isImported) ?? rivals[0];
      for (const claim of rivals) {
        if (!first || claim === first || isImported(claim)) continue;
        if (isRefused(claim, first) || claim.row.isSharedIfAlike) report(clash(claim, first));
      }
    }
  },
});

export function claimsOf(object: CloudObject): Claim[] {
  const rows = uniqueKeysOf(object).filter(({ unless }) => unless === undefined || !object.get(unless).isSet);
  return rows.flatMap((row) => {
    const scope = joinKeys(row.namespace ?? `${object.type}.${row.blocks ?? ''}`, row.scope.keyOf(object));
    return (row.blocks === undefined ? [object.arguments] : object.arguments.all(row.blocks)).flatMap((block) => {
      const within = namesIn(row.within).map((name) => narrowingKey(name, object, block));
      const claimed = namesIn(row.key).flatMap((pattern) => block.all(pattern));
      // A list that repeats a value, as in one rule's `cidr_blocks`, claims it once.
      const distinct = new Map(claimed.filter((each) => isSurelySet(object, each)).map((each) => [each.key, each]));
      return [...distinct].flatMap(([own, argument]) => {
        const key = joinKeys(scope, ...within, own && (row.normalize?.(own, object) ?? own));
        return key === undefined ? [] : { object, row, argument, key: row.ignoresCase ? key.toLowerCase() : key };
      });
    });
  });
}

function narrowingKey(name: string, { address }: CloudObject, block: Argument): string | undefined {
  if (name === '@') return keyOfInstance(address);
  return name.startsWith('=') ? name.slice(1) : block.get(name).key;
}

/** An unknown name may turn out null, and the provider then makes one up for each object. */
function isSurelySet({ instance }: CloudObject, { isSet, value, path, referent }: Argument): boolean {
  const isRequired = path.length === 1 && instance.schema?.attributes.get(String(path[0]))?.required === true;
  return isSet && (isRequired || isNotNull(value) || referent !== undefined);
}

function isRefused({ row, object }: Claim, first: Claim): boolean {
  if (row.ifEither && ![object, first.object].some(row.ifEither)) return false;
  return (
    row.ifDiffering === undefined ||
    namesIn(row.ifDiffering).some((name) => surelyDiffer(object, object.get(name), first.object.get(name)))
  );
}

function surelyDiffer(object: CloudObject, a: Argument, b: Argument): boolean {
  const isCreated = ({ referent }: Argument): boolean => object.at(referent)?.instance.resource.mode === 'managed';
  return a.key !== b.key && ([a, b].every(({ known }) => known) || [a, b].every(isCreated));
}

function clash(claim: Claim, first: Claim): Violation {
  const { object, row, argument } = claim;
  const name = argument.path.findLast((step) => typeof step === 'string') ?? '';
  const value = first.argument.isSecret ? '' : argument.shownOr('');
  const same = `the same ${name}${value && `, ${value}`}`;
  const within = namesIn(row.within?.replace('@', object.type)).filter((each) => !each.startsWith('='));
  const scope = [row.scope.wording, within.length > 0 ? `for each ${listOf(within)}` : ''].filter(Boolean);
  const clause =
    object === first.object
      ? `${object.address} twice has ${same}`
      : `${first.object.address} and ${object.address} have ${same}`;
  const outcome = isRefused(claim, first)
    ? 'applying fails on the second'
    : 'both would manage one object, and destroying either would take it from the other';
  return object.violation(
    argument,
    'Duplicate name or key',
    `${clause}. It must be unique ${scope.join(', ')}, so ${outcome}.`,
    first.object.placesOf(first.argument, `${first.object.address} has it too`),
  );
}
