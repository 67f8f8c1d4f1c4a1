import {
  boolValue,
  elementTypeOf,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  unknownValue,
  withMarksOf,
} from './construct.js';
import { isSecret, secrecyOf } from './describe.js';
import { hasKnownLength, holdsPrivate, isContainer, isMapping, isSequence } from './inspect.js';
import {
  failure,
  failureAt,
  missingAttributes,
  mixedElements,
  unreadableString,
  wrongLength,
  wrongType,
  type ConversionFailure,
} from './mismatch.js';
import * as num from './number.js';
import { isNotNull, lengthRange, refine } from './refinement.js';
import { resultOf } from './terms.js';
import { childTypes, hasDynamic, isCollectionType, mapValues, typesEqual, withoutOptional } from './type-facts.js';
import { types, type CollectionType, type ObjectType, type TupleType, type Type } from './type.js';
import { canFill, elementTarget, typeMismatch, unify } from './unify.js';
import type { MappingValue, NullValue, Refinement, SequenceValue, UnknownValue, Value } from './value.js';

type Converted = Value | ConversionFailure;

/** Converts as Terraform does for an argument or a variable. Gives `value` itself when nothing has to change. */
export function convert(value: Value, type: Type): Converted {
  if (type.kind === 'dynamic' || typesEqual(value.type, type)) return value;
  const result = convertContent(value, type);
  if (result.kind !== 'failure') return withMarksOf(result, value);
  // The type of a private value may be made from it too, as by `jsondecode`.
  const mayShowKeys = holdsKeys(value.type) && (isContainer(value) || holdsPrivate(value));
  return isSecret(value) && mayShowKeys ? hideKeys(result, value, type) : result;
}

function holdsKeys(type: Type): boolean {
  return type.kind === 'map' || type.kind === 'object' || childTypes(type).some(holdsKeys);
}

/** The keys inside a secret are secret too, except for an attribute that the type itself names. */
function hideKeys(problem: ConversionFailure, value: Value, type: Type): ConversionFailure {
  const [step, ...deeper] = problem.path;
  const target = type.kind === 'object' && deeper.length === 0 ? type.attributes.get(String(step)) : undefined;
  if (target && target.kind !== 'object') return problem;
  if (step === undefined && type.kind !== 'object' && !isMapping(value)) return problem;
  return failure(`this ${secrecyOf(value)} ${value.type.kind} does not have the required type`, [], problem.cause);
}

function convertContent(value: Value, type: Type): Converted {
  if (value.kind === 'unknown' || value.kind === 'null') return convertUnknownOrNull(value, type);
  if (isCollectionType(type)) {
    return isContainer(value) && canFill(value.type, type) ? toCollection(value, type) : wrongType(value.type, type);
  }
  if (type.kind === 'object' && isMapping(value)) return toObject(value, type);
  if (type.kind === 'tuple' && value.kind === 'tuple') return toTuple(value, type);
  return toPrimitive(value, type) ?? wrongType(value.type, type);
}

function toPrimitive(value: Value, { kind }: Type): Converted | undefined {
  if (kind === 'string' && value.kind === 'number') return stringValue(num.format(value.value));
  if (kind === 'string' && value.kind === 'bool') return stringValue(String(value.value));
  if (value.kind !== 'string') return undefined;
  if (kind === 'number') {
    const number = num.parse(value.value);
    return number === undefined ? unreadableString(kind) : numberValue(number);
  }
  if (kind !== 'bool') return undefined;
  if (value.value === 'true' || value.value === '1') return boolValue(true);
  return value.value === 'false' || value.value === '0' ? boolValue(false) : unreadableString(kind);
}

/** With no content to go by, the types alone decide. */
function convertUnknownOrNull(value: UnknownValue | NullValue, to: Type): Converted {
  const mismatch = typeMismatch(value.type, to);
  if (mismatch) return mismatch;
  const type = fillDynamic(withoutOptional(to), value.type);
  if (value.kind === 'null') return nullValue(type);
  const converted = { ...value, type, refinement: undefined };
  const refinement = refinementAfterConversion(value, type);
  return refinement ? refine(converted, refinement) : converted;
}

function refinementAfterConversion(value: UnknownValue, type: Type): Refinement | undefined {
  const notNull = isNotNull(value);
  if (!isCollectionType(type) || value.type.kind === 'dynamic') return notNull ? { notNull } : undefined;
  const { minLength, maxLength } = lengthRange(value);
  return {
    notNull,
    minLength: type.kind === 'set' ? Math.min(minLength, 1) : minLength,
    maxLength: maxLength === Infinity ? undefined : maxLength,
  };
}

/** Replaces the dynamic parts of `type` with what stands in their place in `source`. */
function fillDynamic(type: Type, source: Type | undefined): Type {
  if (!source || source.kind === 'dynamic' || !hasDynamic(type)) return type;
  if (isCollectionType(type)) return types[type.kind](fillDynamic(type.element, unify(childTypes(source))));
  if (type.kind === 'tuple') {
    return types.tuple(type.elements.map((element, index) => fillDynamic(element, childTypes(source)[index])));
  }
  if (type.kind !== 'object') return source;
  const sourceOf = (name: string): Type | undefined =>
    source.kind === 'object' ? source.attributes.get(name) : childTypes(source)[0];
  return types.object(mapValues(type.attributes, (attribute, name) => fillDynamic(attribute, sourceOf(name))));
}

function toObject(value: MappingValue, type: ObjectType): Converted {
  const missing = missingAttributes(value.entries, type);
  if (missing) return missing;
  const entries = new Map<string, Value>();
  let changed = value.kind === 'map' || value.entries.size !== type.attributes.size;
  for (const [name, attributeType] of type.attributes) {
    const given = value.entries.get(name);
    const converted = given ? convert(given, attributeType) : nullValue(withoutOptional(attributeType));
    if (converted.kind === 'failure') return failureAt(name, converted);
    changed ||= converted !== given;
    entries.set(name, converted);
  }
  return changed ? objectValue(entries) : value;
}

function toTuple(value: SequenceValue, { elements }: TupleType): Converted {
  if (value.items.length !== elements.length) return wrongLength(value.items.length, elements.length);
  const items = convertEach(value.items, (index) => elements[index] ?? types.dynamic);
  return Array.isArray(items) ? tupleValue(items) : items;
}

function convertEach(
  items: readonly Value[],
  typeAt: (index: number) => Type,
  keys?: readonly string[],
): Value[] | ConversionFailure {
  const converted: Value[] = [];
  for (const item of items) {
    const index = converted.length;
    const result = convert(item, typeAt(index));
    if (result.kind === 'failure') return failureAt(keys?.[index] ?? index, result);
    converted.push(result);
  }
  return converted;
}

function toCollection(value: SequenceValue | MappingValue, type: CollectionType): Converted {
  const target = elementTarget(value.type, type);
  if (!target) return mixedElements(type.kind);
  if (value.kind === type.kind && type.element.kind === 'dynamic') return value;
  if (type.kind === 'list' && !hasKnownLength(value)) {
    const untilApply = !value.hasUnknownToUs;
    return convertUnknownOrNull({ ...resultOf('tolist', [value], unknownValue(value.type)), untilApply }, type);
  }
  const mismatch = value.size === 0 ? typeMismatch(value.type, type) : undefined;
  if (mismatch) return mismatch;
  const keys = isMapping(value) ? [...value.entries.keys()] : undefined;
  const items = convertElements(isSequence(value) ? value.items : [...value.entries.values()], target, type, keys);
  if (!Array.isArray(items)) return items;
  const element = items.length > 0 && hasDynamic(target) ? elementTypeOf(items) : withoutOptional(target);
  const typed = items.map((item) => (item.type.kind === 'dynamic' ? { ...item, type: element } : item));
  if (!keys) return (type.kind === 'list' ? listValue : setValue)(typed, element);
  return mapValue(new Map(typed.map((item, index) => [keys[index] ?? '', item])), element);
}

/** An `any` inside the element type can come out differently for each element, so a second round unifies them. */
function convertElements(
  elements: readonly Value[],
  target: Type,
  { kind }: CollectionType,
  keys: readonly string[] | undefined,
): Value[] | ConversionFailure {
  const items = convertEach(elements, () => target, keys);
  if (!Array.isArray(items) || !hasDynamic(target) || shareOneType(items)) return items;
  const common = kind === 'set' || target.kind === 'dynamic' ? undefined : unify(items.map((item) => item.type));
  const unified = common && convertEach(items, () => common, keys);
  if (unified && (!Array.isArray(unified) || shareOneType(unified))) return unified;
  return mixedElements(kind);
}

function shareOneType(items: readonly Value[]): boolean {
  const shared = elementTypeOf(items);
  return items.every(({ type }) => type.kind === 'dynamic' || typesEqual(type, shared));
}
