import { describe, expect, it } from 'vitest';
import { findingsOf, Project } from '../support/project.js';

const FILES = {
  'main.tf': `variable "size" {
  validation {
    condition     = var.size > 0
    error_message = "Too small."
  }
}
locals { constructor = var.size }
module "child" {
  source = "./child"
  given  = local.constructor
}
resource "terraform_data" "one" { input = module.child.result }
resource "terraform_data" "all" { depends_on = [module.child] }
`,
  'child/main.tf': 'variable "given" {}\noutput "result" { value = var.given }\n',
};

describe('the graph', () => {
  it('orders a rule before its readers, an output before its reader, and a whole module before its dependant', async () => {
    const { stdout } = await new Project(FILES).cli(['graph', '--format', 'dot']);
    const edges = stdout
      .split('\n')
      .filter((line) => line.includes('->'))
      .map((line) => line.replace(/[";]/g, '').trim());
    expect(edges).toEqual([
      'local.constructor -> var.size (validation)',
      'module.child (end) -> module.child',
      'module.child (end) -> module.child.output.result',
      'module.child (end) -> module.child.var.given',
      'module.child.output.result -> module.child',
      'module.child.output.result -> module.child.var.given',
      'module.child.var.given -> local.constructor',
      'module.child.var.given -> module.child',
      'terraform_data.all -> module.child (end)',
      'terraform_data.one -> module.child.output.result',
      'var.size (validation) -> var.size',
    ]);
  });

  it('draws as Mermaid, with no text of its own that Mermaid would read', async () => {
    const { stdout } = await new Project({ 'main.tf': FILES['main.tf'].split('module')[0] }).cli([
      'graph',
      '--format',
      'mermaid',
    ]);
    expect(stdout.split('\n')).toEqual([
      'flowchart RL',
      '  v0["local.constructor"]',
      '  v1["var.size"]',
      '  v2["var.size #40;validation#41;"]',
      '  v0 --> v2',
      '  v2 --> v1',
      '',
    ]);
  });

  it('reports a cycle once, at its references, and still checks what is around it', async () => {
    const project = new Project({
      'main.tf': 'locals {\n  a = local.b\n  b = local.c\n  c = local.a\n  d = [local.a, var.x]\n}\n',
    });
    const findings = findingsOf(await project.validate());
    expect(project.brief(findings)).toEqual([
      'main.tf:2 Cycle: local.a, local.b, local.c',
      'main.tf:5 Reference to undeclared input variable',
    ]);
    expect(findings[0].related?.map(({ location }) => location.start.line)).toEqual([3, 4]);
  });

  it('takes a chain of 50,000 locals', { timeout: 60_000 }, async () => {
    const links = Array.from({ length: 50_000 }, (_, index) => `  a${index} = local.a${index + 1} + 1`);
    const project = new Project({
      'main.tf': `locals {\n${links.join('\n')}\n  a50000 = 0\n}\noutput "o" { value = [][local.a0 - 50000] }`,
    });
    expect(project.brief(findingsOf(await project.validate()))).toEqual(['main.tf:50004 Invalid index']);
  });
});
