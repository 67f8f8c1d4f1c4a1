import type { Dialect, Variable } from '../../config/index.js';
import { error, quote, suggest, warning, type Diagnostic, type Range } from '../../diagnostics/index.js';
import { describePath, type ConversionFailure, type Path } from '../../values/index.js';

export function noValue({ name, header }: Variable): Diagnostic {
  const detail = `Variable ${quote(name)} has no default, and nothing gives it a value. Add it to a variable file.`;
  return error('missing-variable-value', 'No value for required variable', detail, header);
}

export function nullNotAllowed({ name }: Variable, subject: Range): Diagnostic {
  const detail = `Variable ${quote(name)} has nullable = false and no default, but this value is null.`;
  return error('missing-variable-value', 'Required variable not set', detail, subject);
}

export function wrongType(
  variable: Variable,
  failure: ConversionFailure,
  given: Range,
  atDeclaration: boolean,
): Diagnostic {
  const { name, header, sensitive } = variable;
  // The reason can name the keys of the value.
  const detail = `The given value does not fit the type of variable ${quote(name)}${sensitive ? '' : `: ${failure.message}`}.`;
  const other = atDeclaration
    ? { message: 'The value is given here', range: given }
    : { message: 'The variable is declared here', range: header };
  return error('wrong-type', 'Invalid value for input variable', detail, atDeclaration ? header : given, {
    related: given === header ? [] : [other],
    cause: sensitive ? undefined : failure.cause,
  });
}

export function ephemeralArgument({ name }: Variable, subject: Range, dialect: Dialect): Diagnostic {
  const detail = `This value is ephemeral, but variable ${quote(name)} is not. Set ephemeral = true on it.`;
  return error('ephemeral-not-allowed', dialect.titles.ephemeralInVariable, detail, subject);
}

export function constNotKnown({ name }: Variable, subject: Range): Diagnostic {
  const detail = `Variable ${quote(name)} is const, so its value may come only from literals and other const variables.`;
  return error('not-constant', 'Const variables must be known', detail, subject);
}

export function deprecatedVariable({ name, deprecated = '' }: Variable, subject: Range): Diagnostic {
  return warning(
    'deprecated',
    'Deprecated variable got a value',
    `Variable ${quote(name)} is deprecated. ${deprecated}`,
    subject,
    { mayQuotePrivate: false },
  );
}

export function undeclaredInput(name: string, declared: Iterable<string>, nameRange: Range): Diagnostic {
  const { hint, fix } = suggest(name, declared, nameRange);
  const detail = `The root module has no variable ${quote(name)}, so this value is not used.${hint}`;
  return warning('undeclared-variable-value', 'Value for undeclared variable', detail, nameRange, {
    fix,
  });
}

export function droppedAttribute(
  variable: Variable,
  path: Path,
  name: string,
  unused: readonly string[],
  key: Range | undefined,
  object: Range,
): Diagnostic {
  const { hint, fix } = suggest(name, unused, key ?? object);
  const detail = `The type of var.${variable.name}${describePath(path)} has no attribute ${quote(name)}, so it is silently dropped.${hint}`;
  return warning('ignored-attribute', 'Object attribute is ignored', detail, key ?? object, {
    fix: key && fix,
  });
}

/** A flag or an environment variable has no line, so its problem goes to the declaration. Its text is private. */
export function inFlag(problem: Diagnostic, variable: Variable): Diagnostic {
  const detail = 'The value given for this variable is not a constant in HCL syntax. As it is secret, it is not shown.';
  return {
    ...problem,
    detail,
    fix: undefined,
    subject: variable.header,
  };
}
