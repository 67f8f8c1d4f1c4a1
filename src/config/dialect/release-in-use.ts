import { isTofuFile } from '../file-names.js';
import type { Module, WrittenConstraint } from '../model.js';
import {
  compareVersions,
  lowestAllowed,
  parseConstraints,
  parseVersion,
  type PinnedVersion,
  type Version,
} from '../versions.js';
import { dialectOfRelease, type Dialect } from './dialect.js';
import { namedFeaturesOf } from './feature-uses.js';

/** The dialect in which a root is read: that of its pinned release, if it has one. */
export function dialectOfPin(tool: Dialect, pin: PinnedVersion | undefined): Dialect {
  const oldest = pin && parseVersion(pin.text);
  return oldest ? dialectOfRelease(tool.name, { oldest, isPinned: true }) : tool;
}

/**
 * The dialect in which a loaded root is evaluated. It runs on no release that lacks a feature which it uses, nor, where
 * none is pinned, on one that its constraints refuse.
 */
export function dialectInUse(
  tool: Dialect,
  pin: PinnedVersion | undefined,
  modules: readonly Module[],
  constraints: readonly WrittenConstraint[],
): Dialect {
  const pinned = pin && parseVersion(pin.text);
  const features = new Set(modules.flatMap(namedFeaturesOf).map(({ feature }) => feature));
  const needed = [...features].flatMap((feature) => parseVersion(tool.releases.get(feature) ?? '') ?? []);
  const floor = pinned ?? oldestAllowed(constraints) ?? tool.firstRelease;
  const oldest = [floor, ...needed].sort(compareVersions).at(-1) ?? floor;
  return dialectOfRelease(tool.name, { oldest, isPinned: pinned !== undefined });
}

/** Undefined when no release meets them all. */
export function oldestAllowed(constraints: readonly WrittenConstraint[]): Version | undefined {
  const texts = new Set(constraints.map(({ text }) => text));
  return lowestAllowed([...texts].flatMap((text) => parseConstraints(text, 'required_version') ?? []));
}

/** The constraints of some modules on the release of the tool. */
export function constraintsOn(dialect: Dialect, modules: readonly Module[]): WrittenConstraint[] {
  return modules.flatMap(({ requiredVersions, compatibleVersions }) => [
    ...compatibleVersions,
    ...requiredVersions.filter(({ range }) => !dialect.ignoresTerraformSettings || isTofuFile(range.file.path)),
  ]);
}
