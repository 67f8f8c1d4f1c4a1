import { describe, expect, it } from 'vitest';
import { OPENTOFU, TERRAFORM } from '../../../src/config/index.js';
import { runRules } from '../../../src/rules/index.js';
import { load } from '../../config/harness.js';
import { findingsOf, Project } from '../../support/project.js';
import { EXAMPLES, GUARDS } from './examples.js';
import recorded from './recorded.json' with { type: 'json' };

const VERDICTS: Record<string, Record<string, string>> = recorded;

describe('the tables of releases', () => {
  it('have an example of every feature', () => {
    const features = new Set([...TERRAFORM.releases.keys(), ...OPENTOFU.releases.keys()]);
    expect([...EXAMPLES.keys()].sort()).toEqual([...features].sort());
  });

  it.each([...EXAMPLES, ...GUARDS])('agree with real releases on %s', async (name, { text, called = '' }) => {
    const verdicts = Object.entries(VERDICTS[name] ?? {});
    const ours = verdicts.map(async ([release]) => {
      const [tool, version] = release.split(' ');
      const dialect = tool === 'opentofu' ? OPENTOFU : TERRAFORM;
      const configuration = await load({ 'main.tf': text, 'empty/main.tf': called }, { dialect, version });
      const exists = GUARDS.has(name) || new Map<string, string>(dialect.releases).has(name);
      // The dialect of the release before the last refuses the newest features by itself.
      const { diagnostics: ofAnyRelease } = await load({ 'main.tf': text, 'empty/main.tf': called }, { dialect });
      const isRefused = configuration.diagnostics.length > ofAnyRelease.length;
      return [release, exists && !isRefused && runRules('configuration', configuration, []).length === 0];
    });
    expect(verdicts.length).toBeGreaterThan(1);
    expect(await Promise.all(ours)).toEqual(verdicts.map(([release, verdict]) => [release, verdict === 'accepts']));
  });
});

describe('newer-than-required-version', () => {
  const requiring = (constraint: string): string => `terraform { required_version = "${constraint}" }\n`;
  const uses = 'locals {\n  a = strcontains("a", "b")\n  b = strcontains("b", startswith("a", "b"))\n}\n';
  const calling = 'module "a" { source = "./a" }\n';
  const warning = (place: string, name: string, since: string, floor: string): string =>
    `warning ${place} The function "${name}" needs Terraform ${since} or later, but required_version allows ${floor}. Raise the constraint to ">= 1.5.0".`;

  it.each([
    {
      name: 'warns of the first use of each feature, with a constraint that suits them all',
      files: { 'main.tf': uses + requiring('~> 1.2') },
      want: [
        warning('main.tf:2', 'strcontains', '1.5.0', '1.2.0'),
        warning('main.tf:3', 'startswith', '1.3.0', '1.2.0'),
      ],
    },
    {
      name: 'sees into called modules',
      files: { 'main.tf': calling + requiring('> 1.4.2'), 'a/main.tf': uses },
      want: [warning('a/main.tf:2', 'strcontains', '1.5.0', '1.4.3')],
    },
    {
      name: 'is an error under a pin',
      files: { 'main.tf': uses, '.terraform-version': '1.3.9\n' },
      want: [
        'error main.tf:2 The function "strcontains" needs Terraform 1.5.0 or later, but this root is pinned to 1.3.9. Pin 1.5.0 or later.',
      ],
    },
    {
      name: 'leaves a pin that the constraint refuses to its own message',
      files: { 'main.tf': requiring('>= 1.5') + uses, '.terraform-version': '1.3.9' },
      want: [expect.stringContaining('error main.tf:1 ">= 1.5" does not allow Terraform 1.3.9')],
    },
    { name: 'needs a constraint', files: { 'main.tf': uses }, want: [] },
    { name: 'needs a lower bound', files: { 'main.tf': uses + requiring('< 2.0') }, want: [] },
    {
      name: "counts a called module's higher bound",
      files: { 'main.tf': uses + calling + requiring('>= 1.0'), 'a/main.tf': requiring('>= 1.5') },
      want: [],
    },
    {
      name: "does not hold a root to a called module's bound",
      files: { 'main.tf': uses + calling, 'a/main.tf': requiring('>= 1.0') },
      want: [],
    },
    { name: 'starts OpenTofu at its first release', files: { 'main.tofu': uses + requiring('>= 1.0') }, want: [] },
    {
      name: 'passes over a call whose failure is caught',
      files: { 'main.tf': `locals { a = try(strcontains("a", "b"), false) }\n${requiring('>= 1.0')}` },
      want: [],
    },
  ])('$name', async ({ files, want }) => {
    const project = new Project(files);
    const findings = findingsOf(await project.validate());
    const places = project.brief(findings).map((line) => line.split(' ')[0]);
    expect(findings.map(({ severity, detail }, at) => `${severity} ${places[at] ?? ''} ${detail}`)).toEqual(want);
  });
});
