import { reportIgnoredAttributes, type Variable } from '../../config/index.js';
import { nearestName, type Diagnostics } from '../../diagnostics/index.js';
import { evaluateConstant, type Expression } from '../../hcl/index.js';
import {
  holdsObject,
  isCollectionType,
  isMapping,
  isSecret,
  type Path,
  type Type,
  type Value,
} from '../../values/index.js';
import { droppedAttribute } from '../messages/variables.js';
import { keyOf, partOf } from '../provenance/expression-parts.js';
import { childrenOfValue } from '../provenance/marked-paths.js';
import type { Frame } from '../scope/frame.js';

interface Dropped {
  readonly path: Path;
  readonly name: string;
  /** The optional attributes that were left out there, one of which may have been meant. */
  readonly unused: readonly string[];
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
  for (const { path, name, unused } of droppedIn(given ?? evaluateConstant(expression, []), type, [])) {
    // Passing a wider object than is asked for is common, so only a near miss is worth a warning.
    if (nearestName(name, unused) === undefined) continue;
    const object = partOf(expression, path);
    const key = object.kind === 'object' ? object.items.find((item) => keyOf(item) === name)?.key : undefined;
    frame.report(droppedAttribute(variable, path, name, unused, key?.range, object.range), key ? undefined : object);
  }
}

function* droppedIn(value: Value, type: Type, path: Path): Iterable<Dropped> {
  if (isSecret(value) || !holdsObject(type)) return;
  for (const [step, child] of childrenOfValue(value)) {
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
