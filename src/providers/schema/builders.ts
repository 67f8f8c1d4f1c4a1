import type { Type } from '../../values/index.js';
import type { AttributeSchema, BlockSchema } from './schema.js';

export function flatBlock(attributes: Readonly<Record<string, AttributeSchema>>): BlockSchema {
  return {
    attributes: new Map(Object.entries(attributes)),
    blocks: new Map(),
    deprecated: false,
    deprecationMessage: '',
  };
}

export const EMPTY_BLOCK = flatBlock({});

export const required = (type: Type): AttributeSchema => attribute(type, 'required');
export const optional = (type: Type): AttributeSchema => attribute(type, 'optional');
export const computed = (type: Type): AttributeSchema => attribute(type, 'computed');

function attribute(type: Type, presence: 'required' | 'optional' | 'computed'): AttributeSchema {
  return {
    type,
    nested: undefined,
    required: presence === 'required',
    optional: presence === 'optional',
    computed: presence === 'computed',
    sensitive: false,
    writeOnly: false,
    deprecated: false,
    deprecationMessage: '',
  };
}
