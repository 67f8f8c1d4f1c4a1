import { compareStrings, type Path } from '../../values/index.js';
import type { ProviderProblem } from '../provider.js';
import type { Message } from './protobuf.js';

export type Protocol = 5 | 6;

/** The method behind each call. A validation is named after the kind of block that it checks. */
const METHODS = {
  schemas: { 5: 'GetSchema', 6: 'GetProviderSchema' },
  identities: { 5: 'GetResourceIdentitySchemas', 6: 'GetResourceIdentitySchemas' },
  function: { 5: 'CallFunction', 6: 'CallFunction' },
  provider: { 5: 'PrepareProviderConfig', 6: 'ValidateProviderConfig' },
  managed: { 5: 'ValidateResourceTypeConfig', 6: 'ValidateResourceConfig' },
  data: { 5: 'ValidateDataSourceConfig', 6: 'ValidateDataResourceConfig' },
  ephemeral: { 5: 'ValidateEphemeralResourceConfig', 6: 'ValidateEphemeralResourceConfig' },
  action: { 5: 'ValidateActionConfig', 6: 'ValidateActionConfig' },
} as const;

export type Call = keyof typeof METHODS;

export function methodPath(protocol: Protocol, call: Call): string {
  return `/tfplugin${protocol}.Provider/${METHODS[call][protocol]}`;
}

const DIAGNOSTIC = { severity: 1, summary: 2, detail: 3, path: 4 } as const;
const STEP = { attribute: 1, key: 2, index: 3 } as const;
const SEVERITY_WARNING = 2;

/** Sorted, since a plugin's own order varies between identical calls. */
export function readProblems(diagnostics: readonly Message[]): ProviderProblem[] {
  const order = ({ path, summary, detail }: ProviderProblem): string => [...path, '', summary, detail].join('\0');
  return diagnostics.map(readProblem).sort((a, b) => compareStrings(order(a), order(b)));
}

function readProblem(diagnostic: Message): ProviderProblem {
  return {
    severity: diagnostic.integer(DIAGNOSTIC.severity) === SEVERITY_WARNING ? 'warning' : 'error',
    summary: diagnostic.text(DIAGNOSTIC.summary),
    detail: diagnostic.text(DIAGNOSTIC.detail),
    path: readPath(diagnostic.message(DIAGNOSTIC.path)),
  };
}

function readPath(path: Message): Path {
  return path.messages(1).map((step) => {
    if (step.has(STEP.index)) return step.integer(STEP.index);
    return step.text(step.has(STEP.key) ? STEP.key : STEP.attribute);
  });
}
