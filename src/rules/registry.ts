import { TOPICS, type Topic } from '../diagnostics/index.js';
import { RULE_CODES } from './list-of-codes.js';

export interface CodeEntry {
  readonly code: string;
  readonly topic: Topic;
  readonly meaning: string;
}

/** Every code: first those of the engine, then those of the rules. */
export const REGISTRY: readonly CodeEntry[] = [
  ...(Object.keys(TOPICS) as Topic[]).flatMap((topic) =>
    Object.entries<{ meaning: string }>(TOPICS[topic]).map(([code, { meaning }]) => ({ code, topic, meaning })),
  ),
  ...RULE_CODES,
];

export const CODES: readonly string[] = REGISTRY.map(({ code }) => code);
