import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { Project, type Files } from '../support/project.js';
import { annotatedPlaces, filler } from './helpers.js';

const SIZES = 'locals {\n  sizes = {\n    small = 1\n    large = 2\n  }\n}\n';
const BASE = {
  'main.tf': 'module "m" {\n  source = "./m"\n  size   = var.size\n  sizes  = local.sizes\n}\nvariable "size" {}\n',
  'sizes.tf': SIZES,
  'terraform.tfvars': '# The size\nsize = "small"\n',
  'm/main.tf': 'variable "size" {}\nvariable "sizes" {}\noutput "o" { value = var.sizes[var.size] }\n',
};

describe('a finding that a changed value causes', () => {
  it("is annotated on that value's line in the head, and says where it fails", async () => {
    const github = await LoopbackGitHub.start({ ...BASE, 'terraform.tfvars': `${filler(8)}size = "small"\n` });
    github.origin.propose(
      { 'terraform.tfvars': `${filler(8)}size = "huge"\n` },
      { 'terraform.tfvars': `${filler(2, 'new')}${filler(8)}size = "small"\n` },
    );
    await runAction(github);
    expect(annotatedPlaces(github)).toEqual(['failure terraform.tfvars:9']);
    expect(github.state.annotations[0]?.message).toMatch(/^This change causes a problem at m\/main\.tf:3\./);
  });

  it.each<[string, Files, string]>([
    ['a changed value', { 'terraform.tfvars': '# The size\nsize = "huge"\n' }, 'terraform.tfvars,line=2'],
    ['a deleted key', { 'sizes.tf': SIZES.replace('    small = 1\n', '') }, 'sizes.tf,line=2'],
    [
      'its own line, when that changes too',
      { 'terraform.tfvars': 'size = "huge"\n', 'm/main.tf': BASE['m/main.tf'].replace('"o"', '"p"') },
      'm/main.tf,line=3',
    ],
  ])('goes to %s in workflow commands', async (_, change, place) => {
    const project = Project.committed(BASE);
    project.write(change);
    const { stdout } = await project.cli(['validate', '--changed-since', 'HEAD', '--format', 'github']);
    expect(stdout.match(/(?<=^::error file=)[^,]+,line=\d+/gm)).toEqual([place]);
  });
});
