// Issues and comments that the first release wrote are still there, and hold digests of its fingerprints.
import { describe, expect, it } from 'vitest';
import { runAction } from '../support/github-runner.js';
import { LoopbackGitHub } from '../support/github.js';
import { findingsOf, Project } from '../support/project.js';

const FILES = {
  'app/main.tf': `variable "size" {
  type = number
  validation {
    condition     = var.size < 10
    error_message = "Too large."
  }
}
variable "zone" {}
locals {
  name = "x"
  a    = local.b
  b    = local.a
}
output "name" { value = local.nmae }
output "twice" { value = [var.gone, var.gone] }
module "child" {
  source = "../child"
  colour = "red"
}
resource "terraform_data" "a" {
  depends_on = ["module.child"]
}
`,
  'app/terraform.tfvars': 'size = 11\nextra = 1\n',
  'child/main.tf': 'output "o" { value = uper("a") }\n',
  'plan/main.tf': `variable "zone" {}
resource "terraform_data" "a" {
  for_each = toset(["x", "y"])
  input    = { a = 1 }[var.zone]
}
`,
  'plan/terraform.tfvars': 'zone = "b"\n',
  'syntax/main.tf': 'locals {\n  a = \n}\n',
};

// Both were recorded from that release, 431b33e, and must not be renewed from today's output.
const FINGERPRINTS = [
  'cycle 05fa330f22d82501a0939b93ea3596cf:1',
  'undeclared-local 3deb54c8929b2fff9f483fc3ab676aa6:1',
  'undeclared-variable fe9fa4a346ca71d27b7a3e600bd5d8da:1',
  'undeclared-variable fe9fa4a346ca71d27b7a3e600bd5d8da:2',
  'unsupported-argument 763d41c15b745155bc83a32380e4e9b3:1',
  'deprecated-syntax 3557e2af32ac3ab1572eb823408b9390:1',
  'variable-rule-failed 6390d0bc112a54d46454be2950124779:1',
  'undeclared-variable-value e9c7591feff17f8b07990fc4344f98cd:1',
  'unknown-function 71e1221a1dfcf1215389c0c08861d2c9:1',
  'invalid-index 5a77bf8f43cfadf09b595beb4bc13064:1',
  'syntax-error 5b0084a78f26f670e18abecfa4ffd293:1',
];
const MARKERS = {
  comment: '<!-- tfwalk:v1 comment ebae9fde694f259d -->',
  suggestions: [
    '<!-- tfwalk:v1 suggestion b0ee960a7b2cb3d3 -->',
    '<!-- tfwalk:v1 suggestion 5d5973f78ff90a83 -->',
    '<!-- tfwalk:v1 suggestion f8acc5e93a35ec05 -->',
    '<!-- tfwalk:v1 suggestion ccc6820e811ebea0 -->',
    '<!-- tfwalk:v1 suggestion b5c2ed59f57717fd -->',
  ],
  driftIssue: '<!-- tfwalk:v1 drift-issue ebae9fde694f259d acdd6ec896a2da95 -->',
};

function firstLines(posts: readonly { body: string }[]): string[] {
  return posts.map(({ body }) => body.split('\n')[0]);
}

describe('what the first release stored', () => {
  it('has the fingerprints that the same findings have today', async () => {
    const findings = findingsOf(await new Project(FILES).validate({ paths: ['app', 'plan', 'syntax'] }));
    expect(findings.map(({ code, fingerprint }) => `${code} ${fingerprint}`)).toEqual(FINGERPRINTS);
  });

  it('is known again on a pull request, so that no comment or suggestion is repeated', async () => {
    const github = await LoopbackGitHub.start({ 'README.md': '' });
    github.origin.propose(FILES);
    const { state } = github;
    state.addComment(1, `${MARKERS.comment}\nOld`);
    const user = { login: state.login };
    const comments = MARKERS.suggestions.map((marker, id) => ({ id, body: `${marker}\nOld`, user, path: '', line: 1 }));
    state.reviews.push({ commit_id: '', comments });
    await runAction(github, { inputs: { comment: 'true' } });
    expect([state.reviews.length, firstLines(state.comments)]).toEqual([1, [MARKERS.comment]]);
    expect(state.comments[0].body).toContain('Too large.');
  });

  it('keeps a drift issue closed that was dismissed with the same findings', async () => {
    const github = await LoopbackGitHub.start(FILES);
    const { state } = github;
    const issue = state.addIssue({ title: 'Drift found by tfwalk', body: `${MARKERS.driftIssue}\nOld` });
    Object.assign(issue, { state: 'closed', state_reason: 'not_planned' });
    await runAction(github, { event: 'schedule' });
    expect([state.issues.map((each) => each.state), state.comments]).toEqual([['closed'], []]);
  });
});
