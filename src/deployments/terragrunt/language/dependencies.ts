import { absolutePath, nameOf, parentOf } from '../../../host/index.js';
import { isMapping, mapValues, objectValue, UNKNOWN, withMarks, type Value } from '../../../values/index.js';
import { STACK_FILE, UNIT_FILES } from '../file-names.js';
import { flagOf, itemsOf, stringOf, type EvaluatedBlock, type Field } from './field.js';
import { namedBlocks, type Config } from './layers.js';
import type { UnitReading } from './reading.js';

/** A unit that has to be applied before another. */
export interface UnitDependency {
  readonly directory: string;
  /** The path as it is written. */
  readonly field: Field;
}

/** Those of `dependency` and `dependencies` blocks that are known, and known to be enabled. */
export function dependenciesOf(config: Config): UnitDependency[] {
  const blocks = [...namedBlocks(config.layers, 'dependency').values()].filter((block) =>
    flagOf(block.get('enabled'), true),
  );
  const lists = config.layers.flatMap(({ file }) => file.blocks('dependencies'));
  const fields = [
    ...blocks.map((block) => block.get('config_path')),
    ...lists.flatMap((block) => itemsOf(block.get('paths'))),
  ];
  return fields.flatMap((field) => {
    const directory = directoryOf(field, config);
    if (!field || directory === undefined) return [];
    return (config.reading.stackAt(directory)?.directories ?? [directory]).map((each) => ({ directory: each, field }));
  });
}

function directoryOf(field: Field | undefined, config: Config): string | undefined {
  const written = stringOf(field);
  if (written === undefined) return undefined;
  const path = absolutePath(config.directory, written);
  return [...UNIT_FILES, STACK_FILE].includes(nameOf(path)) ? parentOf(path) : path;
}

/** What `dependency.NAME.outputs` is once that unit is applied. Mocks count only where they are used even then. */
export function dependencyOutputs(block: EvaluatedBlock, config: Config): Value {
  const mocks = block.get('mock_outputs')?.value;
  const isEnabled = flagOf(block.get('enabled'), true);
  const isSkipped = flagOf(block.get('skip_outputs'), false);
  if (isEnabled === false || isSkipped === true) return mocks ?? UNKNOWN;
  const path = block.get('config_path');
  const directory = directoryOf(path, config);
  if (!path || directory === undefined || !isEnabled || isSkipped === undefined) return UNKNOWN;
  return withMarks(withMocks(outputsAt(directory, config.reading), mocks, block), path.value.marks);
}

/** A stack gives the outputs of its units, by their names. */
function outputsAt(directory: string, reading: UnitReading): Value {
  const stack = reading.stackAt(directory);
  if (!stack) return reading.outputsOf(directory);
  return stack.isWhole ? objectValue(mapValues(stack.units, (unit) => reading.outputsOf(unit))) : UNKNOWN;
}

function withMocks(outputs: Value, mocks: Value | undefined, block: EvaluatedBlock): Value {
  if (!mocks || !isMapping(outputs)) return outputs;
  if (outputs.entries.size === 0) return UNKNOWN;
  const field = block.get('mock_outputs_merge_strategy_with_state');
  const isLegacyMerge = flagOf(block.get('mock_outputs_merge_with_state'), false) !== false;
  const strategy = field ? stringOf(field) : isLegacyMerge ? 'shallow' : 'no_merge';
  if (strategy === 'no_merge') return outputs;
  if (!isMapping(mocks)) return UNKNOWN;
  // A mock that fills a gap takes the place of an output that is yet to come, so its value proves nothing.
  const entries = new Map([
    ...Array.from(mocks.entries.keys(), (name) => [name, UNKNOWN] as const),
    ...outputs.entries,
  ]);
  for (const [name, mock] of strategy === 'shallow' ? [] : mocks.entries) {
    if (isMapping(mock)) entries.set(name, UNKNOWN);
  }
  return objectValue(entries);
}
