import {
  childAt,
  isContainer,
  isMapping,
  mapChildren,
  MARK,
  NOT_NULL,
  unknownValue,
  withMarks,
  type Value,
} from '../../values/index.js';
import { argumentBehind } from '../known/lookup.js';
import type { Placeholders } from './placeholders.js';
import { holdsMarker } from './stand-in.js';

/** Turns what we made up back into what it stood for, and what was built from it into an unknown. */
export function withoutMadeUp(value: Value, placeholders: Placeholders | undefined, isMadeUp = holdsMarker): Value {
  if (value.kind === 'string') {
    if (!isMadeUp(value.value)) return value;
    return withMarks(placeholders?.originalOf(value.value) ?? unknownValue(value.type, NOT_NULL), value.marks);
  }
  if (isMapping(value) && [...value.entries.keys()].some(holdsMarker)) {
    return withMarks(unknownValue(value.type), value.marks);
  }
  return mapChildren(value, (part) => withoutMadeUp(part, placeholders, isMadeUp));
}

/** Of an object's arguments, those from which the provider may have made an attribute. */
export function argumentsBehind(type: string, attribute: string, config: Value): Value {
  const name = argumentBehind(type, attribute);
  return (name === attribute ? undefined : childAt(config, name)) ?? config;
}

/** A provider may have built any part from a secret, and no mark comes back from it. */
export function asPrivate(value: Value): Value {
  if (isContainer(value)) return value.size === 0 ? value : withMarks(value, MARK.private);
  return value.kind === 'null' || value.kind === 'unknown' ? value : withMarks(value, MARK.private);
}
