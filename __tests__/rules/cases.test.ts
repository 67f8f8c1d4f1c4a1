// Each folder of cases/ is a root. A comment `# want CODE: words` marks a line that has a finding with those words in
// its detail, and no other line may have one. The expectations are model-labelled from the sources in
// src/rules/apply/README.md.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import type { Finding } from '../../src/findings/index.js';
import { findingsOf, Project } from '../support/project.js';

const CASES = fileURLToPath(new URL('cases', import.meta.url));

function wantedIn(folder: string): { place: string; words: string }[] {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.(tf|tofu)$/.test(name));
  return files.flatMap((name) =>
    readFileSync(join(folder, name), 'utf8')
      .split('\n')
      .flatMap((line, at) => {
        const [, code, words = ''] = /# want ([a-z-]+)(?:: (.*))?$/.exec(line) ?? [];
        return code === undefined ? [] : { place: `${name}:${at + 1} ${code}`, words };
      }),
  );
}

it.each(readdirSync(CASES))('finds what is marked in %s, and nothing else', async (name) => {
  const project = new Project();
  cpSync(join(CASES, name), project.directory, { recursive: true });
  const checks = name.startsWith('unused') ? (['unused'] as const) : [];
  const findings = findingsOf(await project.validate({ offline: true, ignore: ['provider-offline'], checks }));
  const placeOf = ({ location, code }: Finding): string =>
    `${relative(project.directory, location.path)}:${location.start.line} ${code}`;
  const wanted = wantedIn(join(CASES, name));
  expect(findings.map(placeOf).sort()).toEqual(wanted.map(({ place }) => place).sort());
  for (const { place, words } of wanted) {
    expect(findings.find((finding) => placeOf(finding) === place)?.detail, place).toContain(words);
  }
});
