import { describe, expect, it } from 'vitest';
import { UsageError } from '../../src/options/index.js';
import { findingsOf, Project } from '../support/project.js';

const MAIN = '\nresource "terraform_data" "a" {}\nmodule "m" { source = "./m" }\n';

function planOf(entries: object[], rest: object = {}): string {
  return JSON.stringify({ format_version: '1.2', planned_values: {}, resource_drift: entries, ...rest });
}

function updated(address: string): object {
  const before = { id: '1', input: { 'hunter2-key': 'hunter2' }, output: 'hunter2', unset: null };
  return { address, change: { actions: ['update'], before, after: { id: '1', input: {}, output: 'hunter3' } } };
}

describe('drift in a plan', () => {
  it('names the attributes that changed, and never their values', async () => {
    const project = new Project({
      'main.tf': MAIN,
      'm/main.tf': '',
      'plan.json': `\uFEFF${planOf([updated('terraform_data.a')])}`,
    });
    const { exitCode, stdout } = await project.cli(['drift', '--plan', 'plan.json', '-json']);
    expect(exitCode).toBe(1);
    expect(JSON.parse(stdout).diagnostics).toMatchObject([
      { code: 'resource-drift', stage: 'drift', detail: expect.stringContaining('in "input" and "output".') },
    ]);
    expect(stdout).not.toContain('hunter');
  });

  it.each([
    ['terraform_data.a["x.y]"]', 'main.tf:2'],
    ['module.m[0].terraform_data.b', 'm/main.tf:1'],
    ['module.m.terraform_data.removed', 'main.tf:3'],
    ['module.removed.terraform_data.b', 'main.tf:1'],
  ])('puts %s at %s', async (address, place) => {
    const files = {
      'main.tf': MAIN,
      'm/main.tf': 'resource "terraform_data" "b" {}',
      'plan.json': planOf([updated(address)]),
    };
    const project = new Project(files);
    const findings = findingsOf(await project.drift({ planFile: 'plan.json' }));
    expect(project.brief(findings)).toEqual([`${place} Object changed outside of Terraform`]);
  });

  it('goes to the root that declares it, or else to the one beside the plan', async () => {
    const plan = planOf([updated('terraform_data.a')]);
    const same = 'resource "terraform_data" "a" {}';
    const project = new Project({
      'a/main.tf': '',
      'b/main.tf': same,
      'c/main.tf': same,
      'plan.json': plan,
      'c/plan.json': plan,
    });
    const driftedRoots = async (planFile: string, paths: string[]): Promise<string[]> =>
      (await project.drift({ planFile, paths })).roots.flatMap(({ root, findings }) => findings.map(() => root));
    expect(await driftedRoots('plan.json', ['a', 'b'])).toEqual(['b']);
    expect(await driftedRoots('c/plan.json', ['*'])).toEqual(['c']);
    await expect(driftedRoots('plan.json', ['*'])).rejects.toThrow('any of 2 roots');
  });

  it.each([
    { name: 'no entries', plan: '{"format_version": "1.2", "planned_values": {}}', want: undefined },
    {
      name: 'a mere move',
      plan: planOf([{ address: 'terraform_data.a', change: { actions: ['no-op'] } }]),
      want: undefined,
    },
    { name: 'an error', plan: planOf([], { errored: true }), want: 'incomplete' },
  ])('is $want with $name', async ({ plan, want }) => {
    const report = await new Project({ 'main.tf': '', 'plan.json': plan }).drift({ planFile: 'plan.json' });
    expect(report.failureReason).toBe(want);
  });

  it.each([
    { plan: undefined, message: 'cannot be read' },
    { plan: 'PK\u0003\u0004', message: 'is a binary plan' },
    { plan: '{"type":"version"}\n{"password":hunter2}\n', message: 'is not one JSON document' },
    { plan: '{"format_version": "1.0", "values": {}}', message: 'is JSON, but not a plan' },
    { plan: planOf([], { format_version: '2.0' }), message: 'unknown format "2.0"' },
    { plan: planOf([{ address: 7 }]), message: 'without an address' },
  ])('refuses a file that $message', async ({ plan, message }) => {
    const project = new Project({ 'main.tf': '', ...(plan && { 'plan.json': plan }) });
    const failure: unknown = await project.drift({ planFile: 'plan.json' }).catch((thrown: unknown) => thrown);
    expect(failure).toBeInstanceOf(UsageError);
    expect(String(failure)).toContain(message);
    expect(String(failure)).not.toContain('hunter2');
  });
});
