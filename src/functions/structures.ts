import { LimitError } from '../diagnostics/index.js';
import { callFunction, FunctionError, isContainer, stringValue, type Value } from '../values/index.js';
import { jsondecode } from './json.js';
import { yaml } from './libraries.js';
import { yamldecode } from './yaml-decode.js';

/** Loads what `structureIn` needs. */
export function prepareStructures(): Promise<void> {
  return yaml.load();
}

/** The object or list that a text holds as JSON or as YAML. Undefined for any other text. */
export function structureIn(text: string): Value | undefined {
  const isJson = /^\s*[[{]/.test(text);
  if (!isJson && !text.includes('\n')) return undefined;
  try {
    const decoded = callFunction(
      isJson ? jsondecode : yamldecode({ dialect: 'terraform', onUnreadable: () => undefined }),
      [stringValue(text)],
    );
    return isContainer(decoded) ? decoded : undefined;
  } catch (thrown) {
    if (thrown instanceof FunctionError || thrown instanceof LimitError) return undefined;
    throw thrown;
  }
}
