import { isError } from '../../diagnostics/index.js';
import type { DynamicBlock, Layout, NestedBlocks, NestedLayout } from '../../graph/index.js';
import { keyedElements, type Attribute } from '../../hcl/index.js';
import { impliedType, type BlockSchema, type Provider } from '../../providers/index.js';
import {
  convert,
  isCollectionType,
  keepingUntilApply,
  MARK,
  objectValue,
  resultOfForm,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  withMarks,
  withoutOptional,
  type Value,
} from '../../values/index.js';
import * as messages from '../messages/bodies.js';
import { namingProvider } from '../messages/providers.js';
import type { WalkDiagnostic } from '../result.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import { countProblem, emptyEntries, joinBlocks, type DecodedBlock } from './blocks.js';

interface Decoding {
  readonly frame: Frame;
  readonly provider: Provider | undefined;
  /** Inside a dynamic block over an unknown, where `validate` looks at the structure and evaluates no argument. */
  readonly structureOnly: boolean;
  /** What is wrong with the body itself, and not with the value of one argument. */
  readonly flaws: WalkDiagnostic[];
}

/** Evaluates a body to a value of its schema's type. With no schema it is only checked, and is unknown. */
export function decodeBody(frame: Frame, layout: Layout, provider?: Provider): Value {
  return decodeArguments(frame, layout, provider).value;
}

/** Where the body `isMisshapen`, the value may lack something that is written in it. */
export function decodeArguments(
  frame: Frame,
  layout: Layout,
  provider: Provider | undefined,
): { value: Value; isMisshapen: boolean } {
  frame.checkReferences(layout.expansionTraversals);
  const flaws: WalkDiagnostic[] = [];
  const value = decode({ frame, provider, structureOnly: false, flaws }, layout);
  return { value, isMisshapen: flaws.some(({ code }) => code !== 'missing-argument') };
}

function decode(decoding: Decoding, layout: Layout): Value {
  const { schema } = layout;
  for (const problem of layout.diagnostics) reportSchemaProblem(decoding, { ...problem, identity: problem.detail });
  const entries = new Map<string, Value>();
  if (schema) emptyEntries(schema).forEach((value, name) => entries.set(name, value));
  layout.attributes.forEach((attribute, name) => entries.set(name, decodeAttribute(decoding, attribute, schema)));
  layout.blocks.forEach((blocks, type) => entries.set(type, decodeBlocks(decoding, layout, type, blocks)));
  schema?.blocks.forEach((nested, type) => {
    const problem = nested.minItems > 0 && !layout.blocks.has(type) && countProblem(type, nested, [], layout);
    if (problem) reportSchemaProblem(decoding, problem);
  });
  return schema ? objectValue(entries) : resultOfForm('body', [objectValue(entries)], UNKNOWN);
}

function reportSchemaProblem({ frame, provider, flaws }: Decoding, problem: WalkDiagnostic, cause?: Attribute): void {
  if (!cause && isError(problem)) flaws.push(problem);
  frame.report(namingProvider(problem, provider), cause?.expression);
}

function decodeAttribute(decoding: Decoding, attribute: Attribute, schema: BlockSchema | undefined): Value {
  const type = schema?.attributes.get(attribute.name)?.type ?? types.dynamic;
  const { frame } = decoding;
  const { errors } = frame;
  const given = decoding.structureOnly ? UNKNOWN : frame.evaluate(attribute.expression);
  const value = convert(given, type);
  if (value.kind === 'failure') reportSchemaProblem(decoding, messages.wrongArgumentType(attribute, value), attribute);
  else if (frame.errors === errors || frame.walk.state === 'unknown') return keepingUntilApply(given, value);
  return failedValue(frame, attribute.expression, unknownValue(withoutOptional(type)));
}

function decodeBlocks(decoding: Decoding, parent: Layout, type: string, nested: NestedBlocks): Value {
  const decoded: DecodedBlock[] = [];
  const open: Value[] = nested.malformed ? [resultOfForm('error', [stringValue(type)], UNKNOWN)] : [];
  for (const written of nested.written) {
    const { block, layout, dynamic } = written;
    if (dynamic) open.push(...expandDynamic(decoding, written, dynamic, decoded));
    else decoded.push({ written, label: block.labels[0], value: decode(decoding, layout) });
  }
  const operands = (): Value[] => [...open, ...decoded.map(({ value }) => value)];
  if (!nested.schema || !parent.schema) return resultOfForm('dynamic', operands(), UNKNOWN);
  const problem = open.length === 0 ? countProblem(type, nested.schema, decoded, parent) : undefined;
  if (problem) reportSchemaProblem(decoding, problem);
  if (open.length === 0 && !problem) return joinBlocks(nested.schema, decoded);
  const unknown = unknownValue(impliedType(parent.schema).attributes.get(type));
  return resultOfForm('dynamic', operands(), unknown);
}

/** Adds the blocks that a dynamic block makes. Where it is not known which those are, gives the values that decide it. */
function expandDynamic(
  decoding: Decoding,
  written: NestedLayout,
  dynamic: DynamicBlock,
  decoded: DecodedBlock[],
): Value[] {
  const { frame } = decoding;
  const { errors } = frame;
  const given = frame.evaluate(dynamic.forEach);
  const collection = frame.errors === errors ? given : failedValue(frame, dynamic.forEach, given);
  const marks = collection.marks & ~MARK.deprecated;
  const enter = (key: Value, value: Value, certain: boolean): Frame => {
    const both = new Map(Object.entries({ key: withMarks(key, marks), value: withMarks(value, marks) }));
    const iterator = { value: objectValue(both), key, collection: dynamic.forEach, context: frame.context };
    const iterators = new Map(frame.context.iterators).set(dynamic.iterator, iterator);
    return frame.within({ iterators, certain: frame.context.certain && certain });
  };
  if (collection.kind === 'null' || ['string', 'number', 'bool'].includes(collection.type.kind)) {
    const problem = messages.badDynamicCollection(collection, dynamic.forEach.range);
    frame.report(problem, dynamic.forEach);
    decoding.flaws.push(problem);
    return [failedValue(frame, dynamic.forEach)];
  }
  const elements = keyedElements(collection);
  if (!elements || !frame.walk.reserve(elements.length)) {
    const evaluates = frame.stage.evaluatesUncountedContent;
    const element = evaluates && isCollectionType(collection.type) ? unknownValue(collection.type.element) : UNKNOWN;
    const inner = enter(
      resultOfForm('each.key', [collection], UNKNOWN),
      resultOfForm('each.value', [collection], element),
      false,
    );
    return [collection, decode({ ...decoding, frame: inner, structureOnly: !evaluates }, written.layout)];
  }
  const openLabels: Value[] = [];
  for (const [key, element] of elements) {
    const inner = enter(key, element, true);
    const label = dynamic.label && convert(inner.evaluate(dynamic.label), types.string);
    if (label && label.kind !== 'string') openLabels.push(label.kind === 'failure' ? UNKNOWN : label);
    const value = withMarks(decode({ ...decoding, frame: inner }, written.layout), marks);
    decoded.push({ written, label: label?.kind === 'string' ? label.value : undefined, value });
  }
  return openLabels;
}
