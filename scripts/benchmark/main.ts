// Times dist/cli.js beside Terraform and OpenTofu, and prints the tables of docs/reference/speed.md.
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchmarkLarge } from './large.js';
import { benchmarkNewRunner } from './new-runner.js';
import { benchmarkScale } from './scale.js';
import { benchmarkTests } from './tests.js';
import { benchmarkVersions } from './versions.js';
import { benchmarkVpc } from './vpc.js';

const { values } = parseArgs({
  options: {
    runner: { type: 'boolean' },
    vpc: { type: 'string' },
    large: { type: 'string' },
    against: { type: 'string' },
    tests: { type: 'string' },
    scale: { type: 'boolean' },
    versions: { type: 'boolean' },
  },
});

if (Object.keys(values).length === 0) {
  console.error(
    'Usage: npm run benchmark -- [--runner] [--vpc CHECKOUT] [--large CHECKOUT [--against REF]] [--tests CHECKOUTS] [--scale] [--versions]',
  );
  process.exit(2);
}
console.log(`Node ${process.version} on ${cpus().length} cores of ${cpus()[0]?.model}`);
if (values.runner) await benchmarkNewRunner();
if (values.vpc) await benchmarkVpc(resolve(values.vpc));
if (values.large) await benchmarkLarge(resolve(values.large), values.against ?? 'HEAD');
if (values.tests) await benchmarkTests(resolve(values.tests));
if (values.scale) await benchmarkScale();
if (values.versions) await benchmarkVersions();
