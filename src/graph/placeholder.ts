import { writeValue } from '../hcl/index.js';
import {
  boolValue,
  numberValue,
  objectValue,
  stringValue,
  tupleValue,
  type Type,
  type Value,
} from '../values/index.js';

/** Source text for the emptiest value of a type, which a fix writes for a missing argument. */
export function placeholderFor(type: Type): string {
  return writeValue(emptiest(type));
}

function emptiest(type: Type): Value {
  switch (type.kind) {
    case 'string':
    case 'dynamic':
      return stringValue('');
    case 'number':
      return numberValue(0);
    case 'bool':
      return boolValue(false);
    case 'list':
    case 'set':
    case 'tuple':
      return tupleValue([]);
    case 'map':
    case 'object':
      return objectValue(new Map());
  }
}
