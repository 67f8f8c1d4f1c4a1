import { lstatSync } from 'node:fs';
import { CONFIG_FILE, type Deployment, type Root } from '../deployments/index.js';
import { counted, listOf, quote } from '../diagnostics/index.js';
import { writeBody, type WritableItem } from '../hcl/index.js';
import { absolutePath, createFile, relativePath } from '../host/index.js';
import { resolveSettings, UsageError, type Options } from '../options/index.js';
import { stringValue, tupleValue, type Value } from '../values/index.js';
import type { Generated } from './generate.js';
import { selectForListing } from './list-deployments.js';

const BLANK = { kind: 'blank' } as const;
const INTRODUCTION = `How the roots of this repository are deployed. tfwalk guessed this from the files: correct it.
What fails in a deployment that is declared here is an error. Variable files start at the root, and later ones win.`;
const EXAMPLE = `Nothing had to be guessed. To declare deployments:

roots "environments/*" {
  deployment {
    for_each  = ["staging", "production"]
    workspace = each.key
    var_files = ["\${each.key}.tfvars"]
  }
}`;

/** Writes .tfwalk.hcl at the top of the repository, declaring the deployments that discovery guessed. */
export async function init(options: Options): Promise<Generated> {
  const { repositoryDirectory, workingDirectory } = resolveSettings(options);
  const path = absolutePath(repositoryDirectory, CONFIG_FILE);
  const shown = relativePath(workingDirectory, path);
  const taken = new UsageError(`${quote(shown)} is already there. Edit it, or delete it to start again.`);
  if (lstatSync(path, { throwIfNoEntry: false })) throw taken;
  const { selection, report } = await selectForListing({ ...options, recursive: true });
  const roots = selection.roots.filter(
    (root) => root.repositoryDirectory === repositoryDirectory && root.deployments.some(({ guessed }) => guessed),
  );
  const exclude = (options.exclude ?? []).map((glob) =>
    relativePath(repositoryDirectory, absolutePath(workingDirectory, glob)),
  );
  const items: WritableItem[] = [
    { kind: 'comment', text: roots.length > 0 ? INTRODUCTION : EXAMPLE },
    BLANK,
    { kind: 'comment', text: 'Folders and variable files to leave out, such as snippets in documentation.' },
    { kind: 'attribute', name: 'exclude', value: stringList(exclude) },
    ...roots.flatMap((root) => [BLANK, rootsBlock(root)]),
  ];
  if (!createFile(path, writeBody(items))) throw taken;
  const count = roots.flatMap(({ deployments }) => deployments).length;
  const text = `Wrote ${shown} with ${counted(count, 'deployment')} of ${counted(roots.length, 'root')}. Read it, correct it and commit it.\n`;
  // The file is written, so a variable file that does not parse is for `validate` to report.
  return { text, report: { ...report, failureReason: undefined } };
}

function rootsBlock({ directory, repositoryDirectory, deployments }: Root): WritableItem {
  const items = deployments.flatMap((deployment) => [BLANK, deploymentBlock(deployment, directory)]).slice(1);
  return { kind: 'block', type: 'roots', labels: [relativePath(repositoryDirectory, directory)], items };
}

function deploymentBlock({ name, varFiles, workspace, values = [] }: Deployment, directory: string): WritableItem {
  const argumentValues = {
    name: stringValue(name),
    var_files: varFiles.length > 0 ? stringList(varFiles.map((path) => relativePath(directory, path))) : undefined,
    workspace: workspace === undefined ? undefined : stringValue(workspace),
  };
  const items = Object.entries(argumentValues).flatMap(([name, value]): WritableItem[] =>
    value ? [{ kind: 'attribute', name, value }] : [],
  );
  const unset = listOf(values.map((value) => value.name));
  if (unset !== '') items.push({ kind: 'comment', text: `Add "variables" with a real value for ${unset}.` });
  return { kind: 'block', type: 'deployment', labels: [], items };
}

function stringList(texts: readonly string[]): Value {
  return tupleValue(texts.map(stringValue));
}
