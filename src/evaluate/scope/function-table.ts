import type { Dialect } from '../../config/index.js';
import type { Diagnostics } from '../../diagnostics/index.js';
import { createFunctions, findBuiltIn, unknownFunction, type Gap } from '../../functions/index.js';
import type { Call, Callable } from '../../hcl/index.js';
import type { FileSystem } from '../../host/index.js';
import { defineFunction, types } from '../../values/index.js';
import { AbsentFiles } from './absent-files.js';
import type { Frame } from './frame.js';
import { ProviderFunctions } from './provider-functions.js';

const PLAN_TIMESTAMP = /^(core::)?plantimestamp$/;

/** A real plan knows its own time, and ours is as good a guess as any. */
const planTimestamp = defineFunction({
  params: [],
  returns: types.string,
  call: () => new Date().toISOString().replace(/\.\d+Z$/, 'Z'),
});

export interface FunctionSources {
  readonly dialect: Dialect;
  readonly files: FileSystem;
  /** Whether version control leaves an absolute path out. */
  readonly isIgnored: (path: string) => boolean;
  readonly rootDirectory: string;
  readonly homeDirectory: string;
}

/** The functions that one root can call: the built-in ones and its providers'. */
export class FunctionTable {
  readonly #providers = new ProviderFunctions();
  readonly #absentFiles: AbsentFiles;
  readonly #builtIn: ReadonlyMap<string, Callable>;
  /** The frame that is evaluating. Functions know nothing of it, yet what they leave unread belongs to it. */
  caller: Frame | undefined;

  constructor({ dialect, files, isIgnored, rootDirectory, homeDirectory }: FunctionSources) {
    this.#absentFiles = new AbsentFiles(isIgnored);
    this.#builtIn = createFunctions({
      dialect: dialect.name,
      files,
      baseDirectory: rootDirectory,
      homeDirectory,
      onUnreadable: (gap) => {
        this.#leaveUnread(gap);
      },
      excuseAbsence: (path) => this.caller && this.#absentFiles.excuse(path, this.caller.walk),
    });
  }

  find(call: Call, frame: Frame, diagnostics: Diagnostics): Callable | undefined {
    const builtIn = findBuiltIn(this.#builtIn, call.name);
    if (builtIn) return frame.walk.planning && PLAN_TIMESTAMP.test(call.name) ? planTimestamp : builtIn;
    if (call.name.startsWith('provider::')) return this.#providers.find(call, frame, diagnostics);
    frame.noteUnknownToUs();
    diagnostics.push(unknownFunction(call, this.#builtIn.keys(), frame.walk.dialect.name));
    return undefined;
  }

  /** Asks what the last walk could not wait for. True when the answers call for another walk. */
  answerPending(): Promise<boolean> {
    return this.#providers.answerPending();
  }

  #leaveUnread({ what, reason }: Gap): void {
    const frame = this.caller;
    if (!frame?.expression) return;
    frame.noteUnknownToUs();
    frame.walk.leaveUnchecked(what, reason, frame.expression.range);
  }
}
