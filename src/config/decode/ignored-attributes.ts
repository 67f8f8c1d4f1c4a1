import type { Diagnostics } from '../../diagnostics/index.js';
import { asKeyword, type Expression, type ObjectLiteral } from '../../hcl/index.js';
import type { ObjectType, Type } from '../../values/index.js';
import { ignoredAttribute } from '../messages/declarations.js';
import { quotedText } from './static-forms.js';

/** Warns of each attribute written in `expression` that conversion to `type` would drop. */
export function reportIgnoredAttributes(expression: Expression, type: Type, diagnostics: Diagnostics): void {
  if (type.kind === 'object') {
    if (expression.kind === 'object' && !expression.fromJson) reportInObject(expression, type, diagnostics);
    return;
  }
  elementsOf(expression, type).forEach((element, index) => {
    const elementType = type.kind === 'tuple' ? type.elements[index] : 'element' in type ? type.element : undefined;
    if (elementType) reportIgnoredAttributes(element, elementType, diagnostics);
  });
}

function reportInObject({ items }: ObjectLiteral, { attributes }: ObjectType, diagnostics: Diagnostics): void {
  for (const { key, value } of items) {
    const name = asKeyword(key) ?? quotedText(key);
    if (name === undefined) continue;
    const type = attributes.get(name);
    if (type) reportIgnoredAttributes(value, type, diagnostics);
    else diagnostics.push(ignoredAttribute(name, attributes.keys(), key.range));
  }
}

function elementsOf(expression: Expression, type: Type): readonly Expression[] {
  const isMap = type.kind === 'map';
  if (expression.kind === 'for') return isMap === (expression.key !== undefined) ? [expression.value] : [];
  if (expression.kind === 'object') return isMap ? expression.items.map(({ value }) => value) : [];
  return expression.kind === 'tuple' && !isMap ? expression.items : [];
}
