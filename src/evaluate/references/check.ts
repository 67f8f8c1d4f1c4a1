import { parseReference, type NamedReference, type Reference, type ResourceReference } from '../../config/index.js';
import { isError, type Diagnostic, type Diagnostics } from '../../diagnostics/index.js';
import { referenceOf, type ResourceVertex } from '../../graph/index.js';
import { traversalsOf, type Expression, type Traversal } from '../../hcl/index.js';
import { badListAttribute } from '../messages/listings.js';
import { namingProvider } from '../messages/providers.js';
import * as messages from '../messages/references.js';
import type { Frame } from '../scope/frame.js';
import { isTypeName } from './read.js';
import { checkSchemaPath } from './schema-path.js';

const FIXED_ATTRIBUTES = {
  count: ['index'],
  each: ['key', 'value'],
  path: ['module', 'root', 'cwd'],
  terraform: ['workspace', 'applying'],
};

const doubtful = new WeakMap<Expression, readonly Traversal[]>();

/** The references in an expression but those to declared variables and locals, which are right wherever they stand. */
export function doubtfulReferences(frame: Frame, expression: Expression): readonly Traversal[] {
  let traversals = doubtful.get(expression);
  if (!traversals) {
    const { variables, locals } = frame.module.node.module;
    traversals = traversalsOf(expression).filter((traversal) => {
      const reference = referenceOf(traversal, frame.walk.dialect);
      if (reference?.kind === 'variable') return !variables.has(reference.name);
      return reference?.kind !== 'local' || !locals.has(reference.name);
    });
    doubtful.set(expression, traversals);
  }
  return traversals;
}

/** Reports what is wrong with a reference whatever the values are. False for one that has no value to give. */
export function checkReference(frame: Frame, traversal: Traversal): boolean {
  if (isTypeName(frame, traversal)) return true;
  const { dialect } = frame.walk;
  const problems: Diagnostics = [];
  const reference = referenceOf(traversal, dialect) ?? parseReference(traversal, problems, dialect);
  const usable = reference !== undefined && check(frame, reference, problems);
  for (const problem of problems) frame.report(problem);
  return usable && !problems.some(isError);
}

/** False, with nothing reported, for a name that a syntax error may have hidden. */
function check(frame: Frame, reference: Reference, problems: Diagnostics): boolean {
  const { module } = frame.module.node;
  const absent = (name: string, problem: Diagnostic): false => {
    if (!module.mayHaveLost(name)) problems.push(problem);
    return false;
  };
  switch (reference.kind) {
    case 'variable':
      return (
        module.variables.has(reference.name) || absent(reference.name, messages.undeclaredVariable(reference, module))
      );
    case 'local':
      return module.locals.has(reference.name) || absent(reference.name, messages.undeclaredLocal(reference, module));
    case 'module':
      return module.calls.has(reference.name) || absent(reference.name, messages.undeclaredModule(reference, module));
    case 'resource':
      if (reference.mode === 'action') problems.push(messages.actionAsValue(reference.range));
      else if (module.resources.has(reference.address)) checkResource(frame, reference, problems);
      else {
        return absent(reference.name, messages.undeclaredResource(reference, module, frame.context.iterators?.keys()));
      }
      return true;
    case 'self':
      if (frame.context.self && (reference.word === 'self' || frame.visit.vertex.kind === 'trigger')) {
        checkAttributes(frame, frame.context.self.vertex, reference, problems);
      } else if (reference.word === 'self') problems.push(messages.selfOutOfPlace(reference.range));
      // Each trigger of the action checks the attributes, since each may have another resource.
      else if (frame.context.configuring?.mode !== 'action') problems.push(messages.callerOutOfPlace(reference.range));
      return true;
    default:
      checkFixedName(frame, reference, FIXED_ATTRIBUTES[reference.kind], problems);
      return true;
  }
}

function checkFixedName(
  frame: Frame,
  reference: NamedReference,
  names: readonly string[],
  problems: Diagnostics,
): void {
  const { kind, name, range } = reference;
  const { countIndex, eachKey } = frame.context;
  if (!names.includes(name)) problems.push(messages.unknownFixedAttribute(reference, names));
  else if (kind === 'count' && !countIndex) problems.push(messages.countWithoutCount(range));
  else if (kind === 'each' && !eachKey) problems.push(messages.eachWithoutForEach(name, range));
}

function checkResource(frame: Frame, reference: ResourceReference, problems: Diagnostics): void {
  const vertex = frame.walk.graph.find(frame.module.node, 'resource', reference.address);
  if (!vertex) return;
  const { resource } = vertex;
  const { address, range, rest } = reference;
  const repeated = resource.repetition?.kind === 'enabled' ? undefined : resource.repetition?.kind;
  const keyed = rest[0]?.kind === 'index';
  if (resource.check !== undefined && resource.check !== frame.context.check) {
    problems.push(messages.scopedResource(address, resource.check, range));
  }
  if (frame.stage.rejectsSelfReference && frame.context.configuring === resource) {
    problems.push(messages.selfReferentialBlock(address, range));
  }
  if (keyed && !repeated) problems.push(messages.unexpectedInstanceKey(reference));
  if (!keyed && repeated && rest.length > 0) problems.push(messages.missingInstanceKey(reference, repeated));
  checkAttributes(frame, vertex, { range, rest: keyed ? rest.slice(1) : rest }, problems);
}

function checkAttributes(
  frame: Frame,
  vertex: ResourceVertex,
  { range, rest: steps }: Pick<Reference, 'range' | 'rest'>,
  problems: Diagnostics,
): void {
  const schema = vertex.schemas?.layout.schema;
  const first = steps[0];
  if (!schema || !first) return;
  if (vertex.resource.mode === 'list') {
    if (first.kind !== 'attribute' || first.name !== 'data') problems.push(badListAttribute(vertex.name, range));
    return;
  }
  if (first.kind === 'attribute' && first.name === 'count' && !schema.attributes.has('count')) {
    problems.push(messages.countAttribute(vertex.name, range));
    return;
  }
  const found = checkSchemaPath(schema, steps, vertex.resource.type, frame.walk.dialect);
  for (const problem of found) problems.push(namingProvider(problem, vertex.schemas?.provider));
}
