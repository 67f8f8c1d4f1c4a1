import { describe, expect, it } from 'vitest';
import { findingsOf, rootsOf, type Files } from '../../support/project.js';
import { check, repository, SOURCE } from './harness.js';

const STACK = 'live/terragrunt.stack.hcl';

const sized = (size: string): string => `${SOURCE}inputs = { size = ${size} }\n`;
const lines = (...texts: string[]): string => texts.map((text) => `${text}\n`).join('');
const component = (type: string, name: string, source: string, ...more: string[]): string =>
  lines(`${type} "${name}" {`, `source = "\${get_repo_root()}/catalog/${source}"`, `path = "${name}"`, ...more, '}');
const autoinclude = (...body: string[]): string => ['autoinclude {', ...body, '}'].join('\n');
const needs = (path: string): string => `dependency "it" { config_path = ${path} }`;

/** A stack whose unit `b` has these lines in its autoinclude, from line 6 on. Its unit `a` gives the size 5. */
const stackWith = (source: string, ...body: string[]): string =>
  component('unit', 'b', source, 'values = {}', autoinclude(...body)) + component('unit', 'a', 'five');
/** A stack that nests `pair`, with these lines in its autoinclude, from line 5 on. */
const nestingWith = (...body: string[]): string => component('stack', 'pair', 'pair', autoinclude(...body));

const CATALOG = {
  'catalog/bare/terragrunt.hcl': SOURCE,
  'catalog/five/terragrunt.hcl': sized('5'),
  'catalog/given/terragrunt.hcl': sized('values.size'),
  'catalog/reader/terragrunt.hcl': sized('dependency.it.outputs.size + 1'),
  'catalog/pair/terragrunt.stack.hcl':
    component('unit', 'one', 'five') + component('unit', 'two', 'given', 'values = { size = 7 }'),
};

/** Only the catalog's folders that the stack names, since any other is a unit of its own. */
function withCatalog(files: Files): Files {
  const text = Object.values(files).join('');
  const named = text.includes('/catalog/pair"') ? text + CATALOG['catalog/pair/terragrunt.stack.hcl'] : text;
  const used = Object.entries(CATALOG).filter(([path]) => named.includes(`/catalog/${path.split('/')[1]}"`));
  return { ...Object.fromEntries(used), ...files };
}

// Terragrunt 1.0.6 has an early form of this behind an experiment. Where 1.1 differs, the verdicts follow its manual.
const CASES: { name: string; files: Files; want: string[] }[] = [
  {
    name: 'gives an input from a dependency',
    files: { [STACK]: stackWith('bare', needs('unit.a.path'), 'inputs = { size = dependency.it.outputs.size }') },
    want: [],
  },
  {
    name: 'has its inputs checked',
    files: { [STACK]: stackWith('bare', needs('unit.a.path'), 'inputs = { size = dependency.it.outputs.size * 2 }') },
    want: [`${STACK}:7 Invalid value for variable`],
  },
  {
    name: 'reads an output that is not there',
    files: { [STACK]: stackWith('bare', needs('unit.a.path'), 'inputs = { size = dependency.it.outputs.szie }') },
    want: [`${STACK}:7 Unsupported attribute`],
  },
  {
    name: 'names a unit that is not there',
    files: { [STACK]: stackWith('five', needs('unit.c.path')) },
    want: [`${STACK}:6 Unsupported attribute`],
  },
  {
    name: 'leaves a variable without a value',
    files: { [STACK]: stackWith('bare', needs('unit.a.path')) },
    want: ['modules/app/main.tf:1 No value for required variable'],
  },
  {
    name: "declares a dependency that the unit's own file reads",
    files: { [STACK]: stackWith('reader', needs('unit.a.path')) },
    want: [],
  },
  {
    name: "replaces the unit's dependency of the same name",
    files: {
      'catalog/reader/terragrunt.hcl': sized('dependency.it.outputs.size') + lines(needs('"../gone"')),
      [STACK]: stackWith('reader', needs('unit.a.path')),
    },
    want: [],
  },
  {
    name: 'replaces a wrong input',
    files: { 'catalog/given/terragrunt.hcl': sized('11'), [STACK]: stackWith('given', 'inputs = { size = 1 }') },
    want: [],
  },
  {
    name: 'replaces an input that reads a missing value',
    files: { [STACK]: stackWith('given', 'inputs = { size = 1 }') },
    want: [],
  },
  {
    name: "has the stack's locals and folder",
    files: {
      'live/size.txt': '6',
      [STACK]:
        stackWith('bare', 'inputs = { size = local.factor * file("${get_terragrunt_dir()}/size.txt") }') +
        'locals { factor = 2 }\n',
    },
    want: [`${STACK}:6 Invalid value for variable`],
  },
  {
    name: 'leaves a call that fails in the stack to the unit',
    files: {
      'live/size.txt': '11',
      [STACK]: stackWith('bare', 'inputs = { size = file(find_in_parent_folders("size.txt")) }'),
    },
    want: [`${STACK}:6 Invalid value for variable`],
  },
  {
    name: 'generates a file',
    files: {
      [STACK]: stackWith(
        'five',
        ...['generate "it" {', 'path = "it.tf"', 'if_exists = "error"', 'contents = "locals { a = var.no }"', '}'],
      ),
    },
    want: [`${STACK}:9 Reference to undeclared input variable`],
  },
  {
    name: 'may not have locals',
    files: { [STACK]: component('unit', 'b', 'five', autoinclude('locals { a = 1 }')) },
    want: [`${STACK}:5 Unsupported block type`],
  },
  {
    name: 'may not have values',
    files: { [STACK]: component('unit', 'b', 'five', autoinclude('values = {}')) },
    want: [`${STACK}:5 Unsupported argument`],
  },
  {
    name: 'needs the path of a dependency',
    files: { [STACK]: component('unit', 'b', 'five', autoinclude('dependency "it" {}')) },
    want: [`${STACK}:5 Missing required argument`],
  },
  {
    name: 'closes a circle',
    files: { [STACK]: stackWith('five', needs('unit.b.path')) },
    want: [`${STACK}:6 Cycle in unit dependencies`],
  },
  {
    name: 'reads the outputs of a whole stack',
    files: {
      [STACK]:
        stackWith('bare', needs('stack.pair.path'), 'inputs = { size = dependency.it.outputs.two.size * 2 }') +
        component('stack', 'pair', 'pair'),
    },
    want: [`${STACK}:7 Invalid value for variable`],
  },
  {
    name: 'reads a unit that the stack lacks',
    files: {
      [STACK]:
        stackWith('bare', needs('stack.pair.path'), 'inputs = { size = dependency.it.outputs.three.size }') +
        component('stack', 'pair', 'pair'),
    },
    want: [`${STACK}:7 Unsupported attribute`],
  },
  {
    name: 'of a nested stack adds a unit',
    files: {
      [STACK]:
        nestingWith(component('unit', 'three', 'given', 'values = { size = local.size }')) + 'locals { size = 11 }\n',
    },
    want: [`${STACK}:8 Invalid value for variable`],
  },
  {
    name: 'of a nested stack replaces a unit',
    files: {
      'catalog/pair/terragrunt.stack.hcl': component('unit', 'one', 'given', 'values = { size = 11 }'),
      [STACK]: nestingWith(component('unit', 'one', 'given', 'values = { size = 1 }')),
    },
    want: [],
  },
  {
    name: 'of a nested stack may not have a dependency',
    files: { [STACK]: nestingWith(needs('"../other"')) },
    want: Array<string>(2).fill(`${STACK}:5 Unsupported block type`),
  },
  {
    name: 'stands in a file that the stack includes',
    files: {
      [STACK]: lines('locals { size = 11 }', 'include "more" { path = "more.hcl" }') + component('unit', 'c', 'five'),
      'live/more.hcl': stackWith('bare', 'inputs = { size = local.size }'),
    },
    want: ['live/more.hcl:6 Invalid value for variable'],
  },
  {
    name: 'is a file beside a unit',
    files: {
      'live/a/terragrunt.hcl': sized('5'),
      'live/b/terragrunt.hcl': sized('dependency.it.outputs.size'),
      'live/b/terragrunt.autoinclude.hcl': lines(needs('"../a"')),
      'live/c/terragrunt.hcl': sized('5'),
      'live/c/terragrunt.autoinclude.hcl': lines('locals { size = 11 }', 'inputs = { size = local.size }'),
    },
    want: ['live/c/terragrunt.autoinclude.hcl:2 Invalid value for variable'],
  },
  {
    name: 'is a file beside a stack',
    files: {
      [STACK]: lines('locals { size = 11 }') + component('unit', 'a', 'given', 'values = { size = 1 }'),
      'live/terragrunt.autoinclude.stack.hcl': component('unit', 'a', 'given', 'values = { size = local.size }'),
    },
    want: ['live/terragrunt.autoinclude.stack.hcl:4 Invalid value for variable'],
  },
  {
    name: 'is not needed to hand on the path of a unit',
    files: {
      'catalog/reader/terragrunt.hcl': sized('dependency.it.outputs.size * 2') + lines(needs('values.path')),
      [STACK]: component('unit', 'b', 'reader', 'values = { path = unit.a.path }') + component('unit', 'a', 'five'),
    },
    want: ['catalog/reader/terragrunt.hcl:2 Invalid value for variable'],
  },
];

describe('an autoinclude', () => {
  it.each(CASES)('$name', async ({ files, want }) => {
    expect(await check(repository(withCatalog(files)))).toEqual(want);
  });

  it('makes a missing value in an input that it does not replace a warning, since Terragrunt goes on', async () => {
    const project = repository(withCatalog({ [STACK]: stackWith('given', 'inputs = { other = 1 }') }));
    const findings = findingsOf(await project.validate({ recursive: true }));
    expect(findings.map(({ severity, code }) => `${severity} ${code}`)).toEqual(['warning unsupported-attribute']);
  });

  it('lets a change select the units that wait, also one that is yet to be downloaded', async () => {
    const remote = ['unit "c" {', 'source = "git::https://example.com/units.git//c"', 'path = "c"'];
    const stack = stackWith('reader', needs('unit.a.path')) + lines(...remote, autoinclude(needs('unit.b.path')), '}');
    const project = repository(
      withCatalog({ [STACK]: stack + component('unit', 'd', 'given', 'values = { size = 1 }') }),
    );
    project.write({ 'catalog/five/terragrunt.hcl': sized('6') });
    expect(rootsOf(await project.validate({ recursive: true, changedSince: 'main', offline: true }))).toEqual(
      ['b', 'a', 'c'].map((name) => `live/.terragrunt-stack/${name}`),
    );
  });
});
