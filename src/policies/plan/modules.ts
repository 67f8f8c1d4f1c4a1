import { parseConstraints, writtenSourceOf, type ModuleCall, type ModuleNode } from '../../config/index.js';
import { evaluateConstant, readAttributes } from '../../hcl/index.js';
import { callStep, describeAddress, describeBlock, type Plan, type PlannedModule } from '../../plan/index.js';
import { objectValue, types, UNKNOWN, unknownValue, type Value } from '../../values/index.js';
import { metaOf, type NamedSubject } from './subject.js';

const UNKNOWN_TEXT = unknownValue(types.string);

/** One for each instance of a module, and for each call whose module could not be loaded. */
export function moduleSubjects({ modules }: Plan): NamedSubject[] {
  return modules.flatMap((caller) =>
    [...caller.node.module.calls.values()].flatMap((call) => {
      if (call.broken) return [];
      const instances = [...(caller.calls.get(call.name)?.byKey.values() ?? [])];
      const node = caller.node.children.get(call.name);
      return node ? instances.map((each) => subjectOf(caller, call, each)) : subjectOf(caller, call, undefined);
    }),
  );
}

function subjectOf(caller: PlannedModule, call: ModuleCall, instance: PlannedModule | undefined): NamedSubject {
  const address = instance?.address ?? [...caller.address, callStep(call.name)];
  const source = writtenSourceOf(call);
  const certain = instance?.certain ?? (caller.certain && !call.repetition);
  return {
    address: describeAddress(address),
    header: call.header,
    doubt: certain ? undefined : 'instances',
    names: source.kind === 'string' ? [source.value, source.value.replace(/\?.*/s, '')] : undefined,
    attrs: instance ? objectValue(instance.variables) : UNKNOWN,
    meta: metaOf({ address: describeBlock(address), source, version: versionOf(call, instance?.node) }),
    argumentAt(root, [name = '']) {
      const ofMeta = name === 'source' ? call.source : name === 'version' ? call.version?.expression : undefined;
      const written = root === 'meta' ? ofMeta : readAttributes(call.body, []).get(String(name))?.expression;
      return written && { range: written.range };
    },
  };
}

/** The one that was chosen. Only a module from a registry has one. */
function versionOf({ version }: ModuleCall, node: ModuleNode | undefined): Value | string | undefined {
  if (node?.remote?.version !== undefined) return node.remote.version;
  if (!version) return node ? undefined : UNKNOWN_TEXT;
  const written = evaluateConstant(version.expression, []);
  if (written.kind !== 'string' || written.marks) return UNKNOWN_TEXT;
  const [only, ...others] = parseConstraints(written.value, 'module') ?? [];
  return only?.operator === '=' && others.length === 0 ? written.value.replace(/^[\s=v]*/, '').trim() : UNKNOWN_TEXT;
}
