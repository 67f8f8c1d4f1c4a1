import { PbfWriter } from 'pbf';
import { isError, quote } from '../../diagnostics/index.js';
import { compareStrings, type Path } from '../../values/index.js';
import type { ProviderDiagnostic } from '../provider.js';
import type { Notice, ValuePath } from './protocol/replies.js';

const WARNING = 2;

export const ABILITIES = { writeOnlyArguments: true };

export function encode<Request>(
  write: (request: Request, writer: PbfWriter) => void,
  request: NoInfer<Request>,
): Uint8Array {
  const writer = new PbfWriter();
  write(request, writer);
  return writer.finish();
}

/** Sorted, since a plugin's own order varies between identical calls. */
export function diagnosticsOf(notices: readonly Notice[]): ProviderDiagnostic[] {
  const order = ({ path, summary, detail }: ProviderDiagnostic): string => [...path, '', summary, detail].join('\0');
  return notices.map(diagnosticOf).sort((a, b) => compareStrings(order(a), order(b)));
}

/** The first error, quoted for a sentence of ours. */
export function firstErrorOf(notices: readonly Notice[]): string | undefined {
  const problem = diagnosticsOf(notices).find(isError);
  return problem && quote(`${problem.summary} ${problem.detail}`.replace(/\s+/g, ' ').trim());
}

function diagnosticOf({ severity, summary, detail, path }: Notice): ProviderDiagnostic {
  return { severity: severity === WARNING ? 'warning' : 'error', summary, detail, path: pathOf(path) };
}

export function pathOf(path: ValuePath | undefined): Path {
  return path?.steps.map((step) => step[step.kind ?? 'attribute']) ?? [];
}
