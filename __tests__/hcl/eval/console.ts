// Values and types in the notation of `terraform console`, on one line.
import {
  compareStrings,
  describeType,
  isCollectionType,
  isPrimitiveType,
  MARK,
  num,
  sortedEntries,
  type Type,
  type Value,
} from '../../../src/values/index.js';

export function showType(type: Type): string {
  if (isCollectionType(type)) return `${type.kind}(${showType(type.element)})`;
  if (type.kind === 'tuple') return `tuple([${type.elements.map(showType).join(', ')}])`;
  if (type.kind !== 'object') return type.kind;
  const attributes = [...type.attributes].sort(([a], [b]) => compareStrings(a, b));
  return `object({${attributes.map(([name, inner]) => `${name}: ${showType(inner)}`).join(', ')}})`;
}

function showNull(type: Type): string {
  if (isPrimitiveType(type)) return `to${type.kind}(null)`;
  if (!isCollectionType(type)) return type.kind === 'dynamic' ? 'null' : `null /* ${type.kind} */`;
  return `to${type.kind}(null) /* of ${describeType(type.element).replace('any type', 'dynamic')} */`;
}

export function showValue(value: Value): string {
  if (value.kind === 'unknown') return '(known after apply)';
  if (value.marks & MARK.sensitive) return '(sensitive value)';
  const tagged = (text: string): string => (isCollectionType(value.type) ? `to${value.kind}(${text})` : text);
  switch (value.kind) {
    case 'null':
      return showNull(value.type);
    case 'number':
      return num.format(value.value);
    case 'string':
    case 'bool':
      return JSON.stringify(value.value);
    case 'map':
    case 'object':
      return tagged(
        `{${sortedEntries(value)
          .map(([key, entry]) => `"${key}" = ${showValue(entry)}`)
          .join(' ')}}`,
      );
    default:
      return tagged(`[${value.items.map(showValue).join(', ')}]`);
  }
}
