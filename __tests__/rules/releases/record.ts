// Asks real releases which examples they accept, and writes recorded.json. Run it with no network and a provider mirror:
//   npx tsx __tests__/rules/releases/record.ts BINARY... [--only REGEX]
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { compareVersions, OPENTOFU, parseVersion, TERRAFORM, type Feature } from '../../../src/config/index.js';
import { EXAMPLES, GUARDS, type Example } from './examples.js';

const RECORDED = join(import.meta.dirname, 'recorded.json');
const env = { ...process.env, CHECKPOINT_DISABLE: '1', AWS_EC2_METADATA_DISABLED: 'true', TF_IN_AUTOMATION: '1' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' } },
});

const releases = positionals
  .map((binary) => {
    const [, product, text = ''] =
      /^(\w+) v(\S+)/.exec(spawnSync(binary, ['version'], { env }).stdout.toString()) ?? [];
    const version = parseVersion(text);
    if (!version) throw new Error(`${binary} does not say its version.`);
    return { binary, dialect: product === 'OpenTofu' ? OPENTOFU : TERRAFORM, text, version };
  })
  .sort((a, b) => compareVersions(a.version, b.version));

/** `accepts`, or the title of the first error. */
function verdictOf(binary: string, { text, called = '', until, refusal, effect }: Example): string {
  const cwd = mkdtempSync(join(tmpdir(), 'tfwalk-release-'));
  try {
    mkdirSync(join(cwd, 'empty'));
    writeFileSync(join(cwd, 'empty/main.tf'), called);
    writeFileSync(join(cwd, 'main.tf'), text);
    for (const command of [['init', '-input=false'], until === 'plan' ? ['plan', '-input=false'] : ['validate']]) {
      const { status, stdout, stderr } = spawnSync(binary, [...command, '-no-color'], { cwd, env, encoding: 'utf8' });
      if (status === 0 && command[0] === 'plan' && effect?.test(stdout) === false) return 'ignores it';
      if (status === 0) continue;
      const titles = Array.from(
        (stderr + stdout).matchAll(/^Error: (?!\w+ encountered problems)(.*)/gm),
        ([, title = '']) => title,
      );
      return refusal ? (titles.find((title) => refusal.test(title)) ?? 'accepts') : (titles[0] ?? 'fails');
    }
    return 'accepts';
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** For each tool, the releases on either side of the one that the table names. */
function verdictsOf(feature: Feature, example: Example): Record<string, string> {
  const asked = [TERRAFORM, OPENTOFU].flatMap((dialect) => {
    const since = parseVersion(dialect.releases.get(feature) ?? '999');
    const own = releases.filter((release) => release.dialect === dialect);
    const lacks = ({ version }: (typeof own)[number]): boolean => !since || compareVersions(version, since) < 0;
    return [own.findLast(lacks) ?? [], own.find((release) => !lacks(release)) ?? []].flat();
  });
  return Object.fromEntries(
    asked.map(({ binary, dialect, text }) => [`${dialect.name} ${text}`, verdictOf(binary, example)]),
  );
}

const recorded = (existsSync(RECORDED) ? JSON.parse(readFileSync(RECORDED, 'utf8')) : {}) as Record<string, unknown>;
const entries = [...EXAMPLES, ...GUARDS].map(([name, example]) => {
  const isAsked = new RegExp(values.only).test(name);
  return [name, isAsked ? verdictsOf(GUARDS.has(name) ? 'short circuit' : (name as Feature), example) : recorded[name]];
});
writeFileSync(RECORDED, `${JSON.stringify(Object.fromEntries(entries), undefined, 2)}\n`);
