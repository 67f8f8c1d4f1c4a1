import { mkdirSync, rmSync } from 'node:fs';
import { counted, groupBy, quote } from '../diagnostics/index.js';
import {
  absolutePath,
  createFile,
  destinationOf,
  isSystemError,
  isWithin,
  relativePath,
  sha256,
} from '../host/index.js';
import { UsageError, type Settings } from '../options/index.js';
import type { PlanText } from '../session/index.js';

/** The JSON plan of one deployment of a root. */
export interface RootPlanText extends PlanText {
  readonly directory: string;
}

/** No tool takes a file with this ending for configuration or variables, as it would `prod.tfvars.json`. */
const ENDING = '.tfplan.json';
/** File systems allow 255 bytes. */
const LONGEST_STEM = 160;
const DEVICE_OF_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** Writes each plan to a file of its own. Any other file in the folder is left alone. Gives a note for the report. */
export function writePlanFiles(plans: readonly RootPlanText[], folder: string, settings: Settings): string {
  const { repositoryDirectory, workingDirectory } = settings;
  const directory = absolutePath(workingDirectory, folder);
  const shown = quote(relativePath(workingDirectory, directory));
  // A pull request could add such a link.
  if (
    isWithin(repositoryDirectory, directory) &&
    !isWithin(destinationOf(repositoryDirectory), destinationOf(directory))
  ) {
    throw new UsageError(
      `The plans cannot be written to ${shown}, since a link leads from there out of the repository.`,
    );
  }
  const stems = plans.map((plan) => stemOf(relativePath(repositoryDirectory, plan.directory), plan.deployment));
  const alike = groupBy(stems, (stem) => stem.toLowerCase());
  try {
    mkdirSync(directory, { recursive: true });
    for (const [at, { text }] of plans.entries()) {
      const stem = stems[at] ?? '';
      // Some file systems take `Prod` and `prod` for one name.
      const isClear = stem.length <= LONGEST_STEM && alike.get(stem.toLowerCase())?.length === 1;
      const name = isClear ? stem : `${stem.slice(0, LONGEST_STEM)}~${sha256(stem).slice(0, 16)}`;
      const path = absolutePath(directory, name + ENDING);
      // A link of that name is replaced, and not written through.
      rmSync(path, { force: true });
      createFile(path, text);
    }
  } catch (failure) {
    if (!isSystemError(failure)) throw failure;
    throw new UsageError(`The plans cannot be written to ${shown}. ${failure.message}`);
  }
  return `Wrote ${counted(plans.length, 'plan')} to ${shown}.`;
}

/**
 * `envs+eu@prod` for the deployment `prod` of `envs/eu`. No two deployments get the same, whichever others are in the
 * run, so the plans of several shards can go into one folder.
 */
function stemOf(root: string, deployment: string): string {
  const stem = (root === '.' ? [deployment] : [root, deployment]).map(escaped).join('@');
  // Tools pass over a hidden file, and take a name with a dash in front for a flag.
  return /^[.-]/.test(stem) || DEVICE_OF_WINDOWS.test(stem) ? percentEncoded(stem.charAt(0)) + stem.slice(1) : stem;
}

function escaped(name: string): string {
  return name.replace(/[^\w./-]/gu, percentEncoded).replaceAll('/', '+');
}

function percentEncoded(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}
