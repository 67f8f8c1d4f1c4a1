import { expect, it } from 'vitest';
import { Project, type Files } from '../support/project.js';

const CALL = 'module "shared" {\n  source = "../shared"\n}\n';

/** What each root is told when they are checked together, in this order, which must be what it is told alone. */
async function findingsByRoot(files: Files): Promise<string[][]> {
  const project = new Project({ 'first/main.tf': CALL, 'second/main.tf': CALL, ...files });
  const check = async (...paths: string[]): Promise<string[][]> => {
    const { roots } = await project.validate({ paths, planChecks: false, offline: true });
    return roots.map(({ findings }) => project.brief(findings.filter(({ severity }) => severity === 'error')));
  };
  const together = await check('first', 'second');
  expect(together).toEqual([...(await check('first')), ...(await check('second'))]);
  return together;
}

it('reports a mistake in a shared module for each root that calls it', async () => {
  const shared = 'locals {\n  names = ["a"]\n  last = local.names[1]\n}\n';
  const finding = 'shared/main.tf:3 Invalid index';
  expect(await findingsByRoot({ 'shared/main.tf': shared })).toEqual([[finding], [finding]]);
});

it.each([
  { name: 'a file function', expression: 'file("size.txt")' },
  { name: 'the path of the root', expression: 'basename(abspath(path.root)) == "first" ? "1" : "x"' },
])('checks again what depends on the root through $name', async ({ expression }) => {
  const findings = await findingsByRoot({
    'shared/main.tf': `locals {
  text   = ${expression}
  passed = local.text
}
output "size" { value = local.passed + 1 }
`,
    'first/size.txt': '1',
    'second/size.txt': 'x',
  });
  expect(findings).toEqual([[], ['shared/main.tf:5 Invalid operand']]);
});

it('checks again with another version of the provider', async () => {
  const pinned = (version: string): string =>
    `terraform {\n  required_providers {\n    aws = { version = "${version}" }\n  }\n}\n${CALL}`;
  const findings = await findingsByRoot({
    'first/main.tf': pinned('6.46.0'),
    'second/main.tf': pinned('5.100.0'),
    'shared/main.tf': 'resource "aws_vpc" "main" {\n  region = "eu-west-1"\n}\n',
  });
  expect(findings).toEqual([[], ['shared/main.tf:2 Unsupported argument']]);
});

it('puts a shared body to its provider for each root', async () => {
  const shared = 'data "terraform_remote_state" "a" {\n  backend = "nowhere"\n}\n';
  const [first, second] = await findingsByRoot({ 'shared/main.tf': shared });
  expect(first).toHaveLength(1);
  expect(second).toEqual(first);
});
