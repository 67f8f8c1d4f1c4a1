import fc from 'fast-check';
import {
  boolValue,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  objectValue,
  setValue,
  stringValue,
  tupleValue,
  types,
  unknownValue,
  type Type,
  type Value,
} from '../../src/values/index.js';

const names = fc.constantFrom('a', 'b', '__proto__', 'é');

/** Types with no dynamic part. */
export const concreteTypes = fc.letrec<{ type: Type }>((tie) => ({
  type: fc.oneof(
    { maxDepth: 3, depthSize: 'small' },
    fc.constantFrom(types.string, types.number, types.bool),
    fc.tuple(fc.constantFrom(types.list, types.set, types.map), tie('type')).map(([make, element]) => make(element)),
    fc.array(tie('type'), { maxLength: 3 }).map(types.tuple),
    fc.array(fc.tuple(names, tie('type')), { maxLength: 3 }).map((pairs) => types.object(new Map(pairs))),
  ),
})).type;

export function valuesOf(type: Type, withUnknowns = false): fc.Arbitrary<Value> {
  const absent = withUnknowns ? fc.constantFrom(nullValue(type), unknownValue(type)) : fc.constant(nullValue(type));
  const present = presentValuesOf(type, (inner) => valuesOf(inner, withUnknowns));
  return fc.oneof({ arbitrary: present, weight: 6 }, { arbitrary: absent, weight: 1 });
}

function presentValuesOf(type: Type, inner: (type: Type) => fc.Arbitrary<Value>): fc.Arbitrary<Value> {
  const few = { maxLength: 3 };
  switch (type.kind) {
    case 'number':
      return fc.integer({ min: -3, max: 12 }).map(numberValue);
    case 'bool':
      return fc.boolean().map(boolValue);
    case 'list':
      return fc.array(inner(type.element), few).map((items) => listValue(items, type.element));
    case 'set':
      return fc.array(inner(type.element), few).map((items) => setValue(items, type.element));
    case 'map':
      return fc.array(fc.tuple(names, inner(type.element)), few).map((pairs) => mapValue(new Map(pairs), type.element));
    case 'tuple':
      return fc.tuple(...type.elements.map(inner)).map(tupleValue);
    case 'object': {
      const pairs = [...type.attributes].map(([name, attribute]) => fc.tuple(fc.constant(name), inner(attribute)));
      return fc.tuple(...pairs).map((entries) => objectValue(new Map(entries)));
    }
    default:
      return fc.constantFrom('', '1', 'true', 'a";', '😀').map(stringValue);
  }
}
