import type { Layout } from '../../graph/index.js';
import type { BlockSchema } from '../../providers/index.js';
import { childEntries, deepMarks, isMapping, MARK, type Path, type Value } from '../../values/index.js';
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
  for (const path of ephemeralPaths(layout.schema, config, [])) {
    const name = path.findLast((step) => typeof step === 'string') ?? '';
    const { range } = placeOf(layout, dialect.blamesOutermostForEphemeral ? path.slice(0, 1) : path, dialect);
    frame.report(ephemeralInResource(name, range, dialect));
  }
}

function* ephemeralPaths(schema: BlockSchema, block: Value, path: Path): Iterable<Path> {
  if (!(deepMarks(block) & MARK.ephemeral)) return;
  if (block.marks & MARK.ephemeral || !isMapping(block)) yield path;
  for (const [name, value] of childEntries(block)) {
    if (typeof name !== 'string' || !(deepMarks(value) & MARK.ephemeral)) continue;
    const attribute = schema.attributes.get(name);
    const nested = attribute ? attribute.nested : schema.blocks.get(name);
    if (attribute?.writeOnly) continue;
    if (!nested || value.marks & MARK.ephemeral) yield [...path, name];
    else if (nested.nesting === 'single' || nested.nesting === 'group') {
      yield* ephemeralPaths(nested.block, value, [...path, name]);
    } else {
      for (const [key, item] of childEntries(value)) yield* ephemeralPaths(nested.block, item, [...path, name, key]);
    }
  }
}
