import { randomUUID } from 'node:crypto';
import { info, warning } from '@actions/core';
import { messageOf } from '../diagnostics/index.js';

/** Prints text that a pull request's author controls, with the runner told to obey no command in it. */
export function printUntrusted(text: string): void {
  const token = randomUUID();
  info(`::stop-commands::${token}\n${text.trimEnd()}\n::${token}::`);
}

/** Does something that the verdict does not depend on. A failure is a warning. */
export async function orWarn<Result>(task: string, work: () => Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work();
  } catch (failure) {
    warning(`Could not ${task}: ${messageOf(failure)}`, { title: 'tfwalk' });
    return undefined;
  }
}
