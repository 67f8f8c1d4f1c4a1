import { expect, it } from 'vitest';
import { compareInFull } from '../../src/comparison/index.js';
import { stopsEveryPlan } from '../../src/diagnostics/index.js';
import { discover } from '../../src/deployments/index.js';
import { startRun } from '../../src/options/index.js';
import { describeAddress } from '../../src/plan/index.js';
import { withSession } from '../../src/session/index.js';
import type { Recording } from '../recorded/archive.js';
import { Project } from '../support/project.js';
import { describeChange } from './compare.js';

const UNREAD_STATE = `data "terraform_remote_state" "unread_by_anything" {
  backend = "local"
  config  = { path = "../../upstream/terraform.tfstate" }
}
`;
const UPSTREAM = { 'upstream/main.tf': 'terraform {\n  backend "local" {}\n}\noutput "id" { value = "n" }\n' };
const SLOW = { timeout: 300_000 };

/** What must hold of any configuration at all. Faults between two features show here, and in no case of either. */
export function testLaws(recordings: readonly Recording[], environment: Record<string, string | undefined> = {}): void {
  const paths = recordings.map(({ name }) => name);
  const filesOf = (pick: (path: string, text: string) => string | undefined) =>
    Object.fromEntries(
      recordings.flatMap(({ name, files }) =>
        Object.entries(files).flatMap(([path, text]) => {
          const picked = path.startsWith('head/') ? undefined : pick(path, text);
          return picked === undefined ? [] : [[`${name}/${path}`, picked]];
        }),
      ),
    );
  const committed = () => {
    const project = Project.committed({ ...filesOf((_, text) => text), ...UPSTREAM });
    Object.assign(project.environment, environment);
    return project;
  };

  it('changes no finding for a data source that nothing reads', SLOW, async () => {
    const project = committed();
    const findings = async () =>
      (await project.validate({ paths })).roots.flatMap(({ findings }) =>
        findings
          .filter(({ location }) => !location.path.endsWith('zz.tf'))
          .map((finding) => `${finding.severity} ${project.brief([finding])}`),
      );
    const before = await findings();
    project.write(Object.fromEntries(paths.map((path) => [`${path}/zz.tf`, UNREAD_STATE])));
    expect(before.length).toBeGreaterThan(0);
    expect(await findings()).toEqual(before);
  });

  it('predicts no change for a commit that only adds a file with a comment', SLOW, async () => {
    const project = committed();
    project.write(Object.fromEntries(paths.map((path) => [`${path}/zz.tf`, '# A remark.\n'])));
    const { roots } = await project.validate({ paths, compare: 'HEAD' });
    expect(roots.filter(({ changes }) => changes !== undefined).length).toBeGreaterThan(paths.length / 2);
    expect(
      roots.flatMap(({ root, changes = [] }) => changes.map((change) => `${root}: ${describeChange(change)}`)),
    ).toEqual([]);
    expect(
      roots.flatMap(({ root, outputChanges = [] }) => outputChanges.map(({ name }) => `${root}: ${name}`)),
    ).toEqual([]);
  });

  it('plans no change against the state that the same plan leaves', SLOW, async () => {
    const project = committed();
    const run = await discover(
      startRun({ workingDirectory: project.directory, environment: project.environment, paths }),
    );
    const { roots } = await project.validate({ paths });
    const invalid = new Set(roots.flatMap(({ root, findings }) => (findings.some(stopsEveryPlan) ? root : [])));
    const changes: string[] = [];
    await withSession(run, async (session) => {
      for (const root of run.roots) {
        const opened = await (await session.examiner()).evaluatorOf(root, run.host);
        const [given] = opened.open.inputs;
        const { configuration, evaluator } = await opened.prepare(given);
        const side = { evaluator, inputs: opened.planInputs(given, configuration.root.module) };
        if (invalid.has(root.name)) continue;
        const comparison = await compareInFull(side, side);
        changes.push(
          ...comparison.changes.map(({ action, address }) => `${root.name}: ${action} ${describeAddress(address)}`),
        );
      }
    });
    expect(changes).toEqual([]);
  });
}
