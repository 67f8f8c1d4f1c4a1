import type { ModuleRequest, ProviderNeed, RemoteSource } from '../config/index.js';
import {
  describePlace,
  didYouMean,
  error,
  listOf,
  quote,
  warning,
  type Diagnostic,
  type Range,
  type Unchecked,
} from '../diagnostics/index.js';
import { OfflineError } from './errors.js';
import type { Outdated } from './lookups.js';

const QUERY_FAILED = 'Failed to query available provider packages';
const INSTALL_FAILED = 'Failed to install provider';
const UPGRADE = 'run "init -upgrade" and commit the lock file';

interface LockedPlace {
  readonly version: string;
  readonly range: Range;
}

function describeConstraints({ constraints }: ProviderNeed): string {
  const described = new Map(constraints.map(({ text, range }) => [text, `${quote(text)} (${describePlace(range)})`]));
  return described.size > 0 ? listOf([...described.values()]) : 'the rule that a prerelease must be asked for exactly';
}

function lockedHere({ version, range }: LockedPlace): Pick<Diagnostic, 'related'> {
  return { related: [{ message: `${version} is locked here`, range }] };
}

function newestNote(newest: string | undefined): string {
  return newest === undefined ? '' : ` The newest is ${newest}.`;
}

export function providerUnavailable(need: ProviderNeed, reason: string): Diagnostic {
  return error('provider-unavailable', INSTALL_FAILED, `${need.address} could not be had. ${reason}`, need.range);
}

export function providerNotFound(need: ProviderNeed, sources: readonly string[]): Diagnostic {
  const detail =
    sources.length > 0
      ? `${need.address} is not in ${listOf(sources, 'or')}. Check its source in required_providers: a provider outside the hashicorp namespace needs one in every module, and a private one needs a token.`
      : `No method in the provider_installation block of the CLI configuration includes ${need.address}. Add it to one.`;
  return error('provider-unavailable', QUERY_FAILED, detail, need.range);
}

export function notForPlatform(need: ProviderNeed, version: string, platform: string): Diagnostic {
  const detail = `Version ${version} of ${need.address} has no plugin for ${platform}. Choose another version, or run on another platform.`;
  return error('provider-unavailable', 'Incompatible provider version', detail, need.range);
}

export function noProviderVersion(need: ProviderNeed, newest: string | undefined): Diagnostic {
  const detail = `No available version of ${need.address} meets ${describeConstraints(need)}.${newestNote(newest)} Change the constraints so that one does.`;
  return error('no-matching-version', QUERY_FAILED, detail, need.range);
}

export function lockConflict(need: ProviderNeed, locked: LockedPlace): Diagnostic {
  const detail = `The lock file selects ${need.address} ${locked.version}, which does not meet ${describeConstraints(need)}. Change the constraints back, or ${UPGRADE}.`;
  return error('lock-conflict', QUERY_FAILED, detail, need.range, lockedHere(locked));
}

export function lockedVersionGone(need: ProviderNeed, locked: LockedPlace, sources: readonly string[]): Diagnostic {
  const detail = `The lock file selects ${need.address} ${locked.version}, which is not in ${listOf(sources, 'or')}. To choose another, ${UPGRADE}.`;
  return error('locked-version-gone', QUERY_FAILED, detail, need.range, lockedHere(locked));
}

export function lockHashMismatch(
  need: ProviderNeed,
  locked: LockedPlace,
  source: string,
  platform: string,
): Diagnostic {
  const detail = `${need.address} ${locked.version} from ${source} matches none of the hashes in the lock file. If those were recorded on another platform, run "providers lock -platform=${platform}". Otherwise the package has changed: do not trust it.`;
  return error('lock-hash-mismatch', INSTALL_FAILED, detail, need.range, lockedHere(locked));
}

export function developmentOverride(need: ProviderNeed, folder: string): Diagnostic {
  const detail = `The dev_overrides block of the CLI configuration takes ${need.address} from ${folder}, whatever the constraints and the lock file say. A released version may judge differently.`;
  return warning('provider-override', 'Provider development overrides are in effect', detail, need.range);
}

function invalidLockFile(summary: string, fault: string, subject: Range): Diagnostic {
  return error('invalid-lock-file', summary, `${fault} Correct it, or delete the lock file and run "init".`, subject);
}

export function invalidLockAddress(text: string, subject: Range): Diagnostic {
  return invalidLockFile(
    'Invalid provider source address',
    `${quote(text)} is not the address of a provider that can be installed.`,
    subject,
  );
}

export function unnormalisedLockAddress(address: string, subject: Range): Diagnostic {
  return invalidLockFile(
    'Non-normalized provider source address',
    `A lock file writes this address as ${quote(address)}.`,
    subject,
  );
}

export function duplicateLock(address: string, first: Range, subject: Range): Diagnostic {
  return invalidLockFile(
    'Duplicate provider lock',
    `${address} is already locked at ${describePlace(first)}.`,
    subject,
  );
}

export function invalidLockVersion(subject: Range): Diagnostic {
  return invalidLockFile(
    'Invalid provider version number',
    'A locked version has three numbers, as in "1.2.0".',
    subject,
  );
}

export function invalidLockConstraints(subject: Range): Diagnostic {
  return invalidLockFile(
    'Invalid provider version constraints',
    'A lock file writes constraints in full, as in ">= 1.0.0, ~> 1.2".',
    subject,
  );
}

export function hashesNotList(subject: Range): Diagnostic {
  return invalidLockFile('Invalid expression', 'The hashes must be a list in square brackets.', subject);
}

export function emptyHashes(subject: Range): Diagnostic {
  return invalidLockFile('Invalid provider hash set', 'The list of hashes is empty.', subject);
}

export function invalidHash(subject: Range): Diagnostic {
  return invalidLockFile(
    'Invalid provider hash string',
    'Each hash is a string that starts with its scheme, such as "h1:".',
    subject,
  );
}

export function moduleUnavailable(source: RemoteSource, reason: string, subject: Range): Diagnostic {
  return error(
    'module-unavailable',
    'Failed to download module',
    `${quote(source.display)} could not be had. ${reason}`,
    subject,
  );
}

export function moduleNotFound(source: RemoteSource, subject: Range): Diagnostic {
  const detail = `There is no module ${source.address}. Check the address: a local folder starts with "./", and a private module needs a token.`;
  return error('module-unavailable', 'Module not found', detail, subject);
}

export function moduleLeftOut(source: RemoteSource, reason: string, subject: Range): Diagnostic {
  return warning(
    'module-unchecked',
    'Module not installed',
    `${quote(source.display)} was not checked. ${reason}`,
    subject,
  );
}

export function oldCopyUsed(address: string, { source, range }: ModuleRequest, { at, failure }: Outdated): Unchecked {
  const failed = !(failure instanceof OfflineError);
  const day = new Date(at).toISOString().slice(0, 'YYYY-MM-DD'.length);
  const cause = failed ? failure.message : 'This run is offline.';
  const reason = `An old copy of ${quote(source.display)} was used, from ${day}. It may have changed since. ${cause}`;
  return { what: `the latest content of ${address}`, reason, subject: range, failed };
}

export function noModuleVersion(
  source: RemoteSource,
  constraint: string | undefined,
  newest: string | undefined,
  subject: Range,
): Diagnostic {
  const wanted = constraint === undefined ? 'is a release rather than a prerelease' : `meets ${quote(constraint)}`;
  const detail = `No version of ${source.address} ${wanted}.${newestNote(newest)} Set "version" to one that exists.`;
  return error('no-matching-version', 'Unresolvable module version constraint', detail, subject);
}

export function missingSubdirectory(name: string, siblings: readonly string[], subject: Range): Diagnostic {
  const detail = `The package has no folder ${quote(name)}. Check what follows "//" in the source.${didYouMean(name, siblings)}`;
  return error('invalid-module-source', 'Failed to expand subdir globs', detail, subject);
}

export function ambiguousSubdirectory(pattern: string, matches: readonly string[], subject: Range): Diagnostic {
  const detail = `${quote(pattern)} matches ${listOf(matches.slice(0, 5).map(quote))} in the package. Name just one after "//".`;
  return error('invalid-module-source', 'Failed to expand subdir globs', detail, subject);
}
