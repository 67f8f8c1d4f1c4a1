import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { findingsOf, Project, rootsOf, type Files } from '../../support/project.js';
import { APP, check, INCLUDE, repository, SOURCE } from './harness.js';

const sized = (size: string): string => `${SOURCE}inputs = { size = ${size} }\n`;
const needing = (name: string, more = ''): string => `dependency "it" {\n  config_path = "../${name}"\n${more}}\n`;
const CHAIN = {
  'live/a/terragrunt.hcl': sized('5'),
  'live/b/terragrunt.hcl': sized('dependency.it.outputs.size + 1') + needing('a'),
  'live/c/terragrunt.hcl': sized('dependency.it.outputs.size + 1') + needing('b'),
};

describe('a dependency', () => {
  const mocks = 'mock_outputs = { other = 99 }\n';

  it.each<{ name: string; files: Files; want: string[] }>([
    {
      name: 'gives the outputs of its plan',
      files: { 'live/a/terragrunt.hcl': sized('8') },
      want: ['live/c/terragrunt.hcl:2 Invalid value for variable'],
    },
    {
      name: 'lacks an output, whatever its mocks say',
      files: { 'live/c/terragrunt.hcl': sized('dependency.it.outputs.other') + needing('b', mocks) },
      want: ['live/c/terragrunt.hcl:2 Unsupported attribute'],
    },
    {
      name: 'may have its mocks merged in',
      files: {
        'live/c/terragrunt.hcl':
          sized('dependency.it.outputs.other') +
          needing('b', `${mocks}mock_outputs_merge_strategy_with_state = "shallow"\n`),
      },
      want: [],
    },
    {
      name: 'gives its mocks when it is disabled',
      files: {
        'live/c/terragrunt.hcl': sized('dependency.it.outputs.other') + needing('gone', `${mocks}enabled = false\n`),
      },
      want: ['live/c/terragrunt.hcl:2 Invalid value for variable'],
    },
    {
      name: 'must exist',
      files: { 'live/a': null },
      want: ['live/b/terragrunt.hcl:4 Dependency does not exist'],
    },
    {
      name: 'may not lead back, which each unit of the circle says in one place',
      files: { 'live/a/terragrunt.hcl': sized('dependency.it.outputs.size') + needing('c') },
      want: Array<string>(3).fill('live/a/terragrunt.hcl:4 Cycle in unit dependencies'),
    },
  ])('$name', async ({ files, want }) => {
    const project = repository(CHAIN);
    expect(await check(project)).toEqual([]);
    // The first run is remembered, and must be forgotten for every unit that rests on the change.
    project.write(files);
    expect(await check(project)).toEqual(want);
  });
});

describe('a circle', () => {
  it('is found on exactly the units that lead back to themselves, also after an edit far upstream', async () => {
    const graphs = fc.array(fc.uniqueArray(fc.nat(4), { maxLength: 2 }), { minLength: 5, maxLength: 5 });
    const unit = (awaited: number[]): string =>
      `${sized('1')}dependencies { paths = ${JSON.stringify(awaited.map((other) => `../${other}`))} }`;
    const leadsBack = (graph: number[][], start: number): boolean => {
      const reached = new Set(graph[start]);
      for (const next of reached) for (const other of graph[next]) reached.add(other);
      return reached.has(start);
    };
    const property = fc.asyncProperty(graphs, graphs, async (graph, [edited]) => {
      const project = new Project({ 'modules/app/main.tf': APP });
      for (const each of [graph, graph.with(0, edited)]) {
        project.write(Object.fromEntries(each.map((awaited, at) => [`${at}/terragrunt.hcl`, unit(awaited)])));
        const { roots } = await project.validate({ recursive: true });
        const onCircle = roots.filter(({ findings }) => findings.some(({ code }) => code === 'cycle'));
        expect(onCircle.map(({ root }) => Number(root))).toEqual([...each.keys()].filter((at) => leadsBack(each, at)));
      }
    });
    await fc.assert(property, { seed: 5, numRuns: 12 });
  });
});

describe('a stack', () => {
  const component = (type: string, name: string, source: string, values: string): string =>
    `${type} "${name}" {\n  source = "\${get_repo_root()}/catalog/${source}"\n  path = "${name}"\n  values = ${values}\n}\n`;
  const catalog = {
    'catalog/first/terragrunt.hcl': sized('values.size'),
    'catalog/second/terragrunt.hcl': sized('dependency.it.outputs.size * 2') + needing('one'),
    'catalog/pair/terragrunt.stack.hcl':
      component('unit', 'one', 'first', '{ size = values.size }') + component('unit', 'two', 'second', '{}'),
  };

  it('generates its units, through nested stacks, and none from its catalog', async () => {
    const project = repository({
      ...catalog,
      'live/terragrunt.stack.hcl':
        component('unit', 'big', 'first', '{ size = 11 }') + component('stack', 'pair', 'pair', '{ size = 6 }'),
    });
    const report = await project.validate({ recursive: true });
    expect(rootsOf(report)).toEqual([
      'live/.terragrunt-stack/big',
      'live/.terragrunt-stack/pair/.terragrunt-stack/one',
      'live/.terragrunt-stack/pair/.terragrunt-stack/two',
      'modules/app',
    ]);
    expect(project.brief(findingsOf(report))).toEqual([
      'live/terragrunt.stack.hcl:4 Invalid value for variable',
      'catalog/second/terragrunt.hcl:2 Invalid value for variable',
    ]);
  });

  it.each<{ name: string; files: Files; want: string[] }>([
    {
      name: 'gives a unit its values as a file too',
      files: { 'catalog/first/terragrunt.hcl': sized('read_terragrunt_config("terragrunt.values.hcl").size') },
      want: ['catalog/first/terragrunt.hcl:2 Invalid value for variable'],
    },
    {
      name: 'keeps a source that is updated with the store pointing to the same place',
      files: {
        'catalog/first/terragrunt.hcl':
          'terraform {\n  source = "../..//modules/app"\n  update_source_with_cas = true\n}\ninputs = { size = values.size }',
      },
      want: ['live/terragrunt.stack.hcl:4 Invalid value for variable'],
    },
    {
      name: 'may copy a folder that is no unit, if it says so',
      files: {
        'catalog/first/notes.txt': '',
        'live/terragrunt.stack.hcl': component('unit', 'a', 'first', '{}\nno_validation = true'),
      },
      want: [],
    },
    {
      name: 'may repeat a unit',
      files: {
        'catalog/first/terragrunt.hcl': sized('values.size'),
        'live/terragrunt.stack.hcl':
          'unit "a" {\n  expansion { count = 2 }\n  source = "../catalog/first"\n  path = "a${count.index}"\n}',
      },
      want: [],
    },
  ])('$name', async ({ files, want }) => {
    const stack = component('unit', 'a', 'first', '{ size = 11 }');
    expect(await check(repository({ 'live/terragrunt.stack.hcl': stack, ...files }))).toEqual(want);
  });

  it('is warned of an argument that Terragrunt passes over', async () => {
    const stack = component('unit', 'a', 'first', '{ size = 1 }\nvaluse = {}');
    const project = repository({
      'catalog/first/terragrunt.hcl': sized('values.size'),
      'live/terragrunt.stack.hcl': stack,
    });
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(['warning unsupported-argument']);
  });

  it('has its own mistakes reported, and one that nests itself ends', async () => {
    const project = repository({
      'live/terragrunt.stack.hcl': component('unit', 'a', 'gone', '{}'),
      'other/terragrunt.stack.hcl': component('stack', 'a', 'loop', '{}'),
      'catalog/loop/terragrunt.stack.hcl': component('stack', 'a', 'loop', '{}'),
    });
    expect(await check(project)).toEqual([
      'live/terragrunt.stack.hcl:2 Source not found',
      'catalog/loop/terragrunt.stack.hcl:1 Limit exceeded',
    ]);
  });
});

describe('a change', () => {
  const files = { ...CHAIN, 'other/root.hcl': sized('1'), 'other/d/terragrunt.hcl': INCLUDE, 'notes.txt': '' };

  it.each([
    { path: 'other/root.hcl', want: ['other/d'] },
    { path: 'live/b/terragrunt.hcl', want: ['live/b', 'live/c'] },
    { path: 'modules/app/main.tf', want: ['live/a', 'live/b', 'live/c', 'modules/app', 'other/d'] },
    { path: 'notes.txt', want: [] },
  ])('to $path selects $want', async ({ path, want }) => {
    const project = repository(files);
    project.write({ [path]: `${project.read(path)}# More.\n` });
    expect(rootsOf(await project.validate({ recursive: true, changedSince: 'main' }))).toEqual(want);
  });

  it.each([
    { pattern: 'sizes/*.txt', want: ['one', 'two'] },
    { pattern: 'sizes/**/*.txt', want: ['two'] },
    { pattern: 'sizes/{*.txt,**/*.txt}', want: ['one', 'two', 'two'] },
    { pattern: 'sizes/**/two.txt', want: ['two', 'two'] },
    { pattern: 'sizes/**o.txt', want: ['two', 'two'] },
  ])('to a file that mark_glob_as_read finds by $pattern selects the unit', async ({ pattern, want }) => {
    const names = `join(",", sort([for path in mark_glob_as_read("\${get_repo_root()}/${pattern}") : file(path)]))`;
    const project = repository({ 'live/a/terragrunt.hcl': sized(`${names} == "${want.join(',')}" ? 11 : 1`) });
    project.commit({ 'sizes/one.txt': 'one' });
    project.write({ 'sizes/two.txt': 'two', 'sizes/deep/two.txt': 'two' });
    expect(await check(project, { changedSince: 'main' })).toEqual([
      'live/a/terragrunt.hcl:2 Invalid value for variable',
    ]);
  });

  it('is not blamed for what the base has too', async () => {
    const project = repository({ 'live/a/terragrunt.hcl': sized('11'), 'live/b/terragrunt.hcl': sized('1') });
    project.write({ 'live/b/terragrunt.hcl': sized('12') });
    const findings = findingsOf(await project.validate({ recursive: true, baseline: 'main' }));
    expect(findings.map(({ inBaseline }) => inBaseline)).toEqual([true, false]);
  });

  it('to an input shows what it replaces, also in the units downstream', async () => {
    const project = repository({
      ...CHAIN,
      'modules/app/more.tf': 'resource "terraform_data" "a" { triggers_replace = min(var.size, 6) }',
    });
    project.write({ 'live/a/terragrunt.hcl': sized('4') });
    const { roots } = await project.validate({ recursive: true, compare: 'main' });
    expect(
      roots.flatMap(({ root, changes = [] }) => changes.map(({ action, address }) => `${root} ${action} ${address}`)),
    ).toEqual(['live/a replace terraform_data.a', 'live/b replace terraform_data.a']);
  });

  it('is checked once over all shards', async () => {
    const project = repository(files);
    const shards = await Promise.all(
      ['1/2', '2/2'].map((shard) => project.cli(['validate', '-r', '--shard', shard, '--format', 'json'])),
    );
    const roots = shards.flatMap(({ stdout }) => stdout.match(/(?<="root":")[^"]+/g) ?? []);
    expect(roots.sort()).toEqual(['live/a', 'live/b', 'live/c', 'modules/app', 'other/d']);
  });
});

describe('drift', () => {
  it('checks units', async () => {
    const project = repository({ 'live/a/terragrunt.hcl': sized('11') });
    expect(project.brief(findingsOf(await project.drift({ recursive: true })))).toEqual([
      'live/a/terragrunt.hcl:2 Invalid value for variable',
    ]);
  });
});
