import { HOLE } from '../argument.js';
import type { PolicyKind } from '../aws/policies.js';
import { namesIn } from '../tables.js';
import { actionFlaws, conditionFlaws, principalFlaws, resourceFlaws, shown, strangeNames } from './elements.js';
import { isObject, isOpen, itemsOf, type PolicyJson, type PolicyJsonObject } from './json.js';

const CURRENT_VERSION = '2012-10-17';
const VERSIONS: readonly unknown[] = [CURRENT_VERSION, '2008-10-17'];
const DOCUMENT_ELEMENTS = namesIn('Version Id Statement');
const STATEMENT_ELEMENTS = namesIn('Sid Effect Action NotAction Resource NotResource Principal NotPrincipal Condition');

/** A sentence for each mistake that holds whatever the holes turn out to be. */
export function documentFlaws(json: PolicyJson, kind: PolicyKind): string[] {
  if (isOpen(json)) return [];
  if (!isObject(json)) return kind.isReadByIam ? ['A policy is a JSON object.'] : [];
  const strange = strangeNames(Object.keys(json), DOCUMENT_ELEMENTS, 'an element of a policy', kind);
  if (hasUnreadNames(json, DOCUMENT_ELEMENTS)) return strange;
  const statements = itemsOf(json.Statement);
  return [
    ...versionFlaws(json.Version, kind),
    ...(statements.length === 0 && kind.isReadByIam ? [`${kind.noun} needs at least one statement.`] : []),
    ...statements.flatMap((statement, at) =>
      statementFlaws(statement, kind).map((flaw) =>
        statements.length > 1 ? `${nameOf(statement, at)}: ${flaw}` : flaw,
      ),
    ),
    ...(kind.isReadByIam ? sidFlaws(statements) : []),
  ];
}

/** A name with a hole or in another case may be any element, so none can be called missing. */
function hasUnreadNames(json: PolicyJsonObject, known: readonly string[]): boolean {
  return Object.keys(json).some((name) => !known.includes(name));
}

function nameOf(statement: PolicyJson, at: number): string {
  const sid = isObject(statement) ? statement.Sid : undefined;
  return typeof sid === 'string' && sid !== '' ? `In the statement ${shown(sid)}` : `In statement ${at + 1}`;
}

function versionFlaws(version: PolicyJson | undefined, { needsCurrentVersion }: PolicyKind): string[] {
  if (isOpen(version) || version === CURRENT_VERSION || (typeof version === 'string' && version.includes(HOLE))) {
    return [];
  }
  const isAccepted = !needsCurrentVersion && (version === undefined || VERSIONS.includes(version));
  return isAccepted
    ? []
    : [`Version must be "${CURRENT_VERSION}", which names the policy language and is not a date to choose.`];
}

function statementFlaws(json: PolicyJson, kind: PolicyKind): string[] {
  if (isOpen(json)) return [];
  if (!isObject(json)) return ['Each statement is a JSON object.'];
  const strange = strangeNames(Object.keys(json), STATEMENT_ELEMENTS, 'an element of a statement', kind);
  if (hasUnreadNames(json, STATEMENT_ELEMENTS)) return strange;
  // An unknown element of a data source is left out when it turns out empty.
  const has = (element: string): boolean => json[element] !== undefined && !isOpen(json[element]);
  const mayHave = (element: string): boolean => itemsOf(json[element]).length > 0;
  const forbidden = namesIn(kind.forbids).filter(has);
  const allowed = (...elements: string[]): string[] => elements.filter((element) => !forbidden.includes(element));
  return [
    ...effectFlaws(json.Effect, kind),
    ...forbidden.map((element) => `${kind.noun} cannot have ${element}.`),
    ...namesIn(kind.needs)
      .filter((element) => !mayHave(element) && !mayHave(`Not${element}`))
      .map((element) => `${kind.noun} needs ${element} in each statement.`),
    ...allowed('Action', 'Resource', 'Principal')
      .filter((element) => has(element) && has(`Not${element}`))
      .map((element) => `A statement cannot have both ${element} and Not${element}.`),
    ...['Action', 'NotAction'].flatMap((element) => actionFlaws(element, json[element], kind)),
    ...allowed('Resource', 'NotResource').flatMap((element) => resourceFlaws(element, json[element], kind)),
    ...allowed('Principal', 'NotPrincipal').flatMap((element) => principalFlaws(element, json[element], kind)),
    ...conditionFlaws(json.Condition, kind),
  ];
}

function effectFlaws(effect: PolicyJson | undefined, kind: PolicyKind): string[] {
  if (isOpen(effect)) return [];
  return typeof effect === 'string'
    ? strangeNames([effect], ['Allow', 'Deny'], 'an effect', kind)
    : ['Each statement needs an Effect of "Allow" or "Deny".'];
}

function sidFlaws(statements: readonly PolicyJson[]): string[] {
  const seen = new Set<string>();
  return statements.flatMap((statement) => {
    const sid = isObject(statement) ? statement.Sid : undefined;
    if (typeof sid !== 'string' || sid === '') return [];
    if (/[^A-Za-z\d\uFFFF]/.test(sid)) return `The Sid ${shown(sid)} may have only letters and digits.`;
    const isRepeated = seen.has(sid) && !sid.includes(HOLE);
    seen.add(sid);
    return isRepeated ? `Two statements have the Sid ${shown(sid)}.` : [];
  });
}
