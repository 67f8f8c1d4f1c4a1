import { describe, expect, it } from 'vitest';
import {
  loadConfiguration,
  ModuleLoader,
  modulesFrom,
  OPENTOFU,
  type Module,
  type ModuleFetcher,
  type ModuleRequest,
} from '../../src/config/index.js';
import { LIMITS } from '../../src/diagnostics/index.js';
import { brief, load, MemoryFiles, optionsFor, problemsOf, REPOSITORY, ROOT } from './harness.js';

function call(name: string, source: string, more = ''): string {
  return `module "${name}" {\n  source = "${source}"\n  ${more}\n}\n`;
}

const PACKAGE = `${REPOSITORY}/downloaded`;
const fetchPackage: ModuleFetcher = () =>
  Promise.resolve({ directory: PACKAGE, packageDirectory: PACKAGE, version: '1.2.0' });

describe('the module tree', () => {
  it('asks for remote modules by their key, all at once', async () => {
    const requests: ModuleRequest[] = [];
    let release = (): void => undefined;
    const bothAsked = new Promise<void>((resolve) => (release = resolve));
    const fetchModule: ModuleFetcher = async (request, problems) => {
      if (requests.push(request) === 2) release();
      await bothAsked;
      return fetchPackage(request, problems);
    };
    const files = {
      'main.tf': call('a', 'acme/a/aws', 'version = "~> 1.0"') + call('b', './b'),
      'b/main.tf': call('c', 'acme/c/aws'),
      '../downloaded/main.tf': '',
    };
    const { root } = await load(files, { fetchModule });
    expect(requests.map(({ key, constraint }) => [key, constraint])).toEqual([
      ['a', '~> 1.0'],
      ['b.c', undefined],
    ]);
    expect(root.children.get('b')?.children.get('c')).toMatchObject({
      address: 'module.b.module.c',
      remote: { version: '1.2.0' },
    });
  });

  it('lets a local path move inside a downloaded package, but not leave it', async () => {
    const files = {
      'main.tf': call('a', 'acme/a/aws'),
      '../downloaded/main.tf': call('in', './inner'),
      '../downloaded/inner/main.tf': call('out', '../../downloaded-too'),
      '../downloaded-too/main.tf': '',
    };
    expect(await problemsOf(files, { fetchModule: fetchPackage })).toEqual([
      '../downloaded/inner/main.tf:2:12 Local module path escapes module package',
    ]);
  });

  it('leaves a module outside the repository unchecked, by choice', async () => {
    const { diagnostics, unchecked } = await load({ 'main.tf': call('a', '../../elsewhere') });
    expect(diagnostics).toEqual([]);
    expect(unchecked).toMatchObject([{ what: 'module.a', failed: false }]);
  });

  it('leaves a module unchecked when OpenTofu would ask for the variable in its source', async () => {
    const { diagnostics, unchecked } = await load(
      { 'main.tf': `variable "a" {}\n${call('a', './${var.a}')}` },
      { dialect: OPENTOFU },
    );
    expect(diagnostics).toEqual([]);
    expect(unchecked).toMatchObject([{ what: 'module.a', failed: false }]);
  });

  it('suggests the directory that a source misspells', async () => {
    const { diagnostics } = await load({ 'main.tf': call('a', './netwrok'), 'network/main.tf': '' });
    expect(diagnostics).toMatchObject([
      { summary: 'Unreadable module directory', fix: { edits: [{ text: 'network' }] } },
    ]);
  });

  it('stops at a module that calls itself', async () => {
    const files = { 'main.tf': call('a', './a'), 'a/main.tf': call('back', '../') };
    expect(await problemsOf(files)).toEqual(['a/main.tf:2:12 Module calls itself']);
  });

  it('stops an endless chain of computed sources at the limit on depth', async () => {
    const files = { 'main.tf': `locals { here = "./" }\n${call('a', '${local.here}')}` };
    expect(await problemsOf(files)).toEqual(['main.tf:2:1 Limit exceeded']);
  });

  it('stops a tree that doubles at each level at the limit on calls', async () => {
    const levels = Math.ceil(Math.log2(LIMITS.moduleCalls.most)) + 10;
    const twice = (source: string): string => call('a', source) + call('b', source);
    const chain = Array.from(
      { length: levels },
      (_, level) => [`m${level}/main.tf`, twice(`../m${level + 1}`)] as const,
    );
    const { diagnostics } = await load({ 'main.tf': twice('./m0'), ...Object.fromEntries(chain) });
    expect(diagnostics.map(({ code }) => code)).toEqual(['limit-exceeded']);
  });

  it('decodes a shared module once, and reports its mistake once for each root', async () => {
    const caller = call('a', '../shared') + call('b', '../shared');
    const files = new MemoryFiles({
      'main.tf': caller,
      '../other/main.tf': caller,
      '../shared/main.tf': 'variable "1" {}\n',
    });
    const loader = new ModuleLoader(files);
    const shared = new Set<Module>();
    for (const directory of [ROOT, `${REPOSITORY}/other`]) {
      const { root, diagnostics } = await loadConfiguration(loader, optionsFor({ directory }));
      expect(diagnostics.map(brief)).toEqual(['../shared/main.tf:1:10 Invalid variable name']);
      for (const { module } of modulesFrom(root).slice(1)) shared.add(module);
    }
    expect(shared.size).toBe(1);
  });

  it('gives each module that tests run once, as a root of its own', async () => {
    const run = (name: string, source: string): string => `run "${name}" {\n  module { source = "${source}" }\n}\n`;
    const tests = run('a', './setup') + run('b', './setup/') + run('c', './');
    const { testRoots } = await load({ 'main.tf': '', 'tests/a.tftest.hcl': tests, 'setup/main.tf': '' });
    expect(testRoots).toMatchObject([{ address: '', parent: undefined, module: { directory: `${ROOT}/setup` } }]);
  });

  it('names the functions that any of its modules call', async () => {
    const json = JSON.stringify({ locals: { a: '${\nyamldecode\n("a")}' } });
    const { functionNames } = await load({
      'main.tf': `${call('a', './a')}locals { a = core::regex("a", "a") }\n`,
      'a/main.tf.json': json,
    });
    expect([...functionNames]).toEqual(['core::regex', 'yamldecode']);
  });
});

describe('provider needs', () => {
  it('gathers constraints across modules, and places a need on its requirement', async () => {
    const requiring = (version: string): string =>
      `terraform {\n required_providers {\n aws = { version = "${version}" }\n }\n}\n`;
    const files = {
      'a.tf': `resource "aws_vpc" "a" {}\nresource "terraform_data" "a" {}\ndata "tls_x" "a" {}\n${call('a', './a')}`,
      'versions.tf': requiring('>= 5'),
      'a/main.tf': requiring('< 7'),
    };
    const { providerNeeds } = await load(files);
    expect(
      providerNeeds.map(({ address, constraints, range }) => [
        address,
        constraints.map(({ text }) => text),
        range.file.path,
      ]),
    ).toEqual([
      ['registry.terraform.io/hashicorp/aws', ['>= 5', '< 7'], `${ROOT}/versions.tf`],
      ['terraform.io/builtin/terraform', [], `${ROOT}/a.tf`],
      ['registry.terraform.io/hashicorp/tls', [], `${ROOT}/a.tf`],
    ]);
  });
});
