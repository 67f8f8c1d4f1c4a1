import { quote } from './wording.js';

// A diagnostic's detail says what is wrong. What a later step learns of it, such as that it rests on a guess or lies in
// a download, is added as a note: a kind and its facts. Notes are put into words here alone, when a finding is made.
// Those words are a part of stored fingerprints, so a note that is reworded makes its findings new ones.

/** A note that starts with a blank line is a paragraph of its own. */
const WORDINGS = {
  provider: (name: string) => ` (Provider ${name}.)`,
  'other-provider-version': (name: string, wanted: string) =>
    ` (Checked against ${name}, but this root asks for ${wanted}.)`,
  'newer-tool': (tool: string) => ` ${tool} is newer than tfwalk knows, and may accept this.`,
  'first-plan': () => ' A plan from an empty state fails here.',
  'if-instances': () => ' A plan fails on it only if there are instances here, which the files do not tell.',
  'once-reached': () => ' A plan fails on it as soon as it is evaluated, unless try() or can() hides that.',
  'merged-block': () => ' This block is merged with another, so a plan silently ignores it.',
  'workspace-key': () => ' The key comes from the name of the workspace, so check that name first.',
  'workspace-errors': () => ' Much else fails in this workspace only, so check its name and its settings first.',
  'upstream-state': (root: string) =>
    ` This comes from the state of ${quote(root)}, which holds only that root's outputs.`,
  guess: (guess: string) =>
    `\n\nThis is a warning because tfwalk guessed ${guess}. Declare its deployments in .tfwalk.hcl, which "tfwalk init" writes, and it is an error or goes away.`,
  download: (what: string, place: string) => `\n\nThis is inside the downloaded ${what}, at ${place}.`,
  'policy-instances': () => '\n\nThis is a warning because the files do not tell whether there are instances here.',
  'policy-action': () => '\n\nThis is a warning because the files do not tell whether the change does this.',
  'policy-level': () => '\n\nThis is a warning because the enforcement level of the policy is not known.',
  'downloaded-policy': (place: string) => `\n\nThe policy is at ${place}.`,
  'generated-file': (name: string) => `\n\nThis is in the generated file ${name}.`,
};

type Wordings = typeof WORDINGS;

export type Note = { [Kind in keyof Wordings]: readonly [Kind, ...Parameters<Wordings[Kind]>] }[keyof Wordings];

interface Noted {
  readonly notes?: readonly Note[] | undefined;
}

export function withNote<Item extends Noted>(item: Item, ...note: Note): Item {
  return { ...item, notes: [...(item.notes ?? []), note] };
}

/** For a note that says why the files do not prove the problem. */
export function withDoubt<Item extends Noted>(item: Item, ...note: Note): Item & { readonly severity: 'warning' } {
  return { ...withNote(item, ...note), severity: 'warning' };
}

export function detailWithNotes({ detail, notes }: Noted & { readonly detail: string }): string {
  const sentences = notes?.map(([kind, ...facts]) => (WORDINGS[kind] as (...texts: string[]) => string)(...facts));
  return sentences ? (detail + sentences.join('')).trimStart() : detail;
}
