import { write, type Files } from '../write-files.js';
import {
  commit,
  emptyCache,
  newFolder,
  peakMegabytes,
  printHead,
  printRow,
  tfwalk,
  time,
  timeInTurns,
} from './measure.js';

const RUNS = 3;

function repeat(count: number, text: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => text(index)).join('\n');
}

function queues(count: number): string {
  const queue = (index: number): string =>
    `resource "aws_sqs_queue" "q${index}" {\n  name = "\${var.name}-${index}"\n  tags = { Index = ${index} }\n}`;
  return `variable "name" {\n  type = string\n}\n${repeat(count, queue)}\n`;
}

function numbered(count: number, files: (index: number) => Files): Files {
  return Object.assign({}, ...Array.from({ length: count }, (_, index) => files(index)));
}

function caller(source: string): string {
  return `module "shared" {\n  source = "${source}"\n  name = "\${var.name}-shared"\n}\n`;
}

function inputsInChain(index: number): string {
  if (index === 0) return 'inputs = { name = "first" }\n';
  return `dependency "last" {\n  config_path = "../u${index - 1}"\n}\ninputs = dependency.last.outputs\n`;
}

interface Shape {
  readonly name: string;
  readonly size: number;
  readonly files: (size: number) => Files;
  /** Written over the committed files, and compared with them. */
  readonly change?: (size: number) => Files;
}

const SHAPES: readonly Shape[] = [
  {
    name: 'Roots, each with 10 resources and a shared module of 10',
    size: 100,
    files: (size) => ({
      'shared/main.tf': queues(10),
      ...numbered(size, (index) => ({
        [`r${index}/main.tf`]: queues(10) + caller('../shared'),
        [`r${index}/terraform.tfvars`]: `name = "r${index}"\n`,
      })),
    }),
  },
  {
    name: 'Deployments of one root with 10 resources',
    size: 200,
    files: (size) => ({
      'main.tf': queues(10),
      ...numbered(size, (index) => ({ [`envs/e${index}.tfvars`]: `name = "e${index}"\n` })),
    }),
  },
  {
    name: 'Terragrunt units of a module with 10 resources',
    size: 50,
    files: (size) => ({
      'module/main.tf': queues(10),
      'root.hcl': 'inputs = { name = basename(get_terragrunt_dir()) }\n',
      ...numbered(size, (index) => ({
        [`live/u${index}/terragrunt.hcl`]:
          'include {\n  path = find_in_parent_folders("root.hcl")\n}\nterraform {\n  source = "../../module"\n}\n',
      })),
    }),
  },
  {
    name: 'Terragrunt units that each read the one before',
    size: 50,
    files: (size) => ({
      'module/main.tf': `${queues(1)}output "name" {\n  value = var.name\n}\n`,
      ...numbered(size, (index) => ({
        [`live/u${index}/terragrunt.hcl`]: `terraform {\n  source = "../../module"\n}\n${inputsInChain(index)}`,
      })),
    }),
  },
  {
    name: 'Roots whose two variable files lie elsewhere',
    size: 50,
    files: (size) =>
      numbered(size, (index) => ({
        [`roots/r${index}/main.tf`]: queues(1),
        [`vars/dev/r${index}.tfvars`]: `name = "dev${index}"\n`,
        [`vars/prod/r${index}.tfvars`]: `name = "prod${index}"\n`,
      })),
  },
  { name: 'Resources in one root', size: 1000, files: (size) => ({ 'main.tf': queues(size) }) },
  {
    name: 'Replaced instances, with `--compare`',
    size: 100,
    files: (size) => ({ 'main.tf': queues(size), 'terraform.tfvars': 'name = "old"\n' }),
    change: () => ({ 'terraform.tfvars': 'name = "new"\n' }),
  },
  {
    name: 'Instances that each look into one YAML file',
    size: 100,
    files: (size) => ({
      'd.yaml': repeat(size, (index) => `k${index}: { size: ${index} }`),
      'main.tf':
        'resource "terraform_data" "a" {\n  for_each = yamldecode(file("d.yaml"))\n  input = yamldecode(file("d.yaml"))[each.key]\n}\n',
    }),
  },
];

async function measure({ files, change }: Shape, size: number): Promise<{ time: number; megabytes: number }> {
  const folder = write(commit(write(newFolder(), files(size))), change?.(size) ?? {});
  const cold = (): string[] => ['--recursive', ...emptyCache(), ...(change ? ['--compare', 'HEAD'] : [])];
  const [seconds = NaN] = await timeInTurns(RUNS, [() => tfwalk(folder, cold())]);
  return { time: seconds, megabytes: await peakMegabytes(folder, cold()) };
}

export async function benchmarkScale(): Promise<void> {
  printHead('Generated, empty cache', 'Size', 'Time', 'Ten times the size', 'Ratio', 'Peak memory there');
  for (const shape of SHAPES) {
    const { name, size } = shape;
    const small = await measure(shape, size);
    const large = await measure(shape, size * 10);
    const ratio = (large.time / small.time).toFixed(1);
    printRow(name, size.toLocaleString('en-US'), time(small.time), time(large.time), ratio, `${large.megabytes} MB`);
  }
}
