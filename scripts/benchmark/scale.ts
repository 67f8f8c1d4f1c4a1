import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { newFolder, peakMegabytes, printHead, printRow, seconds, tfwalk, time } from './measure.js';

type Files = readonly (readonly [path: string, text: string])[];

const RUNS = 3;

function repeat(count: number, text: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => text(index)).join('\n');
}

function queues(count: number): string {
  const queue = (index: number): string =>
    `resource "aws_sqs_queue" "q${index}" {\n  name = "\${var.name}-${index}"\n  tags = { Index = ${index} }\n}`;
  return `variable "name" {\n  type = string\n}\n${repeat(count, queue)}\n`;
}

const SHAPES: readonly { name: string; size: number; files: (size: number) => Files }[] = [
  {
    name: 'Roots, each with 10 resources and a shared module of 10',
    size: 100,
    files: (size) => [
      ['shared/main.tf', queues(10)],
      ...Array.from({ length: size }, (_, index): Files => [
        [
          `r${index}/main.tf`,
          `${queues(10)}module "shared" {\n  source = "../shared"\n  name = "\${var.name}-shared"\n}\n`,
        ],
        [`r${index}/terraform.tfvars`, `name = "r${index}"\n`],
      ]).flat(),
    ],
  },
  { name: 'Resources in one root', size: 1000, files: (size) => [['main.tf', queues(size)]] },
  {
    name: 'Locals in a chain',
    size: 5000,
    files: (size) => [
      ['main.tf', `locals {\na0 = 0\n${repeat(size, (index) => `a${index + 1} = local.a${index} + 1`)}\n}\n`],
    ],
  },
];

async function measure(files: Files): Promise<{ time: number; megabytes: number }> {
  const folder = newFolder();
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  const cold = (): string[] => ['--recursive', '--cache-dir', newFolder()];
  return {
    time: await seconds(RUNS, cold, (args) => tfwalk(folder, args)),
    megabytes: await peakMegabytes(folder, cold()),
  };
}

export async function benchmarkScale(): Promise<void> {
  printHead('Generated, empty cache', 'Size', 'Time', 'Ten times the size', 'Ratio', 'Peak memory there');
  for (const { name, size, files } of SHAPES) {
    const small = await measure(files(size));
    const large = await measure(files(size * 10));
    const ratio = (large.time / small.time).toFixed(1);
    printRow(name, size.toLocaleString('en-US'), time(small.time), time(large.time), ratio, `${large.megabytes} MB`);
  }
}
