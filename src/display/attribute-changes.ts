import { Differences } from '../changes/index.js';
import type { Comparison } from '../comparison/index.js';
import { counted } from '../diagnostics/index.js';
import type { InstanceChange, ObjectVersion, PlannedOutput } from '../plan/index.js';
import {
  childAt,
  compareStrings,
  describePath,
  holdsSecret,
  isAbsent,
  isCollectionType,
  isContainer,
  isMapping,
  isWhollyKnown,
  nullValue,
  objectValue,
  termsIn,
  withMarks,
  type Path,
  type Value,
} from '../values/index.js';
import { Concealer, type Showable } from './concealer.js';
import { spell } from './spelling.js';
import { ValueDiff, type ValueEdit } from './value-diff.js';

/** One difference between an object as it is and as it will be. */
export interface AttributeChange extends ValueEdit {
  readonly forcesReplacement: boolean;
}

const MOST_PER_CHANGE = 100;
const NOT_SHOWN = '(not shown)';

/** Tells in text what the changes of one deployment do to values. `prepareStructures` must have been awaited. */
export class ChangeDisplay {
  readonly #concealer: Concealer;
  readonly #diff = new ValueDiff();
  readonly #differences = new Differences();

  constructor({ changes, outputs, secretTexts }: Comparison) {
    const values = changes.flatMap(({ instance, stored, before, after }) =>
      [before, after].flatMap((version) =>
        version ? { value: version.arguments, schema: instance?.schema ?? stored?.schema } : [],
      ),
    );
    const ofOutputs = outputs.flatMap(({ before, after }) =>
      [before ?? [], after ?? []].flat().map((value) => ({ value })),
    );
    this.#concealer = new Concealer([...values, ...ofOutputs], secretTexts);
  }

  /** For a new object, what is written for it. Nothing for one that goes. */
  attributesOf(change: InstanceChange): AttributeChange[] {
    const { instance, before, after, action, causes } = change;
    if (!instance || !after || !isMapping(after.arguments)) return [];
    if (!before && action === 'replace') return [];
    const names = before
      ? change.changed
      : [...after.arguments.entries.keys()].filter((name) => !isAbsent(childAt(after.arguments, name)));
    const isWritten = (name: string): boolean =>
      [before, after].some((version) => !isAbsent(childAt(version?.arguments, name)));
    const edits = names.toSorted(compareStrings).map((name) => {
      const forcing = action === 'replace' ? causes.filter(([first]) => first === name) : [];
      const own = this.#editsOf(name, isWritten(name) ? 'arguments' : 'value', change);
      return { name, own: withForcing(own, forcing) };
    });
    // A provider repeats tags and labels in attributes of its own.
    const told = new Set<string>();
    const ordered = [...edits.filter(({ name }) => isWritten(name)), ...edits.filter(({ name }) => !isWritten(name))];
    const distinct = ordered.flatMap(({ name, own }) =>
      own.filter(({ path, before: was, after: is }) => {
        const key = JSON.stringify([path.slice(name.length), was, is]);
        const isRepeat = !isWritten(name) && told.has(key);
        told.add(key);
        return !isRepeat;
      }),
    );
    return limited(distinct.sort((a, b) => Number(b.forcesReplacement) - Number(a.forcesReplacement)));
  }

  /** The whole of each side, and the parts in which they differ. */
  output({ name, before, after }: PlannedOutput): { before: string; after: string; edits: ValueEdit[] } {
    const [was, is] = [before, after].map((value) => this.#concealer.conceal({ value: value ?? nullValue() })) as [
      Showable,
      Showable,
    ];
    const edits = this.#diff.edits(name, was, is).slice(0, MOST_PER_CHANGE);
    const [whole] = edits.filter(({ path, condition }) => path === name && condition === undefined);
    const summary = (value: Showable): string =>
      isContainer(value) && value.size > 0 ? (isMapping(value) ? '{…}' : '[…]') : spell(value);
    // What is secret on one side only is hidden on both, which only the edits see to.
    const hasSecret = [was, is].some((side) =>
      [...termsIn(side)].some((term) => term.kind === 'form' && term.form === 'concealed'),
    );
    return {
      before: whole?.before ?? (hasSecret ? summary : spell)(was),
      after: whole?.after ?? (hasSecret ? summary : spell)(is),
      edits,
    };
  }

  /** A setting of a provider, for a message. */
  setting(value: Value): string {
    return spell(this.#concealer.conceal({ value }));
  }

  #editsOf(name: string, side: keyof ObjectVersion, { instance, before, after }: InstanceChange): ValueEdit[] {
    const schema = instance?.schema;
    // Only a schema says which arguments are secrets.
    if (!schema) return [{ path: name, before: before ? NOT_SHOWN : 'null', after: NOT_SHOWN }];
    const [was, is] = [before, after].map((version) => {
      const written = childAt(version?.[side], name) ?? nullValue();
      const planned = childAt(version?.value, name);
      // An argument that is left out has its default.
      const isDefault = written.kind === 'null' && planned !== undefined && isWhollyKnown(planned);
      const value = withMarks(
        objectValue(new Map([[name, isDefault ? planned : withoutOwnUnknown(written, side)]])),
        version?.[side].marks ?? 0,
      );
      const shown = this.#concealer.conceal({ value, schema });
      return (childAt(shown, name) ?? shown) as Showable;
    }) as [Showable, Showable];
    const edits = this.#diff.edits(name, was, is);
    const [old, fresh] = [before, after].map((version) => childAt(version?.[side], name) ?? nullValue()) as [
      Value,
      Value,
    ];
    if (holdsSecret(old) === holdsSecret(fresh) || this.#differences.relate(old, fresh) !== 'same') return edits;
    const [plain, marked] = ['(the same value)', '(marked as sensitive)'];
    return [
      holdsSecret(fresh) ? { path: name, before: plain, after: marked } : { path: name, before: marked, after: plain },
    ];
  }
}

/** To say that an attribute is that attribute of its own object tells nothing. */
function withoutOwnUnknown(value: Value, side: keyof ObjectVersion): Value {
  if (side === 'arguments' || value.kind !== 'unknown' || value.standsFor?.kind !== 'attribute') return value;
  return isCollectionType(value.type) && !value.untilApply
    ? withMarks(nullValue(), value.marks)
    : { ...value, standsFor: undefined };
}

/** A provider names the place that forces a replacement by its attributes, and a block in a set has no position. */
function withForcing(edits: readonly ValueEdit[], causes: readonly Path[]): AttributeChange[] {
  const outline = (path: string): string => `${path.replace(/\[(?!")[^\]]*\]/g, '')}.`.replaceAll('[', '.[');
  const forcing = causes.map((cause) => outline(describePath(cause).replace(/^\./, '')));
  const isForcing = ({ path }: ValueEdit): boolean =>
    forcing.some((cause) => outline(path).startsWith(cause) || cause.startsWith(outline(path)));
  const isPlaced = edits.some(isForcing);
  return edits.map((edit) => ({ ...edit, forcesReplacement: isPlaced ? isForcing(edit) : causes.length > 0 }));
}

function limited(edits: AttributeChange[]): AttributeChange[] {
  const rest = edits.splice(MOST_PER_CHANGE);
  const path = `(${counted(rest.length, 'more place')})`;
  return rest.length === 0
    ? edits
    : [...edits, { path, before: NOT_SHOWN, after: NOT_SHOWN, forcesReplacement: false }];
}
