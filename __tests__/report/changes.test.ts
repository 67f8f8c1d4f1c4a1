import { marked } from 'marked';
import { describe, expect, it } from 'vitest';
import type { Change, CheckedDeployment, RootReport, RunReport } from '../../src/findings/index.js';
import { renderMarkdown, renderText } from '../../src/report/index.js';
import { commandsIn } from '../support/github-commands.js';
import { findingIn, reportOf, REPOSITORY, rootWith } from './reports.js';

function plain(report: RunReport): string {
  return renderText(report, { colour: false, workingDirectory: REPOSITORY });
}

function deployment(name: string, fields: Partial<CheckedDeployment> = {}): CheckedDeployment {
  return {
    name,
    source: 'config',
    guessed: false,
    varFiles: [],
    workspace: undefined,
    unknownVariables: [],
    ...fields,
  };
}

function change(name: string, action: Change['action'], address: string, fields: Partial<Change> = {}): Change {
  const block = address.replace(/\[.*/, '');
  return { deployment: name, action, address, block, because: [], attributes: [], location: undefined, ...fields };
}

function planned(root: string, fields: Partial<RootReport>): RootReport {
  return rootWith(root, [], { modules: { loaded: [], planned: [root] }, ...fields });
}

const APP = planned('app', {
  deployments: ['dev', 'staging', 'test', 'prod'].map((name) => deployment(name)),
  changes: [
    ...['dev', 'staging', 'prod'].map((name) => change(name, 'create', 'aws_subnet.b')),
    change('prod', 'create', 'aws_subnet.c'),
    change('prod', 'move', 'aws_eip.new', { previousAddress: 'aws_eip.old' }),
    change('prod', 'unknown', 'aws_instance.web', { atWorst: 'replace', because: ['ami'] }),
    change('prod', 'replace', 'aws_db_instance.main', { because: ['engine', 'identifier'] }),
    change('prod', 'destroy', 'aws_vpc.old'),
  ],
});

describe('the changes in a report', () => {
  it('lead the text: a line for the deployments with the same changes, then the instances, destructions first', () => {
    expect(plain({ ...reportOf(APP), noLongerManaged: [{ root: 'app', deployment: 'demo' }] })).toBe(`\
prod: 1 to destroy, 1 to replace, 1 may be replaced, 2 to add, 1 to move
dev and staging: 1 to add
test: no changes
demo: no longer managed, so what was deployed stays as it is

  destroy      aws_vpc.old  (in prod)
  replace      aws_db_instance.main  (because of engine and identifier; in prod)
  may replace  aws_instance.web  (because of ami; in prod)
  create       aws_subnet.b
  create       aws_subnet.c  (in prod)
  move         aws_eip.new  (from aws_eip.old; in prod)

Predicted from the files, taking the base as applied. No state and no cloud was read.

Checked:
  - app: as dev, staging, test and prod

1 to destroy, 1 to replace, 1 may be replaced, 4 to add, 1 to move, 1 deployment no longer managed.
`);
  });

  it('name the root where there are several', () => {
    const network = planned('network', { deployments: [deployment('default')], changes: [] });
    expect(plain(reportOf(APP, network)).split('\n').slice(1, 3)).toEqual([
      'app (dev and staging): 1 to add',
      'app (test) and network: no changes',
    ]);
  });

  it('keep every destruction in sight and within the size, and fold the rest away', () => {
    const changes = [
      ...Array.from({ length: 3000 }, (_, at) => change('prod', 'create', `aws_subnet.a${at}`)),
      change('prod', 'destroy', 'aws_vpc.old'),
    ];
    const markdown = renderMarkdown(reportOf(planned('app', { changes })), { mostBytes: 10_000 });
    expect(markdown.split('\n\n').slice(0, 4)).toEqual([
      '## ⚠️ tfwalk: 1 to destroy, 3000 to add',
      '- **prod: 1 to destroy, 3000 to add**',
      '⚠️ **destroy** `aws_vpc.old`',
      '**create** `aws_subnet.a0`',
    ]);
    expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(10_000);
    expect(markdown.match(/Predicted from the files/g)).toHaveLength(1);
  });

  it('put what happens before a long list of deployments', () => {
    const names = ['a', 'b', 'c', 'd', 'e', 'f'];
    const changes = names.map((name) => change(name, 'destroy', 'aws_vpc.old'));
    expect(renderMarkdown(reportOf(planned('app', { changes })))).toContain(
      '- **6 deployments: 1 to destroy** (a, b, c, d, e and f)\n',
    );
  });

  it('give each side of a wide edit its own line in Markdown', () => {
    const [before, after] = ['a', 'b'].map((letter) => `"${letter.repeat(60)}"`);
    const attributes = [{ path: 'name', before, after, forcesReplacement: true }];
    const report = reportOf(planned('app', { changes: [change('prod', 'replace', 'aws_vpc.a', { attributes })] }));
    expect(renderMarkdown(report)).toContain(`name:  # forces the replacement\n  - ${before}\n  + ${after}\n`);
  });

  it("let no user's text become a command or markup", () => {
    const reportWith = (text: string): RunReport =>
      reportOf(
        planned('app', {
          changes: [
            change(text, 'destroy', text, { because: [text] }),
            change('b', 'create', text, {
              attributes: [{ path: text, before: text, after: text, forcesReplacement: false }],
            }),
          ],
        }),
      );
    const tagsOf = (text: string): unknown =>
      marked.parse(renderMarkdown(reportWith(text)), { async: false }).match(/<[^>]*>/g);
    expect(commandsIn(plain(reportWith(' ::error::a ##[error]b')))).toEqual([]);
    expect(tagsOf('** | <b>[a](b)\n```\n# `x')).toEqual(tagsOf('a'));
  });
});

describe('the coverage in a report', () => {
  const ROOTS = [
    planned('app', {
      deployments: [
        deployment('dev'),
        deployment('prod', { guessed: true, unknownVariables: ['token'], readsUnknownWorkspace: true }),
      ],
      skippedDeployments: ['test'],
    }),
    planned('plain', { deployments: [deployment('default')] }),
    planned('bare', {}),
    planned('library', { role: 'module' }),
    rootWith('modules/vpc', [], { role: 'module', checkedThrough: ['app'] }),
  ];

  it('says how each folder was checked, and what stayed unknown', () => {
    expect(plain(reportOf(...ROOTS))).toBe(`Checked:
  - app: as dev; prod (guessed), with terraform.workspace and var.token unknown; the change cannot affect test
  - bare: with its variables unknown
  - library: alone, with its variables unknown
  - modules/vpc: through app

No problems in 5 folders.
`);
    expect(renderMarkdown(reportOf(...ROOTS))).toContain('| `bare` | ✅ valid |  | with its variables unknown |');
  });

  it('stays short for hundreds of folders', () => {
    const many = Array.from({ length: 70 }, (_, at) => ROOTS.map((root) => ({ ...root, root: `${root.root}${at}` })));
    expect(plain(reportOf(...many.flat()))).toBe(`Checked:
  - 140 roots as 210 deployments, 70 of them guessed
  - 70 roots of those with some variables or the workspace unknown: app0, app1, app2 and 67 more
  - 70 roots with no deployment, and so with all variables unknown: bare0, bare1, bare2 and 67 more
  - 70 modules through callers
  - 70 modules alone, with all variables unknown: library0, library1, library2 and 67 more

No problems in 350 folders.
`);
  });

  it('has one finding for a mistake in a file that several units share, and lists them', () => {
    const units = ['dev/app', 'prod/app'].map((name) =>
      rootWith(name, [findingIn('root.hcl', '«x»')], { role: 'unit' }),
    );
    expect(plain(reportOf(...units)).match(/^Error.*|= .*|^1 .*/gm)).toEqual([
      'Error: Some title [some-code]',
      '= Units: dev/app and prod/app',
      '1 error in 2 units.',
    ]);
  });
});
