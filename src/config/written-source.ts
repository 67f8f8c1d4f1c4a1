import { evaluateConstant } from '../hcl/index.js';
import { stringValue, types, unknownValue, withMarksOf, type Value } from '../values/index.js';
import { TERRAFORM } from './dialect/dialect.js';
import type { ModuleCall } from './model.js';
import { parseModuleSource } from './module-source.js';

/** The source of a call as it is written, less any credentials. Unknown unless it is a constant. */
export function writtenSourceOf({ source }: ModuleCall): Value {
  const written = source && evaluateConstant(source, []);
  const parsed = written?.kind === 'string' ? parseModuleSource(written.value, TERRAFORM.registryHost) : undefined;
  if (!written || !parsed || parsed.kind === 'problem') return unknownValue(types.string);
  return parsed.kind === 'local' ? written : withMarksOf(stringValue(parsed.display), written);
}
