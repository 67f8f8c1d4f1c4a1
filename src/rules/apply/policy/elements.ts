// What each element of a statement may hold. Every function gives a sentence for each mistake.
import { didYouMean, quote } from '../../../diagnostics/index.js';
import { HOLE } from '../argument.js';
import type { PolicyKind } from '../aws/policies.js';
import { namesIn } from '../tables.js';
import { isObject, isOpen, itemsOf, type PolicyJson } from './json.js';

const PRINCIPAL_TYPES = namesIn('AWS Service Federated CanonicalUser *');

const OPERATORS = namesIn(`StringEquals StringNotEquals StringEqualsIgnoreCase StringNotEqualsIgnoreCase StringLike
  StringNotLike NumericEquals NumericNotEquals NumericLessThan NumericLessThanEquals NumericGreaterThan
  NumericGreaterThanEquals DateEquals DateNotEquals DateLessThan DateLessThanEquals DateGreaterThan DateGreaterThanEquals
  Bool BinaryEquals IpAddress NotIpAddress ArnEquals ArnLike ArnNotEquals ArnNotLike Null`).flatMap((operator) =>
  ['', 'ForAnyValue:', 'ForAllValues:'].flatMap((set) => [set + operator, `${set}${operator}IfExists`]),
);

export function shown(text: string): string {
  return quote(text.replaceAll(HOLE, '…'));
}

/** For a name that is none of those that AWS has. Only IAM is known to mind their case. */
export function strangeNames(
  names: readonly string[],
  known: readonly string[],
  what: string,
  kind: PolicyKind,
): string[] {
  const fold = (name: string): string => (kind.isReadByIam ? name : name.toLowerCase());
  return names
    .filter((name) => !name.includes(HOLE) && !known.some((each) => fold(each) === fold(name)))
    .map((name) => `${shown(name)} is not ${what}.${didYouMean(name, known)}`);
}

function eachString(
  element: string,
  json: PolicyJson | undefined,
  flawOf: (text: string) => string | undefined,
): string[] {
  return itemsOf(json).flatMap((item) => {
    if (isOpen(item)) return [];
    return typeof item === 'string' ? (flawOf(item) ?? []) : `${element} takes a string or a flat list of strings.`;
  });
}

export function actionFlaws(element: string, json: PolicyJson | undefined, { noun, service }: PolicyKind): string[] {
  return eachString(element, json, (action) => {
    if (action === '*' || action.includes(HOLE)) return undefined;
    const named = /^([a-z\d.-]+|\*):[^:]*$/i.exec(action)?.[1]?.toLowerCase();
    if (named === undefined) return `The action ${shown(action)} does not have the form SERVICE:NAME.`;
    const isForeign = service !== undefined && named !== '*' && !named.startsWith(service);
    return isForeign ? `${noun} takes only actions of ${service}, and not ${shown(action)}.` : undefined;
  });
}

export function resourceFlaws(element: string, json: PolicyJson | undefined, { needsArns }: PolicyKind): string[] {
  return eachString(element, json, (resource) => {
    if (!needsArns || resource === '*') return undefined;
    const [start = ''] = resource.toLowerCase().split(HOLE);
    const mayBeArn =
      /^(arn:|\$\{)/.test(start) || (resource.includes(HOLE) && ('arn:'.startsWith(start) || start === '*'));
    if (!mayBeArn) return `The resource ${shown(resource)} is neither an ARN nor "*".`;
    const hasRegion = /^arn:[^:]*:(iam:[a-z]{2}-[^:]*:|s3:[a-z]{2}-[^:]*::(?!accesspoint))/.test(start);
    return hasRegion ? `The resource ${shown(resource)} has a region, which ARNs of this service lack.` : undefined;
  });
}

export function principalFlaws(element: string, json: PolicyJson | undefined, kind: PolicyKind): string[] {
  if (json === undefined || isOpen(json)) return [];
  if (!isObject(json)) {
    const isAccepted =
      json === '*' ? !kind.isReadByIam : kind.needs === '' || (typeof json === 'string' && json.includes(HOLE));
    return isAccepted ? [] : [`${element} takes an object here, such as {"AWS": ...} or {"Service": ...}.`];
  }
  return [
    ...strangeNames(Object.keys(json), PRINCIPAL_TYPES, 'a type of principal', kind),
    ...eachString(element, json.AWS, (name) => {
      if (name.endsWith('.amazonaws.com') && !name.includes(':') && !name.includes(HOLE)) {
        return `The principal ${shown(name)} belongs under "Service".`;
      }
      if (/^arn:[^:]*:iam::[^:]*:group\//.test(name)) return `The group ${shown(name)} cannot be a principal.`;
      const hasWildcard = name.startsWith('arn:') && name.includes('*');
      return hasWildcard ? `The principal ${shown(name)} has a wildcard, which only a condition can match.` : undefined;
    }),
    ...eachString(element, json.Service, (name) =>
      name.startsWith('arn:') ? `The principal ${shown(name)} belongs under "AWS".` : undefined,
    ),
  ];
}

export function conditionFlaws(json: PolicyJson | undefined, kind: PolicyKind): string[] {
  if (json === undefined || isOpen(json)) return [];
  if (!isObject(json)) return kind.isReadByIam ? ['Condition takes an object of operators.'] : [];
  // AWS passes over an operator that tests nothing.
  const tests = Object.entries(json).filter(([, keys]) => !isObject(keys) || Object.keys(keys).length > 0);
  const operators = tests.map(([operator]) => operator);
  const strange = strangeNames(operators, OPERATORS, 'a condition operator', kind);
  if (strange.length > 0) return strange;
  return tests
    .filter(([, keys]) => !isObject(keys) && !isOpen(keys))
    .map(([operator]) => `${shown(operator)} takes an object of condition keys.`);
}
