import { findOneRoot } from '../deployments/index.js';
import { noProblems } from '../diagnostics/index.js';
import { conclude, numberCopies, reportOf, type Examination, type RunReport } from '../findings/index.js';
import { buildGraph, toDot, toMermaid } from '../graph/index.js';
import { startRun, type Options, type Settings } from '../options/index.js';
import { examinationOf, RootLoader, withSession } from '../session/index.js';
import type { GraphFormat } from './formats.js';
import { variableTemplate } from './variable-template.js';

/** Text that was made from a root, and the problems that may have left gaps in it. */
export interface Generated {
  readonly text: string;
  readonly report: RunReport;
}

export async function drawGraph(options: Options, format: GraphFormat): Promise<Generated> {
  const run = startRun(options);
  const root = await findOneRoot(run);
  return withSession(run, async (session) => {
    const examiner = await session.examiner();
    const open = await examiner.loader.open(root, run.host);
    const prepared = await examiner.prepare(open);
    const { configuration, providers } = prepared;
    const graph = buildGraph(configuration.root, providers, configuration.dialect);
    const text = format === 'dot' ? toDot(graph) : toMermaid(graph);
    return generated(text, examinationOf(open, [prepared]), run.settings);
  });
}

/** A variable file to fill in. Only the root's own variables matter, so nothing is downloaded. */
export async function writeVariableFile(options: Options): Promise<Generated> {
  const { settings, host } = startRun(options);
  const loader = new RootLoader(settings, () => () => Promise.resolve(undefined));
  const open = await loader.open(await findOneRoot({ settings, host }), host);
  const loaded = await loader.load(open);
  const text = variableTemplate([...loaded.configuration.root.module.variables.values()]);
  // The file that the output is sent to may be among the variable files, and what it holds now does not matter.
  return generated(text, examinationOf({ ...open, problems: noProblems() }, [loaded]), settings);
}

/** No walk has said which values are sensitive, so the problems come without their lines. */
function generated(text: string, examination: Examination, settings: Settings): Generated {
  const report = reportOf(examination, settings.ignore);
  const findings = report.findings.map((finding) => ({ ...finding, snippet: { ...finding.snippet, code: '' } }));
  const roots = numberCopies([{ ...report, findings }]);
  return { text, report: conclude(settings, { roots, skippedRoots: [], notes: [] }) };
}
