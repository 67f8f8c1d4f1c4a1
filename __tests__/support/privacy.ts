import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import type { RunReport } from '../../src/findings/index.js';
import type { Options } from '../../src/options/index.js';
import { renderJson, renderMarkdown, renderSarif, renderText, renderWorkflowCommands } from '../../src/report/index.js';
import { findingsOf, type Files, type Project } from './project.js';

/** Alike in length and in kinds of characters, so that they lead to the same verdicts. */
const SECRETS = ['quixotic-jazz', 'vexingly-murk'] as const;

/** How a secret gets into a run. */
export interface SecretSupply {
  readonly files?: (secret: string) => Files;
  readonly options?: (secret: string, project: Project) => Options;
}

export function cacheOf(project: Project): string {
  const cache = join(project.outside, 'cache');
  const entries = existsSync(cache) ? readdirSync(cache, { recursive: true, withFileTypes: true }) : [];
  return entries
    .flatMap((entry) => (entry.isFile() ? readFileSync(join(entry.parentPath, entry.name), 'latin1') : []))
    .join();
}

function everyFormat(report: RunReport): string[] {
  const text = renderText(report, { colour: false, workingDirectory: report.repositoryDirectory });
  const rendered = [renderJson, renderMarkdown, renderSarif, renderWorkflowCommands].map((render) => render(report));
  return [text, ...rendered, JSON.stringify(report)];
}

/** Runs with one secret and then the other. What does not differ between the two can tell nothing of either. */
export async function expectSameForBoth(project: Project, { files, options }: SecretSupply): Promise<RunReport> {
  const reports: RunReport[] = [];
  for (const secret of SECRETS) {
    project.write(files?.(secret) ?? {});
    reports.push(await project.validate({ offline: true, ...options?.(secret, project) }));
  }
  const [first, second] = reports.map(everyFormat);
  for (const [at, output] of first.entries()) expect(output).toBe(second[at]);
  expect(cacheOf(project)).not.toMatch(new RegExp(SECRETS.join('|')));
  expect(findingsOf(reports[0]).map(({ code }) => code)).not.toContain('internal-error');
  return reports[0];
}
