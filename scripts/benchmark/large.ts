import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { CLI, commit, copyOf, emptyCache, newFolder, printHead, printRow, run, time, timeInTurns } from './measure.js';
import { policiesFor } from './policies.js';

const RUNS = 3;
/** An environment of ordinary size, whose modules are all in the repository. */
const EDITED = 'terraform/environments/sprinkler';

/** The command line of an earlier commit of tfwalk. */
function cliAt(ref: string): string {
  const folder = newFolder();
  const archive = execFileSync('git', ['archive', ref, 'dist', 'schemas', 'package.json'], { maxBuffer: 2 ** 28 });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
  return join(folder, 'dist/cli.js');
}

/** The local mirror has few of the versions that the lock files name. */
function withoutLockFiles(folder: string): string {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  for (const path of paths.filter((each) => basename(each) === '.terraform.lock.hcl')) rmSync(join(folder, path));
  return folder;
}

/** Times modernisation-platform-environments, beside the tfwalk of a git ref. */
export async function benchmarkLarge(checkout: string, ref: string): Promise<void> {
  const copy = commit(withoutLockFiles(copyOf(checkout)));
  const earlier = cliAt(ref);
  // There is no network, and the pause before a second try would be timed as work.
  process.env.TF_REGISTRY_DISCOVERY_RETRY = '0';
  const validate = async (cli: string, ...flags: string[]): Promise<void> => {
    // Remote modules cannot be had without a network, so the run ends as incomplete.
    const { stdout, stderr } = await run(process.execPath, [cli, 'validate', '-r', ...flags], copy);
    if (stdout === '') throw new Error(`tfwalk did not finish:\n${stderr}`);
  };
  const row = (name: string, ours = NaN, other = NaN): void =>
    printRow(name, time(ours), time(other), (other / ours).toFixed(1));
  const [warm, earlierWarm] = [emptyCache(), emptyCache()];
  await validate(CLI, ...warm);
  await validate(earlier, ...earlierWarm);

  printHead('modernisation-platform-environments', 'tfwalk', 'Against', 'Times as fast');
  const [cold, earlierCold, unchanged, earlierUnchanged, asSarif] = await timeInTurns(RUNS, [
    () => validate(CLI, ...emptyCache()),
    () => validate(earlier, ...emptyCache()),
    () => validate(CLI, ...warm),
    () => validate(earlier, ...earlierWarm),
    () => validate(CLI, ...warm, '--format', 'sarif'),
  ]);
  row(`Empty cache, against ${ref}`, cold, earlierCold);
  row(`Nothing changed, against ${ref}`, unchanged, earlierUnchanged);
  row('Nothing changed, as SARIF, against the format that filled the cache', asSarif, unchanged);
  const policies = ['--policies', policiesFor(copy)];
  const [withPolicies, without] = await timeInTurns(RUNS, [
    () => validate(CLI, ...emptyCache(), ...policies),
    () => validate(CLI, ...emptyCache()),
  ]);
  row('Empty cache, 300 policies, against none', withPolicies, without);
  const [pullRequest] = await timeInTurns(RUNS, [
    (index) => {
      appendFileSync(
        join(copy, EDITED, 'data.tf'),
        `\nresource "aws_sqs_queue" "added_${index}" {\n  name = "q${index}"\n}\n`,
      );
      return validate(CLI, ...warm, '--changed-since', 'HEAD', '--compare', 'HEAD');
    },
  ]);
  row('One environment edited, `--compare`, warm, against a full run with an empty cache', pullRequest, cold);
}
