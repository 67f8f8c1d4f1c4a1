import {
  counted,
  error,
  isError,
  describeLimit,
  startOf,
  warning,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../diagnostics/index.js';
import { nameOf } from './paths.js';

export function internalError(failure: unknown, subject: Range): Diagnostic {
  const origin = failure instanceof Error ? /^\s+at (\S+) \(/m.exec(failure.stack ?? '')?.[1] : undefined;
  const cause = origin === undefined ? String(failure) : `${String(failure)} (in ${origin})`;
  const detail = `A bug in tfwalk kept it from checking this root. Please report it, with this text: ${cause}`;
  return error('internal-error', 'Internal error', detail, subject);
}

export function findingsLeftOut(leftOut: readonly Diagnostic[], subject: Range): Diagnostic {
  const detail = `There are ${describeLimit('findings')}, so at least ${counted(leftOut.length, 'other is', 'others are')} not shown. Mend those that are, and run again.`;
  return (leftOut.some(isError) ? error : warning)('limit-exceeded', 'Limit exceeded', detail, subject);
}

export function variableFileOutside(path: string): Unchecked {
  const reason = 'It is a link that leads outside the repository, where tfwalk does not read.';
  return { what: nameOf(path), reason, subject: startOf(path), failed: false };
}

export function noConfigurationFiles(subject: Range): Diagnostic {
  const detail = 'This folder has no .tf, .tf.json or .tofu files, so there was nothing to check in it.';
  return warning('no-configuration', 'No configuration files', detail, subject);
}

export function onlyOpenTofuFiles(what: string, subject: Range): Unchecked {
  const reason = 'It has only .tofu files, which Terraform does not read. Set the dialect to "auto" or "opentofu".';
  return { what, reason, subject, failed: true };
}
