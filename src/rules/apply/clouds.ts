import { groupBy } from '../../diagnostics/index.js';
import type { Argument } from './argument.js';
import { AWS } from './aws/index.js';
import { AZURERM } from './azurerm/index.js';
import type { CloudObject } from './cloud-object.js';
import { GOOGLE } from './google/index.js';
import { namesIn, type Cloud, type Names } from './tables.js';

/** By the provider's name. */
export const CLOUDS: Readonly<Record<string, Cloud>> = { aws: AWS, google: GOOGLE, azurerm: AZURERM };

/** A table's rows by the types that they name. */
export function byType<Row>(rows: readonly Row[], typesOf: (row: Row) => Names): (object: CloudObject) => Row[] {
  const pairs = rows.flatMap((row) => namesIn(typesOf(row)).map((type) => ({ type, row })));
  const groups = groupBy(pairs, ({ type }) => type);
  return (object) => groups.get(object.type)?.map(({ row }) => row) ?? [];
}

/** For rows that list `TYPE.PATTERN`: each argument of an object that a row names, with that row. */
export function byArgument<Row extends { readonly arguments: Names }>(
  rows: readonly Row[],
): (object: CloudObject) => { row: Row; argument: Argument }[] {
  const patterns = rows.flatMap((row) => namesIn(row.arguments).map((name) => ({ row, ...splitArgument(name) })));
  const patternsOf = byType(patterns, ({ type }) => type);
  return (object) =>
    patternsOf(object).flatMap(({ row, pattern }) =>
      object.arguments.all(pattern).map((argument) => ({ row, argument })),
    );
}

function splitArgument(name: string): { type: string; pattern: string } {
  const dot = name.indexOf('.');
  return { type: name.slice(0, dot), pattern: name.slice(dot + 1) };
}

export function rowsOf<Table extends keyof Cloud>(table: Table): Cloud[Table][number][] {
  return Object.values(CLOUDS).flatMap((cloud): Cloud[Table][number][] => [...cloud[table]]);
}
