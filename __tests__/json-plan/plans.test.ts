import { describe, expect, it } from 'vitest';
import { Project } from '../support/project.js';
import { actionsIn, changeAt, changed, OUT, planOf, writtenPlans } from './helpers.js';

const LOCAL_STATE = 'terraform {\n  backend "local" {}\n}\n';

function data(name: string, ...lines: string[]): string {
  return `resource "terraform_data" "${name}" {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;
}

// What real plans hold is in the suite that .ci/run scores. These are the ways in which ours differ from those.
describe('tfwalk plan', () => {
  it('leaves unknown what only the pipeline or an apply can tell', async () => {
    const input = 'input = { env = var.env, name = "${var.env}-api", list = [1, terraform.workspace], size = 2 }';
    const { plan, exitCode } = await planOf(new Project({ 'main.tf': `variable "env" {}\n${data('a', input)}` }));
    expect([exitCode, plan.variables]).toEqual([0, { env: {} }]);
    expect(changeAt(plan, 'terraform_data.a').change).toMatchObject({ actions: ['create'], before: null });
    const { after, after_unknown: unknown } = changeAt(plan, 'terraform_data.a').change;
    expect(after.input).toEqual({ list: [1, null], size: 2 });
    expect(unknown).toMatchObject({ id: true, output: true, input: { env: true, name: true, list: [false, true] } });
    expect(plan.tfwalk).toEqual({
      root: '.',
      deployment: 'default',
      guessed: true,
      compared: false,
      caveats: [],
      not_planned: [],
    });
  });

  it('keeps every digit of a number, and any key', async () => {
    const input = 'input = { big = 123456789012345678901234567890, "__proto__" = 0.1 }';
    const { text } = await planOf(new Project({ 'main.tf': data('a', input) }));
    expect(text).toContain('"input":{"__proto__":0.1,"big":123456789012345678901234567890}');
  });

  it.each([
    ['nothing changes', {}],
    ['only a comment changes', { 'more.tf': '# A comment.\n' }],
  ])('lists every instance with its values where %s', async (_, head) => {
    const files = {
      'main.tf': `variable "size" {}\n${data('a', 'input = var.size')}`,
      'terraform.tfvars': 'size = 3\n',
    };
    const { plan } = await planOf(changed(files, head), '--compare', 'HEAD');
    expect([actionsIn(plan), plan.applyable, plan.tfwalk.compared]).toEqual([['terraform_data.a no-op'], false, true]);
    const { before, after, before_unknown: unknown } = changeAt(plan, 'terraform_data.a').change;
    expect([before.input, after.output, unknown.id]).toEqual([3, 3, true]);
  });

  it('writes what may happen as the worst, and says that it is not sure', async () => {
    const main = (size: string, keys: string): string =>
      `variable "a" {}\nvariable "b" {}\n${data('one', `triggers_replace = ${size}`)}${data('many', `for_each = toset(${keys})`, 'input = "x"')}`;
    const project = changed({ 'main.tf': main('var.a', 'var.a') }, { 'main.tf': main('var.b', 'var.b') });
    const { plan } = await planOf(project, '--compare', 'HEAD');
    expect(actionsIn(plan)).toEqual(['terraform_data.many[*] delete+create?', 'terraform_data.one delete+create?']);
    expect(changeAt(plan, 'terraform_data.many[*]').change.after.input).toBe('x');
  });

  it('names the guessed input that a change depends on, and keeps the values of the deployment', async () => {
    const main = (name: string): string =>
      `${LOCAL_STATE}variable "env" { default = "dev" }\n${data('a', `triggers_replace = var.env == "prod" ? "${name}" : "small"`)}`;
    const { plan } = await planOf(
      changed({ 'main.tf': main('big') }, { 'main.tf': main('huge') }),
      '--compare',
      'HEAD',
    );
    const { tfwalk, change } = changeAt(plan, 'terraform_data.a');
    expect([actionsIn(plan), tfwalk.depends_on, change.after.triggers_replace]).toEqual([
      ['terraform_data.a delete+create?'],
      ['var.env'],
      'small',
    ]);
  });

  it('joins the two halves of a replacement that destroys nothing', async () => {
    const main = (version: number): string =>
      data('a', `triggers_replace = ${version}`, 'lifecycle { destroy = false }');
    const project = changed({ 'main.tf': main(1) }, { 'main.tf': main(2) });
    const { plan } = await planOf(project, '--compare', 'HEAD', '--dialect', 'opentofu');
    const { before, after, replace_paths: paths } = changeAt(plan, 'terraform_data.a').change;
    expect([actionsIn(plan), before.triggers_replace, after.triggers_replace, paths]).toEqual([
      ['terraform_data.a forget+create'],
      1,
      2,
      [['triggers_replace']],
    ]);
  });

  it('gives each change its file and line, also where the block is gone', async () => {
    const call = 'module "app" {\n  source = "../modules/app"\n}\n';
    const project = changed(
      { 'live/main.tf': call, 'live/old.tf': `\n\n${data('old')}`, 'modules/app/main.tf': data('a') },
      { 'live/old.tf': null, 'modules/app/main.tf': `\r\n${data('a')}` },
    );
    const { plan } = await planOf(project, '--chdir', 'live', '--out', `../${OUT}`, '--compare', 'HEAD');
    expect(plan.resource_changes.map(({ address, tfwalk }) => `${address} ${tfwalk.file}:${tfwalk.line}`)).toEqual([
      'module.app.terraform_data.a modules/app/main.tf:2',
      'terraform_data.old live/old.tf:3',
    ]);
  });

  it('places what is in a downloaded module at the block that calls it', async () => {
    const library = Project.committed({ 'main.tf': data('a') });
    const call = (name: string): string => `module "${name}" {\n  source = "git::file://${library.directory}"\n}\n`;
    const { plan } = await planOf(new Project({ 'main.tf': call('one') + call('two') }));
    expect(plan.resource_changes.map(({ tfwalk }) => `${tfwalk.file}:${tfwalk.line}`)).toEqual([
      'main.tf:1',
      'main.tf:4',
    ]);
  });

  it('names what it could not plan', async () => {
    const main = 'module "vpc" {\n  source = "acme/vpc/aws"\n}\nresource "acme_thing" "a" {\n  name = "x"\n}\n';
    const { plan } = await planOf(new Project({ 'main.tf': main }), '--offline');
    expect([plan.complete, plan.tfwalk.not_planned]).toEqual([false, ['module.vpc', 'acme_thing.a']]);
    expect(changeAt(plan, 'acme_thing.a')).toMatchObject({
      provider_name: 'registry.terraform.io/hashicorp/acme',
      change: { after_unknown: { name: true } },
    });
  });

  it('marks as errored only the deployment that fails', async () => {
    const project = new Project({
      'main.tf': `variable "size" { type = number }\n${data('a', 'input = var.size')}`,
      'good.tfvars': 'size = 1\n',
      'bad.tfvars': 'size = "x"\n',
    });
    const { exitCode } = await project.cli(['plan', '--out', OUT, '--var-file', '*.tfvars']);
    const plans = Object.values(writtenPlans(project)).map((text) => JSON.parse(text));
    expect([exitCode, ...plans.map(({ tfwalk, errored }) => `${tfwalk.deployment} ${errored}`)]).toEqual([
      1,
      'bad.tfvars true',
      'good.tfvars false',
    ]);
  });

  it('leaves no older plan standing for a root that no longer parses', async () => {
    const project = new Project({ 'main.tf': data('a') });
    await planOf(project);
    project.write({ 'main.tf': 'resource "terraform_data" "a" {\n' });
    const { plan, exitCode } = await planOf(project);
    expect([exitCode, plan.errored, plan.complete]).toEqual([1, true, false]);
  });

  it.each([
    ['elements', '[for n in range(1000) : local.row]'],
    ['characters', 'format("%1000000s", "")'],
  ])('refuses a plan with too many %s, and leaves that out of later validations', async (_, value) => {
    const locals = `locals {\n  row = range(100)\n  large = ${value}\n}\n`;
    const blocks = [...'abcdefgh'].map((name) => data(name, 'count = 10', 'triggers_replace = local.large'));
    const project = new Project({ 'main.tf': locals + blocks.join('') });
    const { exitCode, stdout } = await project.cli(['plan', '--out', OUT]);
    expect([exitCode, stdout]).toEqual([1, expect.stringContaining('characters in one JSON plan')]);
    expect(Object.values(writtenPlans(project)).map((text) => JSON.parse(text).errored)).toEqual([true]);
    expect((await project.cli(['validate'])).exitCode).toBe(0);
  });

  it('fails when the base cannot be read, since a first plan deletes nothing', async () => {
    const { plan, exitCode } = await planOf(Project.committed({ 'main.tf': data('a') }), '--compare', 'nowhere');
    expect([exitCode, plan.tfwalk.compared]).toEqual([2, false]);
  });

  it('plans Terragrunt units, and takes no mock for a value', async () => {
    const unit = (more: string): string => `terraform {\n  source = "../../modules/app"\n}\n${more}`;
    const dependent = (size: number): string =>
      unit(`dependency "net" {
  config_path  = "../net"
  mock_outputs = { id = "mock-id" }
}
inputs = { name = dependency.net.outputs.id, size = ${size} }
`);
    const generating = unit(`generate "extra" {
  path      = "extra.tf"
  if_exists = "overwrite"
  contents  = <<EOF
resource "terraform_data" "made" { input = "\${get_env("BUILD")}" }
EOF
}
inputs = { name = "net" }
`);
    const project = changed(
      {
        'modules/app/main.tf': `variable "name" {}\nvariable "size" { default = 1 }\n${data('a', 'input = [var.name, var.size]')}output "id" { value = terraform_data.a.id }\n`,
        'live/net/terragrunt.hcl': generating,
        'live/app/terragrunt.hcl': dependent(2),
      },
      { 'live/app/terragrunt.hcl': dependent(3) },
    );
    await project.cli(['plan', '-r', '--out', OUT, '--compare', 'HEAD']);
    const texts = writtenPlans(project);
    const [app, net] = Object.values(texts).map((text) => JSON.parse(text));
    expect(Object.keys(texts)).toEqual(['live+app@default.tfplan.json', 'live+net@default.tfplan.json']);
    expect([app, net].map(actionsIn)).toEqual([
      ['terraform_data.a update'],
      ['terraform_data.a no-op', 'terraform_data.made no-op'],
    ]);
    const changes = [changeAt(app, 'terraform_data.a'), changeAt(net, 'terraform_data.made')];
    expect(changes.map(({ tfwalk, change }) => [tfwalk.file, tfwalk.line, change.after.input])).toEqual([
      ['modules/app/main.tf', 3, [null, '3']],
      ['live/net/terragrunt.hcl', 8, undefined],
    ]);
    expect(Object.values(texts).join()).not.toMatch(/mock-id|tfwalk_unknown/);
  });
});
