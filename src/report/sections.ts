/** A part of a Markdown document whose items can be left out when room is short. */
export interface MarkdownSection {
  readonly head: string;
  /** Each begins a new line. A section with no items is not shown. */
  readonly items: readonly string[];
  readonly tail?: string;
  /** Where to find what is left out, if not in the log. */
  readonly restIn?: string;
}

/** Room for the blank lines around a section, and the sentence that counts what was left out. */
const FRAME_BYTES = 100;

/** Joins the sections within `mostBytes`. Small sections stay whole, and the large ones share what is left. */
export function fitSections(sections: readonly MarkdownSection[], mostBytes: number): string {
  const shown = sections.filter(({ items }) => items.length > 0);
  const smallestFirst = shown
    .map((section) => ({ section, size: sizeOf(section.items) }))
    .sort((a, b) => a.size - b.size);
  const texts = new Map<MarkdownSection, string>();
  let room = mostBytes;
  for (const [index, { section }] of smallestFirst.entries()) {
    const text = fitSection(section, room / (smallestFirst.length - index));
    texts.set(section, text);
    room -= Buffer.byteLength(text);
  }
  return shown.map((section) => texts.get(section)).join('');
}

function fitSection({ head, items, tail, restIn = 'log' }: MarkdownSection, mostBytes: number): string {
  let room = mostBytes - FRAME_BYTES - sizeOf([head, tail ?? '']);
  const kept = items.filter((item) => {
    const fits = sizeOf([item]) <= room;
    if (fits) room -= sizeOf([item]);
    return fits;
  });
  const leftOut = items.length - kept.length;
  const parts = [
    [head, ...kept].join('\n').trim(),
    ...(leftOut > 0 ? [`_${leftOut} more did not fit here. The ${restIn} has them all._`] : []),
    ...(tail === undefined ? [] : [tail]),
  ];
  return `${parts.join('\n\n')}\n\n`;
}

function sizeOf(lines: readonly string[]): number {
  return lines.reduce((sum, line) => sum + Buffer.byteLength(line) + 1, 0);
}
