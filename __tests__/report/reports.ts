import { SourceFile } from '../../src/diagnostics/index.js';
import type { Finding, RootReport, RunReport } from '../../src/findings/index.js';

export const REPOSITORY = '/repo';

/** A finding on the text between « and » in `marked`, which is the whole of its file. */
export function findingIn(path: string, marked: string, fields: Partial<Finding> = {}): Finding {
  const code = marked.replace(/[«»]/g, '');
  const [start, end] = [marked.indexOf('«'), marked.indexOf('»') - 1];
  const file = new SourceFile(`${REPOSITORY}/${path}`, code);
  return {
    severity: 'error',
    code: 'some-code',
    stage: 'validate',
    summary: 'Some title',
    detail: 'Some detail.',
    location: { path: file.path, start: file.positionAt(start), end: file.positionAt(end) },
    snippet: { context: undefined, code, startLine: 1, highlightStart: start, highlightEnd: end, values: [] },
    fingerprint: `${path} ${marked}`,
    inBaseline: false,
    ...fields,
  };
}

export function rootWith(root: string, findings: readonly Finding[], fields: Partial<RootReport> = {}): RootReport {
  const directory = `${REPOSITORY}/${root}`.replace(/\/\.$/, '');
  const nothing = { deployments: [], providers: [], unchecked: [] };
  return { root, directory, dialect: 'terraform', role: 'root', findings, ...nothing, ...fields };
}

export function reportOf(...roots: RootReport[]): RunReport {
  const fresh = roots.flatMap(({ findings }) => findings).filter(({ inBaseline }) => !inBaseline);
  const errorCount = fresh.filter(({ severity }) => severity === 'error').length;
  return {
    repositoryDirectory: REPOSITORY,
    roots,
    skippedRoots: [],
    notes: [],
    errorCount,
    warningCount: fresh.length - errorCount,
    failureReason: errorCount > 0 ? 'validate-failed' : undefined,
  };
}

const misspelt = findingIn('shared/main.tf', 'x = local.«nmae»');
const rule = findingIn('prod/big.tfvars', 'size = «11»');
const call = findingIn('prod/main.tf', '«module "vpc"» {');

/** Two roots with one of everything that a report can hold. */
export function fullReport(text = (ours: string): string => ours): RunReport {
  const shared: Finding = {
    ...misspelt,
    summary: text('Misspelt name'),
    fix: { description: text('Change it'), automatic: true, edits: [{ location: misspelt.location, text: 'name' }] },
  };
  const broken: Finding = {
    ...rule,
    severity: 'warning',
    code: 'broken-rule',
    stage: 'plan',
    detail: text('Too large.'),
    snippet: {
      ...rule.snippet,
      context: text('variable "size"'),
      values: [{ traversal: text('var.size'), statement: text('is 11') }],
    },
    related: [{ message: text('The rule'), location: call.location }],
    instances: [text('module.a[0]'), 'module.a[1]'],
    variableSets: [text('big.tfvars')],
  };
  const prod = rootWith('prod', [broken, shared], {
    root: text('prod'),
    providers: [{ address: 'registry.terraform.io/hashicorp/aws', version: text('5.1.0'), schemaOrigin: 'cache' }],
    unchecked: [{ what: text('module.vpc'), reason: text('It is offline.'), location: call.location, failed: false }],
    upgrades: [
      {
        dependency: text('hashicorp/aws'),
        from: text('5.1.0'),
        to: '6.0.0',
        findings: [{ ...call, summary: text('Gone') }],
      },
      { dependency: 'hashicorp/tls', from: '3.1.0', to: '4.0.0', findings: [] },
      { dependency: 'acme/dns', from: '1.0.0', to: '2.0.0', findings: [], notChecked: text('It is withdrawn.') },
    ],
  });
  const dev = rootWith('dev', [
    shared,
    findingIn('dev/old.tf', '«old» = 1', { inBaseline: true, detail: text('Old.') }),
  ]);
  return { ...reportOf(prod, dev), skippedRoots: ['test'], notes: [text('A note.')] };
}
