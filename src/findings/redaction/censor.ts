import { isConfigurationFile } from '../../config/index.js';
import { textOf, type Range, type SourceFile } from '../../diagnostics/index.js';
import { writeValue } from '../../hcl/index.js';
import type { FileSystem } from '../../host/index.js';
import { stringValue } from '../../values/index.js';

// Redaction keeps secrets out of findings, which quote source text and messages that we did not write. The engine notes
// where secrets are written and which texts they have, and the censor blanks those in excerpts, messages and addresses.
// A private value may have been through a function, so a search would miss it: a message that one had a part in is
// dropped whole. The values of a prediction take another way, through the `Concealer`, while they still have their marks.

/** What the walk found to be sensitive: where it is written, and what it says. */
export interface Secrets {
  readonly ranges: () => readonly Range[];
  readonly texts: readonly string[];
  /** The instance keys that are computed from private values. */
  readonly privateKeys?: readonly string[];
  /** Private values as they were given. No message should quote one, and this is in case one does. */
  readonly privateTexts?: readonly string[];
}

interface Span {
  readonly start: number;
  readonly end: number;
}

const BLANK = '(sensitive)';
const PRIVATE = '(private)';
/** Two steps of an address or a reference, at each place where a word starts. */
const TWO_STEPS = /(?<![\p{L}\p{N}_-])(?=([\p{L}\p{N}_-]+\.[\p{L}\p{N}_-]+))/gu;
const INSTANCE_KEY = /\["(?:[^"\\]|\\.)*"\]/g;
/** A secret this long is blanked wherever it turns up. A shorter one could be part of any word. */
const DISTINCTIVE_LENGTH = 8;
/** Below this, blanking a secret where it stands as a word would hide the wording and give the secret away. */
const WORD_LENGTH = 4;
/** What comes before a value in a provider's message: `got 12`, `got: 12`, `"12"`, `(12)`. */
const BEFORE_VALUE = /(?:\bgot:? |["'(])$/;
const QUOTED = /(?<=")(?:[^"\\\s]|\\.)+(?=")/g;
const LONGEST_NAME = 256;
/** An excerpt may be cut in the middle of a secret, so secrets are looked for this far beyond its ends. */
const LOOK_BEYOND = 4096;

/** A module's source may carry its own credentials: `https://user:TOKEN@host`, `?sshkey=KEY`. */
const CREDENTIALS_IN_URL =
  /(?<=:\/\/(?!git@))[^\s"/@]+(?=@)|(?<=[?&][\w-]{0,30}(?:key|token|secret|sig|signature)=)[^\s"&]+/gi;

/** Takes sensitive and private values out of messages and excerpts. */
export class Censor {
  readonly #findRanges: Secrets['ranges'];
  readonly #texts: readonly string[];
  /** In their brackets, as an address and as HCL would write them. */
  readonly #privateKeys: ReadonlySet<string>;
  readonly #privateTexts: readonly string[];
  readonly #files: FileSystem;
  readonly #findNames: () => Iterable<string>;
  #ranges: readonly Range[] | undefined;
  #names: ReadonlySet<string> | undefined;

  /** `names` are those that the code declares, such as `aws_s3_bucket.logs` and `module.network`. They are no secrets. */
  constructor(
    { ranges, texts, privateKeys = [], privateTexts = [] }: Secrets,
    files: FileSystem,
    names: () => Iterable<string> = () => [],
  ) {
    this.#findNames = names;
    this.#files = files;
    this.#privateKeys = new Set(
      privateKeys.flatMap((key) => [JSON.stringify([key]), `[${writeValue(stringValue(key))}]`]),
    );
    this.#privateTexts = [...new Set(privateTexts.flatMap(spellingsOf))].filter(
      ({ length }) => length >= DISTINCTIVE_LENGTH,
    );
    this.#findRanges = ranges;
    this.#texts = [...new Set(texts.flatMap(spellingsOf))].filter((text) => text.trim() !== '');
  }

  /** Whether no line of a file may be shown. The loader marks private configuration files, but not all others. */
  hides({ isPrivate, path, text }: SourceFile): boolean {
    return isPrivate || (text !== '' && !isConfigurationFile(path) && this.#files.isPrivate(path));
  }

  /** Like `message`, and also blanks private values. After a dot, the same letters are only a name in an address. */
  messageOnValues(text: string): string {
    const blanked = (current: string, secret: string): string =>
      current.replaceAll(secret, (found: string, start: number) =>
        current[start - 1] === '.' || this.#isInName(current, { start, end: start + found.length }) ? found : PRIVATE,
      );
    return this.#privateTexts.reduce(blanked, this.message(text));
  }

  /** For an address, or words of our own around some. Its names are written in the code, so only a key can be secret. */
  addresses(text: string): string {
    return text.replace(INSTANCE_KEY, (key) => this.#blanked(this.#withoutPrivateKey(key)));
  }

  message(text: string): string {
    return this.#blanked(text.replace(INSTANCE_KEY, (key) => this.#withoutPrivateKey(key)));
  }

  /** A mistake inside a secret, such as missing quotes, makes a message that quotes a part of it as a name. */
  messageAbout(subject: Range, text: string): string {
    const written = this.#writtenIn(subject).map(textOf);
    const isPart = (quoted: string): boolean => written.some((secret) => secret.includes(quoted));
    return this.message(text.replace(QUOTED, (quoted) => (isPart(quoted) ? BLANK : quoted)));
  }

  /** The text of a range, and where each of the file's `offsets` ends up in it. Line breaks stay. */
  excerpt(range: Range, offsets: readonly number[]): { text: string; offsets: number[] } {
    const source = range.file.text.slice(range.start, range.end);
    const spans = this.#spansIn(range);
    const moved = (offset: number): number => {
      const before = spans.filter(({ start }) => start < offset);
      return blank(source.slice(0, Math.max(offset, before.at(-1)?.end ?? 0)), before).length;
    };
    return { text: blank(source, spans), offsets: offsets.map((offset) => moved(offset - range.start)) };
  }

  touches(range: Range): boolean {
    return this.#spansIn(range).length > 0;
  }

  #withoutPrivateKey(key: string): string {
    return this.#privateKeys.has(key) ? `[${PRIVATE}]` : key;
  }

  #blanked(text: string): string {
    const isValue = ({ start, end }: Span): boolean =>
      end - start >= WORD_LENGTH || BEFORE_VALUE.test(text.slice(Math.max(0, start - 6), start));
    return blank(
      text,
      merged(this.#occurrencesIn(text).filter((span) => isValue(span) && !this.#isInName(text, span))),
    );
  }

  #isInName(text: string, { start, end }: Span): boolean {
    const names = (this.#names ??= new Set(this.#findNames()));
    const from = Math.max(0, start - LONGEST_NAME);
    return [...text.slice(from, end + LONGEST_NAME).matchAll(TWO_STEPS)].some(
      ({ 1: name = '', index }) => from + index <= start && from + index + name.length >= end && names.has(name),
    );
  }

  /** In order and apart, counted from the start of the range. */
  #spansIn(range: Range): Span[] {
    const { file, start, end } = range;
    const from = Math.max(0, start - LOOK_BEYOND);
    const text = file.text.slice(from, end + LOOK_BEYOND);
    const copies = this.#occurrencesIn(text).filter((copy) => copy.end - copy.start >= WORD_LENGTH);
    const found = [...copies, ...credentialsIn(text)].map((span) => ({
      start: from + span.start,
      end: from + span.end,
    }));
    return merged(
      [...this.#writtenIn(range), ...found]
        .filter((span) => span.start < end && span.end > start)
        .map((span) => ({ start: Math.max(span.start, start) - start, end: Math.min(span.end, end) - start })),
    );
  }

  #writtenIn({ file, start, end }: Range): Range[] {
    this.#ranges ??= this.#findRanges();
    return this.#ranges.filter((secret) => secret.start < end && secret.end > start && secret.file.path === file.path);
  }

  #occurrencesIn(text: string): Span[] {
    const spans: Span[] = [];
    for (const secret of this.#texts) {
      for (let start = text.indexOf(secret); start >= 0; start = text.indexOf(secret, start + secret.length)) {
        const end = start + secret.length;
        const isWholeWord = !/[\p{L}\p{N}_]/u.test(text.charAt(start - 1) + text.charAt(end));
        if (isWholeWord || secret.length >= DISTINCTIVE_LENGTH) spans.push({ start, end });
      }
    }
    return spans;
  }
}

/** A secret as it is, as a message would quote it, and line by line. */
function spellingsOf(secret: string): string[] {
  const lines = secret.split('\n').map((line) => line.trim());
  return [secret, JSON.stringify(secret).slice(1, -1), ...lines.filter((line) => line.length >= DISTINCTIVE_LENGTH)];
}

/** Whether a text has a URL with a login or a key in it. */
export function holdsCredentials(text: string): boolean {
  return credentialsIn(text).length > 0;
}

function credentialsIn(text: string): Span[] {
  return Array.from(text.matchAll(CREDENTIALS_IN_URL), ({ 0: credential, index }) => ({
    start: index,
    end: index + credential.length,
  })).filter(({ start, end }) => !text.slice(start, end).includes('${'));
}

function merged(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last === undefined || span.start > last.end) result.push(span);
    else result[result.length - 1] = { start: last.start, end: Math.max(last.end, span.end) };
  }
  return result;
}

function blank(text: string, spans: readonly Span[]): string {
  let result = '';
  let position = 0;
  for (const { start, end } of spans) {
    result += text.slice(position, start) + text.slice(start, end).replace(/\S[^\r\n]*/g, BLANK);
    position = end;
  }
  return result + text.slice(position);
}
