import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Options } from '../../src/index.js';
import { findingsOf, Project } from '../support/project.js';

const ROOT = `
variable "size" {
  type    = number
  default = 1
}
module "app" {
  source = "../modules/app"
  size   = var.size
}
resource "terraform_data" "each" {
  for_each = fileset(path.module, "data/*.json")
  input    = jsondecode(file(each.key)).name
}
output "text" { value = templatefile("../shared/text.tftpl", { size = module.app.size }) }
output "extra" { value = fileexists("extra.txt") ? tonumber(file("extra.txt")) : 0 }
terraform {
  required_version = ">= 1.6"
}
`;

function moduleWith(most: number, output = 'size'): string {
  return `
variable "size" {
  type = number
  validation {
    condition     = var.size <= ${most}
    error_message = "Too large."
  }
}
output "${output}" { value = var.size }
`;
}

/** What each file may become. The first is how it starts. */
const VERSIONS: Record<string, (string | null)[]> = {
  'one/main.tf': [ROOT, `\n${ROOT}`, ROOT.replace('"each"', '"renamed"'), ROOT.replace('default = 1', 'default = 7')],
  'one/more.tf': [null, 'locals { a = local.nope }\n', '# tfwalk:ignore undeclared-local\nlocals { a = local.nope }\n'],
  'one/terraform.tfvars': ['size = 2\n', 'size = 9\n', 'size = "x"\n', 'sise = 2\n', null],
  'one/z.auto.tfvars': [null, 'size = 3\n', 'size = 20\n'],
  'one/data/a.json': ['{"name":"a"}', '{"nome":"a"}', null],
  'one/data/b.json': [null, '{', '{"name":"b"}'],
  'one/extra.txt': [null, '4', 'four'],
  'one/tests/a.tftest.hcl': [null, 'run "a" {\n  comand = plan\n}\n'],
  'two/main.tf': [ROOT],
  'two/terraform.tfvars': ['size = 4\n', 'size = 6\n'],
  'modules/app/main.tf': [moduleWith(5), moduleWith(3), moduleWith(5, 'sized')],
  'modules/app/override.tf': [null, 'variable "size" { type = list(string) }\n'],
  'shared/text.tftpl': ['${size}', '${sise}', null],
  '.terraform-version': [null, '1.5.7\n', '1.9.8\n'],
  '.gitignore': [null, 'extra.txt\ntext.tftpl\n', 'terraform.tfvars\n'],
};

const OPTIONS: Options[] = [
  {},
  { compare: 'HEAD' },
  { ignore: ['undeclared-local'] },
  { variables: ['size=30'] },
  { planChecks: false },
];

function newProject(): Project {
  return Project.committed(
    Object.fromEntries(Object.entries(VERSIONS).flatMap(([name, [first]]) => (first ? [[name, first]] : []))),
  );
}

function storedTexts(project: Project, area: string): string[] {
  const cache = project.environment.TFWALK_CACHE_DIR!;
  if (!existsSync(join(cache, area))) return [];
  return readdirSync(join(cache, area)).map((name) => readFileSync(join(cache, area, name), 'utf8'));
}

describe('remembered results', () => {
  it('equal those of a fresh run after any series of edits', async () => {
    const edit = fc
      .constantFrom(...Object.keys(VERSIONS))
      .chain((name) => fc.tuple(fc.constant(name), fc.constantFrom(...VERSIONS[name]!), fc.constantFrom(...OPTIONS)));
    const property = fc.asyncProperty(fc.array(edit, { minLength: 12, maxLength: 12 }), async (edits) => {
      const project = newProject();
      for (const [at, [name, content, options]] of edits.entries()) {
        await project.validate({ ...options, recursive: true });
        if (content === null) rmSync(project.path(name), { force: true });
        else project.write({ [name]: content });
        const cacheDirectory = join(project.outside, `fresh-${at}`);
        expect(await project.validate({ ...options, recursive: true })).toEqual(
          await project.validate({ ...options, recursive: true, cacheDirectory }),
        );
      }
    });
    await fc.assert(property, { seed: 17, numRuns: 5, endOnFailure: true });
  });

  it('spare the roots that a change does not reach', async () => {
    const project = newProject();
    const checked = async (): Promise<string[]> => {
      const lines: string[] = [];
      await project.validate({ paths: ['one', 'two'], onProgress: (line) => lines.push(line) });
      return lines.flatMap((line) => /^Validating (\S+)/.exec(line)?.[1] ?? []);
    };
    expect(await checked()).toEqual(['one', 'two']);
    expect(await checked()).toEqual([]);
    project.write({ 'two/terraform.tfvars': 'size = 6\n' });
    expect(await checked()).toEqual(['two']);
  });

  it.each<{ name: string; files?: Record<string, string>; options?: Options; environment?: Record<string, string> }>([
    { name: 'a flag', options: { variables: ['size=30'] } },
    { name: 'the environment', environment: { TF_VAR_size: '30' } },
    { name: 'an ignored variable file', files: { '.gitignore': '*.tfvars', 'one/z.auto.tfvars': 'size = 30' } },
  ])('are not stored for a root that takes a value from $name', async ({ files = {}, options, environment }) => {
    const project = Project.committed({ 'one/main.tf': moduleWith(5) });
    project.write(files);
    Object.assign(project.environment, environment);
    const report = await project.validate({ paths: ['one'], ...options });
    expect(findingsOf(report).map(({ code }) => code)).toEqual(['variable-rule-failed']);
    const stored = [...storedTexts(project, 'results'), ...storedTexts(project, 'private')];
    expect(stored.filter((text) => text.includes('variable-rule-failed'))).toEqual([]);
  });

  it.each([
    { use: '', isShared: true },
    {
      use: 'variable "key" {\n  sensitive = true\n  default = 987654\n}\nlocals { a = fileexists(var.key) }\n',
      isShared: false,
    },
  ])('are shared after a sensitive value only if they hold nothing of it: $isShared', async ({ use, isShared }) => {
    const main = moduleWith(5)
      .replace('type = number', 'sensitive = true')
      .replace(/output .*/, '');
    const project = Project.committed({ 'main.tf': main + use, 'terraform.tfvars': 'size = 987654\n' });
    await project.validate();
    const holds = (area: string, text: string): boolean => storedTexts(project, area).join().includes(text);
    expect(['results', 'private'].map((area) => holds(area, 'variable-rule-failed'))).toEqual([isShared, !isShared]);
    expect(holds('results', '987654')).toBe(false);
  });

  it('serve a run with other flags that do not bear on them', async () => {
    const project = newProject();
    project.write({ 'one/more.tf': 'locals {}\n' });
    project.git('add', '.');
    const isChecked = async (...flags: string[]): Promise<boolean> =>
      (await project.cli(['validate', 'one', ...flags], { isTTY: true })).stderr.includes('Validating');
    const verdicts: boolean[] = [];
    for (const flags of ['--json', '--format=sarif', '--no-color', '--staged', '--fail-on=never', '--require-vars']) {
      verdicts.push(await isChecked(flags));
    }
    expect(verdicts).toEqual([true, false, false, false, false, true]);
  });

  it('serve a drift run', async () => {
    const project = newProject();
    const first = await project.drift({ paths: ['one', 'two'] });
    const lines: string[] = [];
    const second = await project.drift({ paths: ['one', 'two'], onProgress: (line) => lines.push(line) });
    expect([lines, second]).toEqual([[], first]);
  });
});

describe('the remembered results of a chain of units', () => {
  function chainOf(length: number): Project {
    const unit = (at: number): string =>
      at === 0
        ? 'inputs = { size = 1 }\n'
        : `dependency "up" {\n  config_path = "../u${at - 1}"\n}\ninputs = { size = dependency.up.outputs.size }\n`;
    const units = Array.from({ length }, (_, at) => [
      `u${at}/terragrunt.hcl`,
      `terraform { source = "../${at === length - 1 ? 'last' : 'app'}" }\n${unit(at)}`,
    ]);
    return new Project({ 'app/main.tf': moduleWith(99), 'last/main.tf': moduleWith(5), ...Object.fromEntries(units) });
  }

  it('grow no faster than the chain', async () => {
    const sizeAt = async (length: number): Promise<number> => {
      const project = chainOf(length);
      await project.validate({ recursive: true });
      return storedTexts(project, 'results').join().length;
    };
    expect((await sizeAt(40)) / (await sizeAt(4))).toBeLessThan(12);
  });

  it('hold until the far end changes', async () => {
    const project = chainOf(5);
    const lines: string[] = [];
    const codes = async (): Promise<string[]> =>
      findingsOf(await project.validate({ paths: ['u4'], onProgress: (line) => lines.push(line) })).map(
        ({ code }) => code,
      );
    expect([await codes(), await codes(), lines.length]).toEqual([[], [], 1]);
    project.write({ 'u0/terragrunt.hcl': project.read('u0/terragrunt.hcl').replace('size = 1', 'size = 6') });
    expect(await codes()).toEqual(['variable-rule-failed']);
  });
});
