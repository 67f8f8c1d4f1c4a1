import { parseSource } from '../config/index.js';
import { addProblems, isError, noProblems, quote, startOf, type Problems } from '../diagnostics/index.js';
import { prepareFunctions } from '../functions/index.js';
import { Budget, type ParsedFile } from '../hcl/index.js';
import { nameOf, type Unreadable } from '../host/index.js';
import { UNKNOWN } from '../values/index.js';
import { decodePolicyFile } from './language/decode.js';
import { NOTHING_AROUND } from './language/functions.js';
import { Judge } from './language/judge.js';
import { undeclaredInput } from './language/messages.js';
import type { GivenInput, TeamPolicy } from './language/model.js';

/** A `*.policy.hcl` file, as plain data that can be sent to a worker. */
export interface PolicySourceFile {
  readonly path: string;
  readonly bytes: Uint8Array | Unreadable;
  readonly isPrivate: boolean;
  /** For a downloaded file, its source and its path in there. */
  readonly origin?: string | undefined;
}

/** The policies of the files that have no mistake. Each other file is named as not checked, so that the run cannot pass. */
export async function loadPolicies(
  texts: readonly PolicySourceFile[],
  inputs: ReadonlyMap<string, GivenInput>,
  problems: Problems,
  hasAllFiles = true,
): Promise<TeamPolicy[]> {
  const policies: TeamPolicy[] = [];
  const declared = new Set<string>();
  let isWhole = hasAllFiles;
  for (const text of texts) {
    const { path, origin } = text;
    const own = noProblems();
    const parsed = await parseForPolicies(text, own);
    const file = parsed && decodePolicyFile(parsed, inputs, origin, own.diagnostics);
    const judge = new Judge(NOTHING_AROUND, { name: UNKNOWN, workspace: UNKNOWN, path: UNKNOWN }, new Budget());
    for (const policy of file?.policies ?? []) judge.checkLevel(policy, own.diagnostics);
    for (const name of file?.inputNames ?? []) declared.add(name);
    addProblems(problems, own);
    isWhole &&= parsed?.hasSyntaxErrors === false;
    if (!own.diagnostics.some(isError)) policies.push(...(file?.policies ?? []));
    else {
      const what = `The policies in ${quote(origin ?? nameOf(path))}`;
      problems.unchecked.push({ what, reason: 'The file has a mistake.', subject: startOf(path), failed: true });
    }
  }
  for (const [name, { nameRange }] of isWhole ? inputs : []) {
    if (!declared.has(name)) problems.diagnostics.push(undeclaredInput(name, declared, nameRange));
  }
  return policies;
}

/** Parses a file, and loads the libraries that its functions need. */
export async function parseForPolicies(
  { path, bytes, isPrivate }: PolicySourceFile,
  problems: Problems,
): Promise<ParsedFile | undefined> {
  const parsed = parseSource(path, bytes, isPrivate, problems);
  await prepareFunctions(parsed?.functionNames ?? []);
  return parsed;
}
