import type { FileSystem } from '../host/index.js';
import type { InstanceDraft, Planning } from '../plan/index.js';
import {
  childAt,
  deepMarks,
  isMapping,
  isSequence,
  isWhollyKnown,
  mapChildren,
  mapUnknowns,
  objectValue,
  standingFor,
  stringValue,
  templateTerm,
  tupleValue,
  unknownValue,
  withMarks,
  type Value,
} from '../values/index.js';
import { isSet } from './arguments.js';
import { planCreation } from './creation.js';
import { digestOfNamedFiles, followsNamedFiles } from './named-files.js';
import type { Texts } from './texts.js';
import { asExisting, named } from './unknowns.js';

/** The provider's settings that cannot change what it finds. */
const LABELLING = /tags|label/;

/** Gives the value of a data source that a plan reads. */
export type DataReader = (draft: InstanceDraft, planning: Planning) => Promise<Value>;

/** The results stand for the question, so a new name for the block changes nothing. */
export function dataReader(files: FileSystem, rootDirectory: string, texts: Texts): DataReader {
  return async (draft, planning) => {
    const value = withArguments(await planCreation(draft, planning, texts), draft.config);
    const digest = stringValue(digestOfNamedFiles(draft, files, rootDirectory));
    return mapChildren(standingForQuestion(value, draft, digest), (result, name) =>
      // As a text that ends in the digest, it is seen to differ when that does.
      result.kind === 'unknown' && followsNamedFiles(draft, String(name))
        ? { ...result, standsFor: templateTerm([result, digest]) }
        : result,
    );
  };
}

/** A data source that is read only on apply, or, if that is not `sure`, perhaps so. */
export function readLater({ config, schema }: InstanceDraft, name: string, sure: boolean): Value {
  const results = mapChildren(config, (argument, step) =>
    argument.kind === 'null' && schema?.attributes.get(String(step))?.computed
      ? { ...unknownValue(argument.type), untilApply: true }
      : argument,
  );
  const value = isMapping(results) ? results : { ...unknownValue(), untilApply: true };
  return sure ? named(value, name) : asExisting(value, name);
}

function withArguments(value: Value, config: Value): Value {
  return mapChildren(value, (attribute, name) => {
    const argument = childAt(config, name);
    return argument && isSet(argument) && !isWhollyKnown(attribute)
      ? withMarks(argument, deepMarks(attribute))
      : attribute;
  });
}

function standingForQuestion(value: Value, { address, config, provider }: InstanceDraft, filesDigest: Value): Value {
  const settings = provider ? setParts(provider.config, (name) => !LABELLING.test(name)) : stringValue('');
  const args = [setParts(config, () => true), settings, filesDigest];
  const results = standingFor(value, { kind: 'call', name: `${address.mode}.${address.type}`, args });
  return mapUnknowns(results, (unknown) => ({ ...unknown, untilApply: false }));
}

/** Without the arguments that are left out, of which another version of the provider has others. */
function setParts(body: Value, counts: (name: string) => boolean): Value {
  if (body.kind !== 'object') {
    return isSequence(body) ? tupleValue(body.items.map((item) => setParts(item, counts))) : body;
  }
  const entries = [...body.entries].filter(([name, argument]) => isSet(argument) && counts(name));
  return objectValue(new Map(entries.map(([name, argument]) => [name, setParts(argument, () => true)])));
}
