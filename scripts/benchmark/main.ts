// Times dist/cli.js beside Terraform and OpenTofu, and prints the tables of docs/benchmark.md.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchmarkFabric } from './fabric.js';
import { benchmarkScale } from './scale.js';
import { benchmarkVpc } from './vpc.js';

const { values } = parseArgs({
  options: { vpc: { type: 'string' }, fabric: { type: 'string' }, scale: { type: 'boolean' } },
});

if (Object.keys(values).length === 0) {
  console.error('Usage: npm run benchmark -- [--vpc CHECKOUT] [--fabric CHECKOUT] [--scale]');
  process.exit(2);
}
console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
if (values.vpc) await benchmarkVpc(resolve(values.vpc));
if (values.fabric) await benchmarkFabric(resolve(values.fabric));
if (values.scale) await benchmarkScale();
