import type { Diagnostics, Range } from '../../diagnostics/index.js';
import { asPairs, asTraversal, type Attribute, type Expression, type Traversal } from '../../hcl/index.js';
import { notStatic } from '../messages/arguments.js';
import { invalidProviderName, invalidProviderReference, providerPassedTwice } from '../messages/providers.js';
import type { PassedProvider, ProviderReference } from '../model.js';
import { normaliseProviderPart } from '../provider-address.js';
import { providerKey } from '../provider-names.js';
import { valueRange } from './constants.js';
import type { Decoding } from './decoding.js';
import { asNative, quotedText, unquote } from './static-forms.js';

export function checkProviderName(name: string, subject: Range, diagnostics: Diagnostics): boolean {
  const normal = normaliseProviderPart(name);
  if (normal !== name) diagnostics.push(invalidProviderName(name, normal, subject));
  return normal === name;
}

export function decodeProviderReference(written: Expression, decoding: Decoding): ProviderReference | undefined {
  const { diagnostics, dialect } = decoding;
  const whole = dialect.hasProviderForEach ? asNative(written, diagnostics) : written;
  if (!whole) return undefined;
  const indexed = dialect.hasProviderForEach && whole.kind === 'index' ? whole : undefined;
  const bare = unquote(indexed?.collection ?? whole, 'reference', diagnostics);
  // Malformed text in quotes has been reported. The reference tools say more only where there is no text.
  if (!bare && quotedText(whole) !== '') return undefined;
  const traversal = bare && asTraversal(bare);
  const mostSteps = dialect.hasProviderForEach && !indexed ? 2 : 1;
  const fault = traversal && traversal.steps.length <= mostSteps ? faultyStep(traversal, !!indexed) : written.range;
  if (fault) diagnostics.push(invalidProviderReference(fault));
  if (fault || !traversal || !checkProviderName(traversal.root, traversal.rootRange, diagnostics)) return undefined;
  const [alias, key] = traversal.steps;
  return {
    localName: traversal.root,
    alias: alias?.kind === 'attribute' ? alias.name : undefined,
    key: key?.kind === 'index' ? { kind: 'literal', value: key.key, range: traversal.range } : indexed?.key,
    range: { ...whole.range, start: traversal.rootRange.start },
  };
}

/** The name may be followed by an alias, and only an alias by a key. */
function faultyStep({ steps: [alias, key], range }: Traversal, hasComputedKey: boolean): Range | undefined {
  if (!alias) return hasComputedKey ? range : undefined;
  if (alias.kind !== 'attribute') return alias.range;
  return key?.kind === 'attribute' ? key.range : undefined;
}

/** The `providers` map of a module call or a test's run. `isWhole` is false if an entry could not be read. */
export function decodePassedProviders(
  { expression }: Attribute,
  decoding: Decoding,
): { readonly passed: PassedProvider[]; readonly isWhole: boolean } {
  const pairs = asPairs(expression);
  if (!pairs) decoding.diagnostics.push(notStatic('map', valueRange(expression)));
  const passed = new Map<string, PassedProvider>();
  let isWhole = pairs !== undefined;
  for (const { key, value } of pairs ?? []) {
    const inChild = decodeProviderReference(key, decoding);
    const inParent = decodeProviderReference(value, decoding);
    if (!inChild || !inParent) {
      isWhole = false;
      continue;
    }
    const name = providerKey(inChild);
    const first = passed.get(name);
    if (first) decoding.diagnostics.push(providerPassedTwice(name, value.range, first.inChild.range));
    else passed.set(name, { inChild, inParent });
  }
  return { passed: [...passed.values()], isWhole };
}
