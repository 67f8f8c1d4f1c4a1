import {
  boolValue,
  childAt,
  childEntries,
  childValues,
  isAbsent,
  isContainer,
  isSamePrimitive,
  isWhollyKnown,
  listValue,
  mapValue,
  nullValue,
  numberValue,
  setValue,
  stringValue,
  type Path,
  type Type,
  type Value,
} from '../../values/index.js';
import type { Setting } from '../known/profile.js';
import { placeIn, type SchemaPlace } from '../schema/place.js';

/** Null, or for a collection one with nothing in it, as an absent block is. */
export function emptyOf(type: Type): Value {
  if (type.kind === 'map') return mapValue(new Map(), type.element);
  if (type.kind === 'list' || type.kind === 'set') {
    return (type.kind === 'list' ? listValue : setValue)([], type.element);
  }
  return nullValue(type);
}

/** The member of a set of bodies that has all that `written` is known to set. */
export function memberLike(written: Value, members: readonly Value[], place: SchemaPlace): Value | undefined {
  const covers = (member: Value | undefined, part: Value, at: SchemaPlace): boolean => {
    if (isAbsent(part) || at.attribute?.writeOnly) return true;
    // The older provider SDK answers a collection that holds an unknown with one unknown.
    if (member?.kind === 'unknown') return !isWhollyKnown(part);
    if (member === undefined || part.kind === 'unknown') return false;
    if (!isContainer(part)) return isSamePrimitive(member, part);
    if (part.kind === 'set') {
      return part.items.every((item) => childValues(member).some((other) => covers(other, item, placeIn(at, 0))));
    }
    return childEntries(part).every(([step, child]) => covers(childAt(member, step), child, placeIn(at, step)));
  };
  return members.find((member) => covers(member, written, place));
}

/** Some versions of a provider take a flag as a string. */
export function settingValue(plain: Setting, type: Type | undefined): Value {
  if (typeof plain === 'string' || type?.kind === 'string') return stringValue(String(plain));
  return typeof plain === 'number' ? numberValue(plain) : boolValue(plain);
}

/** The parts of two values at a path, or as far along it as both go. */
export function partsAt(path: Path, before: Value, after: Value): [Value, Value] {
  let parts: [Value, Value] = [before, after];
  for (const step of path) {
    const [was, is] = parts.map((whole) => childAt(whole, step));
    if (!was || !is) break;
    parts = [was, is];
  }
  return parts;
}
