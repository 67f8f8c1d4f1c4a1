import type { Diagnostics } from '../../diagnostics/index.js';
import { overrideBody, readAttributes, type Body, type ObjectItem, type PartialContent } from '../../hcl/index.js';
import { escapedTwice } from '../messages/declarations.js';
import { soleBlock } from './decoding.js';

/** A body without its meta-arguments, and with the content of its escaping `_` block. With a `base`, it overrides that. */
export function remainingBody(content: PartialContent, base: Body | undefined, diagnostics: Diagnostics): Body {
  const escaped = soleBlock(content, '_', 'Duplicate escaping block', diagnostics);
  const body = escaped ? withEscaped(content.rest, escaped.body, diagnostics) : content.rest;
  return base ? overrideBody(base, body) : body;
}

function withEscaped(rest: Body, escaped: Body, diagnostics: Diagnostics): Body {
  if (rest.kind !== 'native' || escaped.kind !== 'native') {
    const { range } = rest;
    const items = [rest, escaped].flatMap(propertiesOf);
    return { kind: 'json', range, faults: [], value: { kind: 'object', items, fromJson: true, range } };
  }
  for (const { name, nameRange } of escaped.attributes.values()) {
    if (rest.attributes.has(name)) diagnostics.push(escapedTwice(name, nameRange));
  }
  const attributes = new Map([...escaped.attributes, ...rest.attributes]);
  return { ...rest, attributes, blocks: [...rest.blocks, ...escaped.blocks] };
}

/** In JSON, nested blocks are properties too. */
function propertiesOf(body: Body): ObjectItem[] {
  return Array.from(readAttributes(body, []).values(), ({ name, nameRange, expression }) => ({
    key: { kind: 'json-string', text: name, range: nameRange },
    value: expression,
  }));
}
