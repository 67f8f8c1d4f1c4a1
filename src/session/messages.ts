import type { Module, VariableSet } from '../config/index.js';
import { error, warning, type Diagnostic, type Range, type Unchecked } from '../diagnostics/index.js';
import type { ReadLog } from '../host/index.js';

/** The error's own text may quote a value, so it is given only where the log shows that none was private. */
export function internalError(failure: unknown, subject: Range, log: ReadLog | undefined): Diagnostic {
  const origin = failure instanceof Error ? /^\s+at (\S+) \(/m.exec(failure.stack ?? '')?.[1] : undefined;
  const text = log?.isRepeatable ? String(failure) : failure instanceof Error ? failure.name : 'Error';
  const cause = origin === undefined ? text : `${text} (in ${origin})`;
  const detail = `A bug in tfwalk kept it from checking this root. Please report it, with this text: ${cause}`;
  return error('internal-error', 'Internal error', detail, subject);
}

export function noConfigurationFiles(subject: Range): Diagnostic {
  const detail = 'This folder has no .tf, .tf.json or .tofu files, so there was nothing to check in it.';
  return warning('no-configuration', 'No configuration files', detail, subject);
}

export function onlyOpenTofuFiles(what: string, subject: Range): Unchecked {
  const reason = 'It has only .tofu files, which Terraform does not read. Set the dialect to "auto" or "opentofu".';
  return { what, reason, subject, failed: true };
}

export function withheldValues({ variables }: Module, { values }: VariableSet): Unchecked[] {
  const reason = 'It comes from the job, and in a privileged run even a verdict on it could give it away.';
  return [...variables.values()].flatMap(({ name, header }) => {
    const raw = values.get(name);
    const isWithheld = raw !== undefined && raw.origin !== 'file' && raw.text === undefined;
    return isWithheld ? { what: `The value of var.${name}`, reason, subject: header, failed: false } : [];
  });
}

export function generatedByUnits(subject: Range): Unchecked {
  const reason =
    'This folder lies among the sources of units, and was checked alone, without the files that they generate.';
  return { what: 'What Terragrunt would declare for it', reason, subject, failed: false };
}

export function notCompared(subject: Range): Unchecked {
  return { what: 'What the change does', reason: 'The code of this root could not be read.', subject, failed: false };
}

export function policiesNotRun(subject: Range): Unchecked {
  const reason = 'Policies are checked against what the change does, and that could not be predicted.';
  return { what: 'The policies', reason, subject, failed: false };
}

export function outputNotYetApplied({ code, summary, subject }: Diagnostic): Diagnostic {
  const detail =
    'The dependency gains this output in the same change, so its state lacks it, and this unit cannot be planned until that one is applied. ' +
    'Apply the dependency first, or give the output a mock and set mock_outputs_merge_strategy_with_state = "shallow".';
  return { severity: 'warning', code, summary, detail, subject, stage: 'change' };
}
