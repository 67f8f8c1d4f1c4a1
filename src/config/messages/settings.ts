import {
  describePlace,
  error,
  quote,
  suggest,
  warning,
  type Diagnostic,
  type Range,
  type RelatedPlace,
} from '../../diagnostics/index.js';
import type { Dialect } from '../dialect/dialect.js';
import type { PinnedVersion } from '../versions.js';
import type { Backend, WrittenConstraint } from '../model.js';

export function strayRequiredProviders(subject: Range): Diagnostic {
  const detail = 'This block belongs inside a terraform block. Wrap it in terraform { ... }.';
  return error('invalid-provider-requirement', 'Invalid required_providers block', detail, subject);
}

export function invalidExperiments(title: string, subject: Range): Diagnostic {
  const detail = 'Released versions have no experiments to opt in to. Remove this argument.';
  return error('unsupported-language', title, detail, subject);
}

export function invalidEdition(title: string, only: string, subject: Range): Diagnostic {
  const detail = `The only edition of the language is ${only}, without quotes, and it is the default. Remove this argument.`;
  return error('unsupported-language', title, detail, subject);
}

export function ineffectiveConstraint(subject: Range): Diagnostic {
  const detail = 'This allows releases before 1.12, which cannot read a language block. Add ">= 1.12".';
  return warning('invalid-version-constraint', 'Ineffective version constraint', detail, subject);
}

export function prereleaseConstraint(subject: Range): Diagnostic {
  const detail = 'required_version cannot name a prerelease. Leave out the dash and what follows it.';
  return error('invalid-version-constraint', 'Invalid required_version constraint', detail, subject);
}

export function excludedVersion({ text, range }: WrittenConstraint, pin: PinnedVersion, dialect: Dialect): Diagnostic {
  const detail = `${quote(text)} does not allow ${dialect.product} ${pin.text}, the version that this run is held against. Change one of the two.`;
  return error('unsupported-version', dialect.titles.unsupportedVersion, detail, range, { related: placeOfPin(pin) });
}

export function placeOfPin({ text, range }: PinnedVersion): RelatedPlace[] {
  return range ? [{ message: `Version ${text} is pinned here`, range }] : [];
}

export function versionFileNotUtf8(subject: Range): Diagnostic {
  const detail = 'This version file seems to be saved as UTF-16, so no version was read from it. Save it as UTF-8.';
  return warning('invalid-encoding', 'Invalid character encoding', detail, subject);
}

export function unsatisfiableVersion(
  { text, range }: WrittenConstraint,
  rival: WrittenConstraint | undefined,
  dialect: Dialect,
): Diagnostic {
  const other = rival ? ` and ${quote(rival.text)} at ${describePlace(rival.range)}` : '';
  const detail = `No version of ${dialect.product} meets ${quote(text)}${other} along with the rest of this configuration. Loosen a constraint.`;
  return error('unsupported-version', dialect.titles.unsupportedVersion, detail, range);
}

export function assumedOpenTofu(subject: Range): Diagnostic {
  const detail =
    'Only OpenTofu accepts this, and nothing says which tool is used, so this root was checked as OpenTofu. Name the tool with a lock file, a version file such as .opentofu-version, or the dialect setting.';
  return warning('assumed-opentofu', 'Only OpenTofu accepts this', detail, subject);
}

export function backendAndCloud(backend: Range, cloud: Range, dialect: Dialect): Diagnostic {
  const detail = `This block and the cloud block at ${describePlace(cloud)} both say where the state is kept. Keep one.`;
  return error('invalid-backend', dialect.titles.backendAndCloud, detail, backend);
}

export function unknownBackend({ type, typeRange }: Backend, known: readonly string[]): Diagnostic {
  const { hint, fix } = suggest(type, known, typeRange);
  const detail = `There is no backend named ${quote(type)}.${hint || ' Choose one of the built-in backends.'}`;
  return error('invalid-backend', 'Unsupported backend type', detail, typeRange, { fix });
}

export function ignoredBackend(subject: Range): Diagnostic {
  const detail = "Only a root module's backend is used, and this module is called from elsewhere.";
  return warning('ignored-backend', 'Backend configuration ignored', detail, subject);
}
