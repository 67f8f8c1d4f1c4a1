import { domainToUnicode } from 'node:url';
import { quote } from '../diagnostics/index.js';

export interface ProviderAddress {
  readonly kind: 'provider';
  readonly host: string;
  readonly namespace: string;
  readonly type: string;
  /** `registry.terraform.io/hashicorp/aws`. */
  readonly address: string;
}

export interface MalformedAddress {
  readonly kind: 'problem';
  /** The reference tools' title. */
  readonly summary: string;
  readonly detail: string;
}

/** Nearly every name is like this, which spares a run the few milliseconds that compiling the Unicode patterns takes. */
const PLAIN_NAME = /^[a-z\d]+$/;
const NAME_RULE = 'may hold only letters, digits and single dashes between them';
const HIGHEST_PORT = 65535;
/** Stands for "not known yet" in states from before providers had namespaces. */
const LEGACY_NAMESPACE = '-';

/** A provider's namespace, type or local name in its normal form, or undefined when it cannot be one. */
export function normaliseProviderPart(text: string): string | undefined {
  if (PLAIN_NAME.test(text)) return text;
  const isValid = /^[\p{L}\p{M}\p{N}]+(?:-[\p{L}\p{M}\p{N}]+)*$/u.test(text);
  return isValid ? text.normalize('NFKC').toLowerCase() : undefined;
}

function isHostLabel(label: string): boolean {
  return PLAIN_NAME.test(label) || /^(?!-|xn--)[\p{L}\p{M}\p{N}-]+(?<!-)$/u.test(label);
}

/** A registry's host as addresses compare it: lower case, in Unicode, without the default port. */
export function normaliseHost(text: string): string | undefined {
  const [, name, port = '443'] = /^([^:]+?)\.?(?::(\d+))?$/.exec(text) ?? [];
  if (!name?.split('.').every(isHostLabel) || Number(port) > HIGHEST_PORT) return undefined;
  const normal = name.normalize('NFKC').toLowerCase();
  return Number(port) === 443 ? normal : `${normal}:${Number(port)}`;
}

/** As `normaliseHost`, for settings and URLs, where a host may be in Punycode. */
export function normaliseEncodedHost(text: string): string | undefined {
  return normaliseHost(text.replace(/xn--[^.:]+/gi, (label) => domainToUnicode(label)));
}

/** Organizations in a private registry may have underscores in their names. */
function normaliseNamespace(text: string, allowsUnderscore: boolean): string | undefined {
  const words = (allowsUnderscore ? text.split(/(_+)/) : [text]).map((word, at) =>
    at % 2 === 1 ? word : normaliseProviderPart(word),
  );
  return words.includes(undefined) ? undefined : words.join('');
}

/** Reads `[[HOST/]NAMESPACE/]TYPE`. */
export function parseProviderAddress(
  text: string,
  defaultHost: string,
  allowsUnderscore = true,
): ProviderAddress | MalformedAddress {
  const parts = text.split('/');
  if (parts.length > 3 || parts.includes('')) {
    const detail = `${quote(text)} is not a provider's address. Write "namespace/type" or "host/namespace/type".`;
    return problem('Invalid provider source string', detail);
  }
  const [givenType = '', givenNamespace = 'hashicorp', givenHost = defaultHost] = parts.reverse();
  const type = normaliseProviderPart(givenType);
  if (type === undefined) return problem('Invalid provider type', `The type ${quote(givenType)} ${NAME_RULE}.`);
  const host = normaliseHost(givenHost);
  const isLegacy = givenNamespace === LEGACY_NAMESPACE && host === defaultHost;
  const namespace = isLegacy ? givenNamespace : normaliseNamespace(givenNamespace, allowsUnderscore);
  if (namespace === undefined) {
    return problem('Invalid provider namespace', `The namespace ${quote(givenNamespace)} ${NAME_RULE}.`);
  }
  if (host === undefined) {
    const detail = `${quote(givenHost)} is not a host name. Write it with letters, digits, dashes and dots, not in Punycode.`;
    return problem('Invalid provider source hostname', detail);
  }
  if (type.startsWith('terraform-')) {
    const bare = `${namespace}/${type.replace(/^terraform-(provider-)?/, '')}`;
    const detail = `A provider's type never starts with "terraform-", as its repository's name does. Did you mean ${quote(bare)}?`;
    return problem('Invalid provider type', detail);
  }
  return { kind: 'provider', host, namespace, type, address: `${host}/${namespace}/${type}` };
}

function problem(summary: string, detail: string): MalformedAddress {
  return { kind: 'problem', summary, detail };
}
