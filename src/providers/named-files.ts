import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { statOf } from '../host/index.js';
import { mapChildren, stringValue, withMarks, type Value } from '../values/index.js';

/**
 * A provider block may name a file, such as google's `credentials`, which its validator then looks for. One plugin
 * serves all roots from a folder of its own, so such names are made absolute. Undefined when there is none.
 */
export function withFilesLocated(config: Value, rootDirectory: string): Value | undefined {
  const files: string[] = [];
  const locate = (value: Value): Value => {
    if (value.kind !== 'string') return mapChildren(value, locate);
    const file = value.value.startsWith('~/')
      ? resolve(homedir(), value.value.slice(2))
      : resolve(rootDirectory, value.value);
    if (!statOf(file)?.isFile()) return value;
    files.push(file);
    return withMarks(stringValue(file), value.marks);
  };
  const located = locate(config);
  return files.length > 0 ? located : undefined;
}
