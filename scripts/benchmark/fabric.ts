import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder, printHead, printRow, seconds, tfwalk, time } from './measure.js';

const RUNS = 3;

export async function benchmarkFabric(checkout: string): Promise<void> {
  const holdsConfiguration = (folder: string): boolean =>
    readdirSync(join(checkout, folder)).some((name) => name.endsWith('.tf'));
  const roots = readdirSync(join(checkout, 'modules'), { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => `modules/${name}`)
    .filter(holdsConfiguration);
  const row = async (name: string, flags: () => readonly string[]): Promise<void> => {
    printRow(name, time(await seconds(RUNS, flags, (given) => tfwalk(checkout, [...given, ...roots]))));
  };
  const warm = ['--cache-dir', newFolder()];
  printHead(`cloud-foundation-fabric, ${roots.length} modules`, 'tfwalk');
  await row('Empty cache', () => ['--cache-dir', newFolder()]);
  await tfwalk(checkout, [...warm, ...roots]);
  await row('Warm', () => warm);
  await row('Warm, `--no-plan-checks`', () => [...warm, '--no-plan-checks']);
}
