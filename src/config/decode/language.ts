import type { Diagnostics } from '../../diagnostics/index.js';
import { asKeyword, bodySchema, readBody, readPartialBody, type Attribute, type Block } from '../../hcl/index.js';
import { duplicateBlock } from '../messages/declarations.js';
import { ineffectiveConstraint, invalidEdition, invalidExperiments } from '../messages/settings.js';
import type { WrittenConstraint } from '../model.js';
import { allowsVersionText, parseConstraints } from '../versions.js';
import { decodeConstraint } from './constants.js';
import type { Decoding } from './decoding.js';
import { decodeList } from './static-forms.js';

const LANGUAGE_SCHEMA = bodySchema({ optional: ['edition', 'experiments'], blocks: { compatible_with: [] } });
/** Its other arguments are for other software. */
const COMPATIBILITY_SCHEMA = bodySchema({ optional: ['opentofu'] });

/** The last minor release that cannot read the block at all. */
const BEFORE_LANGUAGE_BLOCKS = '1.11.0';

/** Checks OpenTofu's `language` block, and gives the releases that it asks for. */
export function decodeLanguage({ body, header }: Block, { diagnostics }: Decoding): WrittenConstraint | undefined {
  const { attributes, blocks } = readBody(body, LANGUAGE_SCHEMA, diagnostics);
  checkEdition(attributes.get('edition'), 'tofu2024', diagnostics);
  for (const item of decodeList(attributes.get('experiments')?.expression, diagnostics)) {
    const title = asKeyword(item) === undefined ? 'Invalid experiment keyword' : 'Unknown experiment keyword';
    diagnostics.push(invalidExperiments(title, item.range));
  }
  const [first, second] = blocks.flatMap((block) => {
    const written = readPartialBody(block.body, COMPATIBILITY_SCHEMA, diagnostics).attributes.get('opentofu');
    return decodeConstraint(written, diagnostics) ?? [];
  });
  if (!first) return undefined;
  if (second) {
    diagnostics.push(duplicateBlock('Duplicate compatible_with block', 'compatible_with', header, first.range));
  }
  if (allowsVersionText(parseConstraints(first.text, 'required_version') ?? [], BEFORE_LANGUAGE_BLOCKS)) {
    diagnostics.push(ineffectiveConstraint(first.range));
  }
  return first;
}

export function checkEdition(written: Attribute | undefined, only: string, diagnostics: Diagnostics): void {
  if (!written) return;
  const edition = asKeyword(written.expression);
  const title = edition === undefined ? 'Invalid language edition' : 'Unsupported language edition';
  if (edition !== only) diagnostics.push(invalidEdition(title, only, written.expression.range));
}
