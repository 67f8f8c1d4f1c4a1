import { readdirSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { readRecordings } from '../recorded/archive.js';
import { Project } from '../support/project.js';
import { missedReads } from './missed-reads.js';

type Case = [name: string, files: Record<string, string | Uint8Array>];

const TESTS = new URL('../', import.meta.url);
const RECORDED = ['config/cases', 'evaluate/cases', 'evaluate/cases-with-providers', 'changes/cases'];
const ONE_IN_EACH_FOLDER = ['codes', 'rules/cases', '../examples'];

function casesIn(parent: string): Case[] {
  const top = fileURLToPath(new URL(parent, TESTS));
  const folders = readdirSync(top, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.map(({ name }) => {
    const entries = readdirSync(join(top, name), { recursive: true, withFileTypes: true });
    const paths = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
    return [name, Object.fromEntries(paths.map((path) => [relative(join(top, name), path), readFileSync(path)]))];
  });
}

const output = (value: string): string => `output "o" {\n  value = ${value}\n}\n`;
const withLocal = (name: string, value: string): string => `locals {\n  name = ${name}\n}\n${output(value)}`;
const ELSEWHERE = { 'other/main.tf': '', 'other/api/a.json': '{}', 'app/inner/main.tf': '' };

/** Each reaches into another module's folder by a way of its own. */
const WAYS: Record<string, Record<string, string>> = {
  'a computed folder': { 'app/main.tf': withLocal('"api"', 'fileset("../other/${local.name}", "*")') },
  format: { 'app/main.tf': withLocal('format("%s/../other/api", path.module)', 'file("${local.name}/a.json")') },
  join: { 'app/main.tf': output('file(join("/", ["..", "other", "api", "a.json"]))') },
  dirname: { 'app/main.tf': output('file("${dirname(abspath(path.module))}/other/api/a.json")') },
  'a module below': { 'app/main.tf': withLocal('"main"', 'filesha1("${path.module}/inner/${local.name}.tf")') },
  'a path in data': {
    'app/main.tf': withLocal('"dev"', 'file(yamldecode(file("settings/${local.name}.yaml")).policy)'),
    'app/settings/dev.yaml': 'policy: ../other/api/a.json',
  },
  'steps in plain text': {
    'app/main.tf': output('file(join("/", split(" ", file("deep/steps"))))'),
    'app/deep/steps': '.. other api a.json',
  },
  'a path in a value': {
    'app/main.tf': `variable "name" {}\n${output('file(var.name)')}`,
    'app/terraform.tfvars': 'name = "../other/api/a.json"',
  },
  'a template': { 'app/main.tf': output('templatefile("t", {})'), 'app/t': '${file("../other/api/a.json")}' },
  JSON: { 'app/main.tf.json': '{"output": {"o": {"value": "${file(\\"${path.module}/../other/api/a.json\\")}"}}}' },
  'a data source': {
    'app/main.tf': `data "archive_file" "a" {\n  for_each = toset(["api"])\n  source_dir = "\${path.module}/../other/\${each.key}"\n}\n`,
  },
  'a pipeline': {
    'app/terragrunt.hcl': 'terraform {\n  source = "../lib"\n}\n',
    'app/spare.tfvars': '',
    'lib/main.tf': 'variable "a" {}\n',
    '.gitlab-ci.yml': '',
  },
  'a unit before': {
    'app/terragrunt.hcl': 'dependency "a" {\n  config_path = "../first"\n}\ninputs = dependency.a.outputs\n',
    'app/main.tf': 'variable "o" {}\n',
    'first/terragrunt.hcl': 'inputs = { name = "${get_repo_root()}/other/api/a.json" }\n',
    'first/main.tf': `variable "name" {}\n${output('file(var.name)')}`,
  },
};

const GROUPS: [string, Case[]][] = [
  ['ways out of a folder', Object.entries(WAYS).map(([name, files]) => [name, { ...ELSEWHERE, ...files }])],
  ...ONE_IN_EACH_FOLDER.map((folder): [string, Case[]] => [basename(folder), casesIn(folder)]),
  ...RECORDED.map((folder): [string, Case[]] => [
    folder,
    readRecordings(new URL(`${folder}/`, TESTS)).map(({ name, files }) => [name, files]),
  ]),
];

describe('whatever a root reads selects that root when it changes', () => {
  it.each(GROUPS)('in %s', { timeout: 300_000 }, async (_, cases) => {
    const project = new Project();
    const missed: string[] = [];
    let readCount = 0;
    for (const [at, [name, files]] of cases.entries()) {
      project.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`${at}/${path}`, text])));
      const result = await missedReads({
        workingDirectory: project.path(String(at)),
        environment: project.environment,
      });
      missed.push(...result.missed.map((text) => `${name}: ${text}`));
      readCount += result.readCount;
    }
    expect(missed).toEqual([]);
    expect(readCount).toBeGreaterThan(cases.length);
  });
});
