import type { Dialect, Output } from '../../config/index.js';
import { error, quote, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { describeValue, type ConversionFailure, type Value } from '../../values/index.js';

export function deprecatedValueUsed(reason: string | undefined, subject: Range): Diagnostic {
  const detail = reason ?? 'This value holds, or is made from, an attribute or output that is deprecated.';
  return warning('deprecated', 'Deprecated value used', detail, subject);
}

export function ephemeralInResource(name: string, subject: Range, dialect: Dialect): Diagnostic {
  const detail = `${quote(name)} is saved in the state, so it cannot take an ephemeral value. Use a write-only argument.`;
  return error('ephemeral-not-allowed', dialect.titles.ephemeralInResource, detail, subject);
}

export function ephemeralOutput({ name }: Output, subject: Range, dialect: Dialect): Diagnostic {
  const detail = `This value is ephemeral, but output ${quote(name)} is not. In a called module, set ephemeral = true.`;
  return error('ephemeral-not-allowed', dialect.titles.ephemeralInOutput, detail, subject);
}

export function ephemeralRootOutput({ name, header }: Output, dialect: Dialect): Diagnostic {
  const detail = `A root module's outputs are saved in the state, so ${quote(name)} cannot be ephemeral.`;
  return error('ephemeral-not-allowed', dialect.titles.ephemeralRootOutput, detail, header);
}

export function sensitiveOutput({ name, header }: Output): Diagnostic {
  const detail = `Output ${quote(name)} holds a sensitive value. Set sensitive = true on it, or leave that value out.`;
  return error('sensitive-output', 'Output refers to sensitive values', detail, header);
}

export function wrongValueType(argument: string, failure: ConversionFailure, subject: Range): Diagnostic {
  return error(
    'wrong-type',
    'Incorrect value type',
    `This value does not fit "${argument}": ${failure.message}.`,
    subject,
    { cause: failure.cause },
  );
}

export function wrongOutputType({ name }: Output, failure: ConversionFailure, subject: Range): Diagnostic {
  const detail = `This value does not fit the type of output ${quote(name)}: ${failure.message}.`;
  return error('wrong-type', 'Invalid output value', detail, subject, { cause: failure.cause });
}

export function badGuard(value: Value, subject: Range): Diagnostic {
  const detail = `prevent_destroy takes true or false, and no secret, but this is ${describeValue(value)}.`;
  return error('wrong-type', 'Invalid value for prevent_destroy', detail, subject);
}
