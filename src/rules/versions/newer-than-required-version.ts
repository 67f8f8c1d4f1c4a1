import {
  allowsVersion,
  compareVersions,
  FORMS,
  lowestAllowed,
  modulesFrom,
  outermostRemote,
  parseConstraints,
  parseVersion,
  placeOfPin,
  SILENTLY_IGNORED,
  versionText,
  type Configuration,
  type Feature,
  type FeatureUse,
  type Version,
  type VersionConstraint,
  type WrittenConstraint,
} from '../../config/index.js';
import { contains, isError, quote } from '../../diagnostics/index.js';
import { defineRule } from '../rule.js';
import { featuresOf } from './forms.js';

interface Need extends FeatureUse {
  readonly since: Version;
}

/** A release that the configuration says it runs on, and that lacks something it uses. */
export const newerThanRequiredVersion = defineRule({
  code: 'newer-than-required-version',
  topic: 'Settings and test files',
  meaning:
    'This needs a newer release than `required_version` allows, or than a version file pins; raise the constraint or the pin.',
  reads: 'configuration',
  stage: 'validate',
  severity: 'warning',
  check(configuration, report) {
    const { product } = configuration.dialect;
    const pin = configuration.pinnedVersion ?? { text: '' };
    const pinned = parseVersion(pin.text);
    const floor = floorOf(configuration);
    // A pin that the constraints refuse has an error of its own, which is enough.
    if (configuration.diagnostics.some(({ code }) => code === 'unsupported-version')) return;
    const [oldest] = [pinned ?? [], floor?.version ?? []].flat().sort(compareVersions);
    const needs = oldest ? firstUsesAfter(oldest, configuration) : [];
    const enough = needs
      .map(({ since }) => since)
      .sort(compareVersions)
      .at(-1);
    for (const { feature, since, range: subject } of needs) {
      const need = `${describe(feature)} needs ${product} ${versionText(since)} or later`;
      if (pinned && compareVersions(pinned, since) < 0) {
        const detail = `${need}, but this root is pinned to ${versionText(pinned)}. Pin ${versionText(enough ?? since)} or later.`;
        const ignoring = parseConstraints(SILENTLY_IGNORED.get(feature) ?? '', 'required_version');
        const severity = ignoring && allowsVersion(ignoring, pinned) ? 'warning' : 'error';
        report({ severity, summary: 'Newer than the pinned version', detail, subject, related: placeOfPin(pin) });
      } else if (floor) {
        const advice = `Raise the constraint to ${quote(`>= ${versionText(enough ?? since)}`)}.`;
        const detail = `${need}, but required_version allows ${versionText(floor.version)}. ${advice}`;
        const related = [{ message: 'The constraint is written here', range: floor.constraint.range }];
        report({ summary: 'Newer than required_version', detail, subject, related });
      }
    }
  },
});

/** The oldest release that every module allows, and the user's own constraint that comes nearest to it, if there is one. */
function floorOf({
  root,
  toolConstraints,
  dialect,
}: Configuration): { version: Version; constraint: WrittenConstraint } | undefined {
  const partsOf = ({ text }: WrittenConstraint): VersionConstraint[] =>
    parseConstraints(text, 'required_version') ?? [];
  const ofOthers = new Set(
    modulesFrom(root).flatMap(({ module }) =>
      module === root.module ? [] : [...module.requiredVersions, ...module.compatibleVersions],
    ),
  );
  // A root that names no oldest release promises nothing, whatever the modules that it calls say of themselves.
  const constraint = toolConstraints.find((each) => !ofOthers.has(each) && partsOf(each).some(isLowerBound));
  const distinct = new Map(toolConstraints.map((each) => [each.text, each]));
  const version = constraint && lowestAllowed([...distinct.values()].flatMap(partsOf), dialect.firstRelease);
  return version && { version, constraint };
}

function isLowerBound({ operator }: VersionConstraint): boolean {
  return ['=', '>', '>=', '~>'].includes(operator);
}

/** The user's own modules come first, since a place in them can be annotated. */
function firstUsesAfter(oldest: Version, { root, dialect, diagnostics }: Configuration): Need[] {
  const nodes = modulesFrom(root).sort((a, b) => Number(!!outermostRemote(a)) - Number(!!outermostRemote(b)));
  const needs = new Map<Feature, Need>();
  for (const module of new Set(nodes.map((node) => node.module))) {
    const imports = module === root.module ? [] : module.imports;
    const asCalled = imports.map(({ header }): FeatureUse => ({ feature: 'import in a called module', range: header }));
    for (const use of [...featuresOf(module), ...asCalled]) {
      // What the dialect of a pinned release does not read has been refused in that release's own words.
      if (diagnostics.some((each) => isError(each) && contains(use.range, each.subject))) continue;
      // A constraint in the block itself has its own warning.
      if (use.feature === 'block language' && module.compatibleVersions.length > 0) continue;
      const since = parseVersion(dialect.releases.get(use.feature) ?? '');
      // An argument or a nested block that is as new as the block around it needs no finding of its own.
      const block = `block ${/^(?:block|argument) (\w+)\./.exec(use.feature)?.[1] ?? ''}` as const;
      const isImplied = dialect.releases.get(block) === dialect.releases.get(use.feature);
      if (since && compareVersions(oldest, since) < 0 && !isImplied && !needs.has(use.feature)) {
        needs.set(use.feature, { ...use, since });
      }
    }
  }
  return [...needs.values()];
}

function describe(feature: Feature): string {
  const form = new Map(Object.entries(FORMS)).get(feature);
  if (form !== undefined) return form;
  const [kind = '', path = ''] = feature.split(' ');
  const [name = '', parent] = path.split('.').reverse();
  return `The ${kind} ${quote(name)}${parent === undefined ? '' : ` in ${quote(parent)}`}`;
}
