import { eastAsianWidth } from 'get-east-asian-width';
import { fileAndLine } from './places.js';
import type { Voice } from './voice.js';

/** What a terminal would obey and not show: control characters, and the marks that reorder a line. */
const ACTIVE_CHARACTER = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

function spellOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** A user's text with its control characters spelled out. Tabs and line breaks stay. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(ACTIVE_CHARACTER, spellOut);
}

/** Like `printable`, for a name or a title that has to stay on one line. */
export function printableLine(text: string): string {
  return printable(text).replaceAll('\n', '\\n');
}

/** CI runners obey `::command::` at the start of a line, and `##[command]` anywhere. An invisible mark breaks both up. */
export function withoutRunnerCommands(text: string): string {
  return text.replace(/^[^\S\n]*:(?=:)|##(?=\[)/gm, '$&\u2060');
}

/** Whole lines that hold a user's text, made safe for a terminal and for the log of a CI job. */
export function loggable(text: string): string {
  return withoutRunnerCommands(printable(text));
}

/** How many terminal columns one grapheme takes. */
export function graphemeWidth(grapheme: string): number {
  if (/^[\p{Mark}\p{Default_Ignorable_Code_Point}]+$/u.test(grapheme)) return 0;
  return /\p{Emoji_Presentation}|\uFE0F/u.test(grapheme) ? 2 : eastAsianWidth(grapheme.codePointAt(0) ?? 0);
}

/** The voice of the formats that have no markup. Places are named as seen from `directory`. */
export function plainVoice(directory: string): Voice {
  return {
    text: printableLine,
    name: printableLine,
    place: (location) => printableLine(fileAndLine(directory, location)),
  };
}

/** JSON or HCL with the same meaning, in which a runner finds no command. Its strings must be in quotes. */
export function withEscapedRunnerCommands(text: string): string {
  return text.replaceAll('##[', '#\\u0023[');
}

export function loggableJson(value: unknown, indent?: number): string {
  return withEscapedRunnerCommands(JSON.stringify(value, undefined, indent));
}
