// Feeds the engine mutations of the samples below the folders given, and prints each input that it fails on.
import { parseArgs } from 'node:util';
import { fuzz, KINDS } from './run.js';
import { readSamples } from './samples.js';

const PROGRESS_EVERY = 20_000;
/** No input is more than a few kilobytes, so one that takes this long has found a blow-up. */
const SLOW_SECONDS = 3;

// Functions report a user's mistake by throwing, and deep stack traces would take most of the time.
Error.stackTraceLimit = 4;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    inputs: { type: 'string', default: '100000' },
    seed: { type: 'string', default: '1' },
    kind: { type: 'string', multiple: true, default: KINDS },
  },
});
const kinds = KINDS.filter((kind) => values.kind.includes(kind));
if (kinds.length === 0) throw new Error(`--kind takes ${KINDS.join(', ')}.`);
const samples = readSamples(['__tests__', 'examples', ...positionals]);
console.log(`Samples: ${samples.expressions.length} expressions and ${samples.roots.length} roots.`);

const counts = { inputs: 0, nothing: 0, parser: 0, everything: 0, faults: 0 };
const shown = new Set<string>();
let started = performance.now() / 1000;

function printCounts(): void {
  const { inputs, nothing, parser, everything, faults } = counts;
  console.log(
    `${inputs} inputs: ${nothing} with syntax errors, ${parser} with others, ${everything} valid. Faults: ${faults}.`,
  );
}

for await (const { seed, input, passed, fault } of fuzz(samples, Number(values.seed), Number(values.inputs), kinds)) {
  const finished = performance.now() / 1000;
  const problem = fault ?? (finished - started > SLOW_SECONDS ? `It took ${finished - started} s.` : undefined);
  started = finished;
  counts[passed]++;
  if (problem !== undefined) {
    counts.faults++;
    const kind = problem.split('\n', 2).join();
    if (!shown.has(kind))
      console.log(`Seed ${seed}: ${problem}\n${JSON.stringify(typeof input === 'string' ? input : [...input])}`);
    shown.add(kind);
  }
  if (++counts.inputs % PROGRESS_EVERY === 0) printCounts();
}
if (counts.inputs % PROGRESS_EVERY !== 0) printCounts();
process.exitCode = counts.faults > 0 ? 1 : 0;
