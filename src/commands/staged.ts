import { GitError } from '../host/index.js';
import type { Run } from '../options/index.js';

/** Turns a run for the pre-commit hook into one on the files as they are in the index, which is what the commit will hold. */
export async function onStagedFiles({ settings, host }: Run, notes: string[]): Promise<Run> {
  try {
    const git = host.gitAt(settings.repositoryDirectory);
    const staged = [...((await git?.stagedSince())?.files.keys() ?? [])];
    // A hook that is run over all files, as in CI, has nothing staged and must not pass for that.
    if (git === undefined || staged.length === 0) throw new GitError('Nothing is staged.');
    const changedFiles = settings.changedFiles ?? staged;
    return { settings: { ...settings, changedFiles }, host: host.asOf(await git.differencesFromIndex()) };
  } catch (failure) {
    if (!(failure instanceof GitError)) throw failure;
    notes.push(`Every root was validated, since what changed is not known. ${failure.message}`);
    return { settings: { ...settings, staged: false, changedSince: undefined }, host };
  }
}
