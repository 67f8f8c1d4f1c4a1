import type { Layout } from '../../graph/index.js';
import { isBody, placeIn, topOf, type SchemaPlace } from '../../providers/index.js';
import { childEntries, deepMarks, MARK, type Path, type Value } from '../../values/index.js';
import { ephemeralInResource } from '../messages/values.js';
import { withoutDeprecatedParts } from '../scope/deprecation.js';
import type { Frame } from '../scope/frame.js';
import { placeOf } from './place.js';

/** Warns of each deprecated value in a decoded body. */
export function withoutDeprecatedArguments(frame: Frame, layout: Layout, config: Value): Value {
  return withoutDeprecatedParts(frame, config, (path) => placeOf(layout, path, frame.walk.dialect).range);
}

/** A body that is saved in the state may hold ephemeral values only in write-only arguments. */
export function checkEphemeralArguments(frame: Frame, layout: Layout, config: Value): void {
  if (!layout.schema || !(deepMarks(config) & MARK.ephemeral)) return;
  const { dialect } = frame.walk;
  for (const path of ephemeralPaths(config, topOf(layout.schema), [])) {
    const name = path.findLast((step) => typeof step === 'string') ?? '';
    const { range } = placeOf(layout, dialect.blamesOutermostForEphemeral ? path.slice(0, 1) : path, dialect);
    frame.report(ephemeralInResource(name, range, dialect));
  }
}

/** An ephemeral argument or block type is one place. In an ephemeral body, its ephemeral arguments are further ones. */
function* ephemeralPaths(value: Value, place: SchemaPlace, path: Path, isMember = false): Iterable<Path> {
  if (!(deepMarks(value) & MARK.ephemeral) || place.attribute?.writeOnly) return;
  if (!place.inner || value.marks & MARK.ephemeral) {
    yield path;
    if (isMember) return;
  }
  for (const [step, part] of childEntries(value)) {
    yield* ephemeralPaths(part, placeIn(place, step), [...path, step], isBody(place));
  }
}
