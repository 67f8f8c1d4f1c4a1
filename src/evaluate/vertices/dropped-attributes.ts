import { reportIgnoredAttributes, type Variable } from '../../config/index.js';
import { nearestName, type Diagnostics } from '../../diagnostics/index.js';
import { evaluateConstant, type Expression } from '../../hcl/index.js';
import {
  childEntries,
  holdsObject,
  isCollectionType,
  isMapping,
  isSecret,
  UNKNOWN,
  type Path,
  type Type,
  type Value,
} from '../../values/index.js';
import { droppedAttribute } from '../messages/variables.js';
import { keyOf, partOf } from '../provenance/expression-parts.js';
import type { Frame } from '../scope/frame.js';

interface Dropped {
  readonly path: Path;
  readonly name: string;
  /** The optional attributes that were left out there, one of which may have been meant. */
  readonly unused: readonly string[];
}

interface Slip extends Dropped {
  /** The innermost expression that holds the attribute, and its key there if that is written out. */
  readonly object: Expression;
  readonly key: Expression | undefined;
}

/** What the reference tool's own `validate` warns of, if it does. */
export function checkIgnoredAttributes(
  frame: Frame,
  { constraint: { type } }: Variable,
  expression: Expression,
  given?: Value,
): void {
  if (!given || !frame.walk.dialect.warnsOfIgnoredAttributes || !holdsObject(type)) return;
  const problems: Diagnostics = [];
  reportIgnoredAttributes(expression, type, problems);
  for (const problem of problems) frame.report(problem);
}

/** Warns of attributes that conversion to a variable's type silently drops, where that looks like a slip. */
export function checkMisspeltAttributes(frame: Frame, variable: Variable, expression: Expression, given?: Value): void {
  const { type } = variable.constraint;
  if (!holdsObject(type)) return;
  const find = (): Slip[] => slipsIn(expression, droppedIn(given ?? evaluateConstant(expression, []), type, []));
  for (const { path, name, unused, object, key } of frame.walk.reuse(expression.range, given ?? UNKNOWN, find)) {
    frame.report(droppedAttribute(variable, path, name, unused, key?.range, object.range), key ? undefined : object);
  }
}

/** The first for each place. Passing a wider object than is asked for is common, so only a near miss is a slip. */
function slipsIn(expression: Expression, all: Iterable<Dropped>): Slip[] {
  const slips = new Map<Expression, Slip>();
  for (const dropped of all) {
    if (nearestName(dropped.name, dropped.unused) === undefined) continue;
    const object = partOf(expression, dropped.path);
    const key = object.kind === 'object' ? object.items.find((item) => keyOf(item) === dropped.name)?.key : undefined;
    if (!slips.has(key ?? object)) slips.set(key ?? object, { ...dropped, object, key });
  }
  return [...slips.values()];
}

function* droppedIn(value: Value, type: Type, path: Path): Iterable<Dropped> {
  if (isSecret(value) || !holdsObject(type)) return;
  for (const [step, child] of childEntries(value)) {
    const childType = typeAt(type, step);
    if (childType) {
      yield* droppedIn(child, childType, [...path, step]);
    } else if (type.kind === 'object' && isMapping(value) && typeof step === 'string') {
      yield { path, name: step, unused: [...(type.optional ?? [])].filter((name) => !value.entries.has(name)) };
    }
  }
}

function typeAt(type: Type, step: string | number): Type | undefined {
  if (isCollectionType(type)) return type.element;
  if (type.kind === 'tuple') return typeof step === 'number' ? type.elements[step] : undefined;
  return type.kind === 'object' ? type.attributes.get(String(step)) : undefined;
}
