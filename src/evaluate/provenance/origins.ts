import type { Variable } from '../../config/index.js';
import type { RelatedPlace } from '../../diagnostics/index.js';
import { referenceOf } from '../../graph/index.js';
import { traversalsOf, type Expression, type Step, type Traversal } from '../../hcl/index.js';
import { describeKey, type InstanceKey } from '../../plan/index.js';
import type { Path } from '../../values/index.js';
import type { Expansion } from '../scope/context.js';
import { enter, keyFrom } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';
import { follow, partOf } from './expression-parts.js';

const MOST_ORIGINS = 3;
const MOST_REFERENCES_FOLLOWED = 200;

interface WrittenValue {
  /** The caller's argument or the entry in a variable file. */
  readonly given: Expression | undefined;
  /** That, or else the default. */
  readonly expression: Expression;
  /** Where its references lead. Undefined when it is a constant. */
  readonly frame: Frame | undefined;
}

/** Where a variable's value is written. Undefined for a value from a flag or the environment, and for none. */
export function writtenValueOf(frame: Frame, variable: Variable): WrittenValue | undefined {
  const { walk, module } = frame;
  const raw = module.caller ? undefined : walk.inputs.variableSet?.values.get(variable.name);
  if (raw && raw.origin !== 'file') return undefined;
  const input = frame.stage.knowsVariables ? raw?.attribute : undefined;
  const given = (input ?? walk.graph.find(module.node, 'variable', `var.${variable.name}`)?.argument)?.expression;
  const expression = given ?? variable.default?.expression;
  return expression && { given, expression, frame: given && module.caller && frame.elsewhere(module.caller) };
}

/** Follows references back through locals, modules, resources and `for_each` to where their values were written. */
export function originsOf(start: Frame, traversals: readonly Traversal[]): RelatedPlace[] {
  const origins = new Map<Expression, RelatedPlace>();
  const queue = traversals.map((traversal) => ({ frame: start, traversal, path: [] as Path }));
  for (const [index, { frame, traversal, path }] of queue.entries()) {
    if (index > MOST_REFERENCES_FOLLOWED || origins.size === MOST_ORIGINS) break;
    const source = sourceOf(frame, traversal, path);
    if (!source) continue;
    const { part, rest } = follow(source.expression, source.path);
    const scope = source.frame;
    const further = scope ? traversalsOf(part) : [];
    if (further.length === 0) {
      origins.set(part, { message: `The value of ${source.name} is written here`, range: part.range });
    }
    // The rest of the path still applies when the value is passed on as it is.
    const onward = part.kind === 'traversal' ? rest : [];
    if (scope) queue.push(...further.map((next) => ({ frame: scope, traversal: next, path: onward })));
  }
  return [...origins.values()];
}

export function nearestSourceOf(frame: Frame, traversal: Traversal): RelatedPlace | undefined {
  const source = sourceOf(frame, traversal, []);
  return (
    source && { message: `${source.name} gets its value here`, range: partOf(source.expression, source.path).range }
  );
}

interface Source extends Omit<WrittenValue, 'given'> {
  readonly name: string;
  readonly path: Path;
}

/** Where the value of a reference is written, one step back. */
export function sourceOf(frame: Frame, traversal: Traversal, further: Path): Source | undefined {
  const iterator = frame.context.iterators?.get(traversal.root);
  if (iterator) {
    const path = [keyFrom(iterator.key) ?? '', ...pathOf(traversal.steps.slice(1)), ...further];
    const outer = frame.elsewhere({ module: frame.module, context: iterator.context });
    return { expression: iterator.collection, frame: outer, name: `${traversal.root}.value`, path };
  }
  if (traversal.root === 'output' && frame.context.names?.covers(traversal)) {
    const [name = '', ...path] = [...pathOf(traversal.steps), ...further];
    const expression = frame.module.node.module.outputs.get(String(name))?.value;
    return expression && { expression, frame, name: `output.${name}`, path };
  }
  const reference = referenceOf(traversal, frame.walk.dialect);
  if (!reference || reference.kind === 'self') return undefined;
  const { module } = frame.module.node;
  const { name } = reference;
  const path = [...pathOf(reference.rest), ...further];
  switch (reference.kind) {
    case 'variable': {
      const variable = module.variables.get(name);
      const written = variable && writtenValueOf(frame, variable);
      return written && { ...written, name: `var.${name}`, path };
    }
    case 'local': {
      const expression = module.locals.get(name)?.expression;
      return expression && { expression, frame, name: `local.${name}`, path };
    }
    case 'each': {
      const { eachSource: expression, eachKey } = frame.context;
      return expression && { expression, frame, name: `each.${name}`, path: [keyFrom(eachKey) ?? '', ...path] };
    }
    case 'module':
      return outputSource(frame, name, path);
    case 'resource':
      return argumentSource(frame, reference.address, path);
    default:
      return undefined;
  }
}

function outputSource(frame: Frame, callName: string, whole: Path): Source | undefined {
  const call = frame.module.calls.get(callName);
  const { key, name: output, path } = splitPath(call?.expansion, whole);
  const instance = call?.instances.get(key);
  const expression = instance?.node.module.outputs.get(output)?.value;
  if (!instance || !expression) return undefined;
  const name = `module.${callName}${describeKey(key)}.${output}`;
  return { expression, frame: frame.elsewhere(instance.siteOf(name)), name, path };
}

function argumentSource(frame: Frame, address: string, whole: Path): Source | undefined {
  const { walk, module } = frame;
  const expansion = module.resources.get(address)?.expansion;
  const { key, name: argument, path } = splitPath(expansion, whole);
  const member = expansion?.members.find((each) => each.key === key);
  const attribute = walk.graph.find(module.node, 'resource', address)?.schemas?.layout.attributes.get(argument);
  if (!expansion || !member || !attribute) return undefined;
  const name = `${address}${describeKey(key)}.${attribute.name}`;
  return {
    expression: attribute.expression,
    frame: enter(frame.elsewhere(module.siteOf(address)), expansion, member),
    name,
    path,
  };
}

/** Takes the instance key, if the block has any, and an attribute's name off the start of a path. */
function splitPath(expansion: Expansion | undefined, whole: Path): { key: InstanceKey; name: string; path: Path } {
  const kind = expansion?.repetition?.kind;
  const keyed = kind === 'count' || kind === 'for_each';
  const [name = '', ...path] = whole.slice(keyed ? 1 : 0);
  return { key: keyed ? whole[0] : undefined, name: String(name), path };
}

export function pathOf(steps: readonly Step[]): Path {
  return steps.map((step) => (step.kind === 'attribute' ? step.name : (keyFrom(step.key) ?? '')));
}
