import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { write } from '../write-files.js';
import {
  CLI,
  commit,
  copyOf,
  emptyCache,
  newFolder,
  peer,
  printComparison,
  printHead,
  printRow,
  run,
  time,
  timeInTurns,
} from './measure.js';

const RUNS = 3;
const TEST_RUNS = 100;

/** A run that fails, or is not run, would time less work than Terraform does. */
async function tfwalkTest(folder: string, flags: readonly string[]): Promise<void> {
  const { code, stdout, stderr } = await run(process.execPath, [CLI, 'test', ...flags], folder);
  if (code !== 0 || stdout.includes('not run'))
    throw new Error(`tfwalk did not pass in ${folder}:\n${stdout}${stderr}`);
}

function suiteOf(runs: number): string {
  const runOf = (index: number): string =>
    `run "r${index}" {\n  variables {\n    name = "q${index}"\n  }\n  assert {\n    condition     = aws_sqs_queue.q[0].name == "q${index}-0"\n    error_message = "No."\n  }\n}\n`;
  return commit(
    write(newFolder(), {
      'main.tf':
        'variable "name" {}\nresource "aws_sqs_queue" "q" {\n  count = 10\n  name  = "${var.name}-${count.index}"\n}\n',
      'main.tftest.hcl': `mock_provider "aws" {}\n${Array.from({ length: runs }, (_, index) => runOf(index)).join('')}`,
    }),
  );
}

/** `suites` holds a checkout of each module. The tests in them must pass with no cloud. */
export async function benchmarkTests(suites: string): Promise<void> {
  printHead('Tests', 'tfwalk, empty cache', '`terraform test`, after `init`', 'Times as fast');
  const rows: number[][] = [];
  for (const name of readdirSync(suites).sort()) {
    const [ours, theirs] = [commit(copyOf(join(suites, name))), copyOf(join(suites, name))];
    for (const folder of [ours, theirs]) rmSync(join(folder, '.terraform.lock.hcl'), { force: true });
    await peer('terraform', ['init', '-backend=false'], theirs);
    const warm = emptyCache();
    await tfwalkTest(ours, warm);
    const times = await timeInTurns(RUNS, [
      () => tfwalkTest(ours, emptyCache()),
      () => peer('terraform', ['test'], theirs),
      () => tfwalkTest(ours, warm),
    ]);
    printComparison(name, times.slice(0, 2));
    rows.push(times);
  }
  const total = (column: number): number => rows.reduce((sum, times) => sum + (times[column] ?? NaN), 0);
  printComparison('All', [total(0), total(1)]);
  printComparison('All, with nothing changed', [total(2), total(1)]);

  const folders = [suiteOf(TEST_RUNS), suiteOf(TEST_RUNS * 10)];
  const [small = NaN, large = NaN] = await timeInTurns(
    RUNS,
    folders.map((folder) => () => tfwalkTest(folder, emptyCache())),
  );
  printHead('Generated, empty cache', 'Size', 'Time', 'Ten times the size', 'Ratio');
  printRow(
    'Apply runs of 10 mocked resources',
    String(TEST_RUNS),
    time(small),
    time(large),
    (large / small).toFixed(1),
  );
}
