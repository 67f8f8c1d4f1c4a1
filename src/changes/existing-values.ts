import { describeAddress, type PlannedInstance, type State } from '../plan/index.js';
import { factsOfType } from '../providers/index.js';
import {
  childAt,
  identifiedAs,
  mapChildren,
  settled,
  standingFor,
  type ObjectIdentity,
  type Value,
} from '../values/index.js';

/** Each unknown that does not say what it stands for becomes that attribute of the object. */
export function attributedTo(value: Value, object: ObjectIdentity): Value {
  return standingFor(value, { kind: 'attribute', object, path: [] });
}

/** The value of an object that exists. A real plan knows all of it. */
export function asExisting(value: Value, object: ObjectIdentity): Value {
  const existing = settled(attributedTo(value, object));
  const { copies } = factsOfType(object.type);
  if (!copies) return existing;
  return mapChildren(existing, (attribute, name) => {
    const source = attribute.kind === 'unknown' && Object.hasOwn(copies, name) ? copies[name] : undefined;
    return (source === undefined ? undefined : childAt(existing, source)) ?? attribute;
  });
}

/** The arguments of an object that exists. Each is at least the same as itself, even where we cannot say what it is. */
export function asApplied(config: Value, { address }: Pick<ObjectIdentity, 'address'>): Value {
  return identifiedAs(settled(config), { kind: 'input', name: `arguments of ${address}` });
}

/** Tells what a plan against this state makes at an address from what the state has there. */
export function identityOfNew(
  { address, resource }: Pick<PlannedInstance, 'address' | 'resource'>,
  state: State,
): ObjectIdentity {
  return { address: describeAddress(address), type: resource.type, serial: state === 'unknown' ? 1 : state.serial + 1 };
}
