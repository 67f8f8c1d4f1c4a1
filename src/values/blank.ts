import { boolValue, nullValue, numberValue, objectValue, stringValue, tupleValue } from './construct.js';
import type { Type } from './type.js';
import type { Value } from './value.js';

/** The emptiest value of a type that shows its shape. */
export function blankOf(type: Type): Value {
  switch (type.kind) {
    case 'string':
      return stringValue('');
    case 'number':
      return numberValue(0);
    case 'bool':
      return boolValue(false);
    case 'dynamic':
      return nullValue();
    case 'list':
    case 'set':
      return tupleValue([]);
    case 'map':
      return objectValue(new Map());
    case 'tuple':
      return tupleValue(type.elements.map(blankOf));
    case 'object': {
      const required = [...type.attributes].filter(([name]) => !type.optional?.has(name));
      return objectValue(new Map(required.map(([name, attribute]) => [name, blankOf(attribute)])));
    }
  }
}
