import { describeAddress } from '../plan/index.js';
import { SETTINGS_WITHOUT_BEARING } from '../providers/index.js';
import {
  childAt,
  deepMarks,
  isAbsent,
  isMapping,
  isSequence,
  isWhollyKnown,
  mapChildren,
  objectValue,
  settled,
  standingFor,
  stringValue,
  templateTerm,
  tupleValue,
  UNKNOWN,
  unknownValue,
  untilApply,
  withMarks,
  type Value,
} from '../values/index.js';
import type { InstanceDraft } from './draft.js';
import { followsNamedFiles } from './named-files.js';

/**
 * What a plan reads from a data source, given its provider's `answer`. Each unknown result is identified by the data
 * source's type, arguments and provider settings, not by its address. So renaming the block is no change, and editing an
 * argument is.
 */
export function readNow(draft: InstanceDraft, answer: Value, digest: Value): Value {
  return mapChildren(standingForQuestion(withArguments(answer, draft.config), draft, digest), (result, name) =>
    // As a text that ends in the digest, it is seen to differ when that does.
    result.kind === 'unknown' && followsNamedFiles(draft, String(name))
      ? { ...result, standsFor: templateTerm([result, digest]) }
      : result,
  );
}

/** A data source that is read only on apply. */
export function readLater({ config, schema }: InstanceDraft): Value {
  const results = mapChildren(config, (argument, step) =>
    argument.kind === 'null' && schema?.attributes.get(String(step))?.computed
      ? untilApply(unknownValue(argument.type))
      : argument,
  );
  return isMapping(results) ? results : untilApply(UNKNOWN);
}

function withArguments(value: Value, config: Value): Value {
  return mapChildren(value, (attribute, name) => {
    const argument = childAt(config, name);
    return argument && !isAbsent(argument) && !isWhollyKnown(attribute)
      ? withMarks(argument, deepMarks(attribute))
      : attribute;
  });
}

function standingForQuestion(value: Value, draft: InstanceDraft, filesDigest: Value): Value {
  const { address, resource, config, provider } = draft;
  const settings = provider
    ? setParts(provider.config, (name) => !SETTINGS_WITHOUT_BEARING.test(name))
    : stringValue('');
  const args = [stringValue(`${resource.mode}.${resource.type}`), setParts(config, () => true), settings, filesDigest];
  return settled(standingFor(value, { kind: 'form', form: 'read', args, label: describeAddress(address) }));
}

/** Without the arguments that are left out, of which another version of the provider has others. */
function setParts(body: Value, counts: (name: string) => boolean): Value {
  if (body.kind !== 'object') {
    return isSequence(body) ? tupleValue(body.items.map((item) => setParts(item, counts))) : body;
  }
  const entries = [...body.entries].filter(([name, argument]) => !isAbsent(argument) && counts(name));
  return objectValue(new Map(entries.map(([name, argument]) => [name, setParts(argument, () => true)])));
}
