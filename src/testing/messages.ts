import type { Dialect, Module, Override, Resource, RunBlock, Variable } from '../config/index.js';
import { didYouMean, error, quote, type Diagnostic, type Range } from '../diagnostics/index.js';
import { textOfMessage, type WalkDiagnostic } from '../evaluate/index.js';
import { describeAddress, type Address, type PlannedInstance } from '../plan/index.js';
import type { ProviderDiagnostic } from '../providers/index.js';
import { describePath, describeValue, holdsSecret, type Path, type Value } from '../values/index.js';

type Subject = Pick<PlannedInstance, 'address' | 'resource'>;

/** These quote no value but the author's message, which `textOfMessage` holds back if it is secret. */
const DISCREET = { mayQuotePrivate: false };

function failure(summary: string, detail: string, subject: Range): Diagnostic {
  return error('test-failed', summary, detail, subject, DISCREET);
}

function mistake(summary: string, detail: string, subject: Range): Diagnostic {
  return error('invalid-test-file', summary, detail, subject);
}

export function assertionFailed(message: Value, subject: Range): Diagnostic {
  return failure('Test assertion failed', textOfMessage(message), subject);
}

export function missingFailure(address: string, subject: Range): Diagnostic {
  const detail = `This run expects a condition of ${address} to fail, but none does. Give it values that break one, or take it out of expect_failures.`;
  return failure('Missing expected failure', detail, subject);
}

export function unknownCondition(subject: Range, { testRuns }: Dialect): Diagnostic {
  const detail =
    'This depends on a value that is known only after apply. Use command = apply, or assert on something that a plan knows.';
  return failure(testRuns.titles.unknownAssertion, detail, subject);
}

export function notTrueOrFalse(value: Value, subject: Range): Diagnostic {
  return failure(
    'Invalid condition run',
    `A condition must be true or false, but this is ${describeValue(value)}.`,
    subject,
  );
}

export function checkNotKnown(subject: Range): Diagnostic {
  const detail =
    'A plan cannot tell whether this holds, and a test counts that as a failure. Use command = apply, or name the check in expect_failures.';
  return failure('Check block assertion known after apply', detail, subject);
}

export function guarded(address: Address, subject: Range): Diagnostic {
  const detail = `This run would destroy ${describeAddress(address)}, but its block sets prevent_destroy.`;
  return failure('Instance cannot be destroyed', detail, subject);
}

/** Says why an expected failure does not count. */
export function beforeApply(problem: WalkDiagnostic, { expectedFailures }: RunBlock): WalkDiagnostic {
  const message = 'A failure in the plan of an apply run is an error even if it is expected. Set command = plan';
  const related = expectedFailures.slice(0, 1).map(({ range }) => ({ message, range }));
  return { ...problem, related: [...related, ...(problem.related ?? [])] };
}

export function notWorkedOut(kind: 'local' | 'resource' | 'output', subject: Range): Diagnostic {
  const summary = {
    local: 'Reference to uninitialized local value',
    resource: 'Reference to uninitialized resource',
    output: 'Unknown condition value',
  }[kind];
  const detail =
    'The run did not work this out: no target needs it, or it needs something that failed. Assert on it in another run.';
  return failure(summary, detail, subject);
}

export function undeclaredOutput(name: string, { outputs }: Module, subject: Range): Diagnostic {
  const detail = `The module of this run has no output ${quote(name)}.${didYouMean(name, outputs.keys())}`;
  return mistake('Reference to undeclared output value', detail, subject);
}

export function unavailableVariable(name: string, subject: Range): Diagnostic {
  const detail = `Nothing here gives var.${name} a value. Set it in the file's variables block, in a variable file, or with --var.`;
  return mistake('Reference to unavailable variable', detail, subject);
}

export function variableNotSet({ name, header }: Variable): Diagnostic {
  const detail = `Variable ${quote(name)} has no default, and nothing gives it a value. Set it in a variable file, or with --var.`;
  return mistake('Required variable not set', detail, header);
}

export function valueDoesNotFit({ name, header }: Variable): Diagnostic {
  return mistake(
    'Invalid value for input variable',
    `The value given for variable ${quote(name)} does not fit its type.`,
    header,
  );
}

export function unavailableRun(name: string, subject: Range, { testRuns }: Dialect): Diagnostic {
  const detail = testRuns.remembersEveryRun
    ? `No run named ${quote(name)} comes before this one in the file.`
    : `OpenTofu keeps only the outputs of the last run that applied each module, and ${quote(name)} is not such a run.`;
  return mistake('Reference to unknown run block', detail, subject);
}

export function readsLaterRun(name: string, subject: Range): Diagnostic {
  return mistake(
    'Cycle',
    `A run can read only earlier runs, and ${quote(name)} does not come earlier. Move that run up.`,
    subject,
  );
}

export function readsUnknownOutput(subject: Range): Diagnostic {
  const detail = 'That run only plans, and this output is known only after apply. Give that run command = apply.';
  return mistake('Reference to unknown value', detail, subject);
}

export function referenceOutsideModule(subject: Range): Diagnostic {
  return mistake('Invalid reference', 'The variables of a test can read only var.NAME and run.NAME.', subject);
}

export function referenceInMock(subject: Range): Diagnostic {
  return mistake(
    'Unsupported attribute',
    'Mocked values can call functions, but read no variable or run. Write the value out.',
    subject,
  );
}

export function absentTarget({ address, target }: Override): Diagnostic {
  const detail = `The module of this run has no ${address}. Correct the target, or move the override into the runs that have it.`;
  return mistake(`${target.resource ? 'Resource' : 'Module'} not found: ${address}`, detail, target.range);
}

export function badMockValue(
  { resource }: Subject,
  { path, text }: { path: Path; text: string },
  subject: Range,
  { testRuns }: Dialect,
): Diagnostic {
  return mistake(
    testRuns.titles.badMockValue,
    `What is mocked for ${resource.address}${describePath(path)} ${text}.`,
    subject,
  );
}

export function noSuchFile({ header }: Resource): Diagnostic {
  const detail =
    'The file that this reads is not there. Add it, or give the test an override_data block for this data source.';
  return failure('Read local file data source error', detail, header);
}

/** The words are the provider's own, and may quote any argument. */
export function refusedByProvider(
  { summary, detail }: ProviderDiagnostic,
  { resource }: Subject,
  config: Value,
): Diagnostic {
  return error('provider-validation', summary, detail, resource.header, { mayQuotePrivate: holdsSecret(config) });
}
