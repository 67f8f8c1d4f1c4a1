import { hash } from 'node:crypto';
import { num, typeToJson, type Type, type Value } from '../values/index.js';
import { carriesItsType, slotType, type TypedValue } from './plugin/wire-types.js';

/** 132 bits of Base64. */
const KEY_LENGTH = 22;

/** Equal for two questions only if the plugin would be sent the same. Marks and refinements are not sent. */
export function answerKey(call: string, name: string, values: readonly TypedValue[]): string {
  let text = `${call} ${name}`;
  for (const { value, slot } of values) text += ` ${keyText(value, slot)}`;
  return hash('sha256', text, 'base64url').slice(0, KEY_LENGTH);
}

function keyText(value: Value, slot: Type): string {
  if (carriesItsType(value, slot)) return `<${JSON.stringify(typeToJson(value.type))}>${keyText(value, value.type)}`;
  switch (value.kind) {
    case 'null':
      return '~';
    case 'unknown':
      return '?';
    case 'string':
      return withLength(value.value);
    case 'bool':
      return value.value ? 'T' : 'F';
    case 'number':
      return `#${num.format(value.value)};`;
    case 'map':
    case 'object':
      return `{${entriesText(value.entries, slot)}}`;
    default:
      return `[${value.items.map((item, index) => keyText(item, slotType(slot, index))).join('')}]`;
  }
}

function entriesText(entries: ReadonlyMap<string, Value>, slot: Type): string {
  let text = '';
  entries.forEach((child, name) => {
    // Most of a resource's attributes are not set, and the schema already says that they exist.
    if (child.kind === 'null' && slot.kind === 'object' && !carriesItsType(child, slotType(slot, name))) return;
    text += withLength(name) + keyText(child, slotType(slot, name));
  });
  return text;
}

/** With its length in front, no text needs escaping. */
function withLength(text: string): string {
  return `${text.length}:${text}`;
}
