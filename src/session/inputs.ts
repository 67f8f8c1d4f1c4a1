import { VariableReader, type RawInput, type VariableLayer, type VariableSet } from '../config/index.js';
import type { Deployment, GivenValue, OpenUnit, SavedRange, Root } from '../deployments/index.js';
import { SourceFile, type Problems, type Range } from '../diagnostics/index.js';
import { evaluateConstant, parseExpression } from '../hcl/index.js';
import type { FileSystem } from '../host/index.js';
import type { Run, Settings } from '../options/index.js';
import { EMPTY_STATE, type State } from '../plan/index.js';
import { MARK, UNKNOWN, withMarks } from '../values/index.js';

/** A deployment with its values read. */
export interface DeploymentInputs {
  /** Undefined for a root that has none, whose variables may then stay unknown. */
  readonly deployment: Deployment | undefined;
  readonly variableSet: VariableSet;
}

/** One for each deployment of a root, and at least one. */
export function readInputs(
  { directory, deployments }: Root,
  files: FileSystem,
  { settings, host }: Run,
  problems: Problems,
  unit?: OpenUnit,
): [DeploymentInputs, ...DeploymentInputs[]] {
  const reader = new VariableReader(
    files,
    {
      ...settings,
      directory: unit?.loading.directory ?? directory,
      wouldIgnore: (path) => host.wouldIgnore(path),
    },
    problems,
  );
  const rangeOf = rangeFinder(files);
  const [first, ...others] = deployments.map((deployment) => {
    const entries = deployment.values?.map((value) => [value.name, rawInputOf(value, rangeOf, files)] as const) ?? [];
    const own = unit?.layers;
    const given: VariableLayer = {
      entries: [...(own?.given?.entries ?? []), ...entries],
      isComplete: !deployment.isPartial,
    };
    const varFiles = [...(own?.varFiles ?? []), ...deployment.varFiles];
    const set = reader.read({ name: deployment.name, lowest: own?.lowest, varFiles, given });
    return { deployment, variableSet: { ...set, files: set.files.map((path) => unit?.files.originOf(path) ?? path) } };
  });
  return [first ?? { deployment: undefined, variableSet: reader.read() }, ...others];
}

function rawInputOf(given: GivenValue, rangeOf: (place: SavedRange) => Range, files: FileSystem): RawInput {
  const { name, text, isFlagText } = given;
  const range = rangeOf(given.valuePlace);
  const constant =
    text === undefined ? UNKNOWN : evaluateConstant(parseExpression(new SourceFile('<value>', text), []), []);
  const value = withMarks(constant, files.isPrivate(range.file.path) ? MARK.private : MARK.none);
  const attribute = {
    name,
    range,
    nameRange: rangeOf(given.namePlace),
    expression: { kind: 'literal', value, range },
  } as const;
  return { origin: 'file', attribute, value, plainText: isFlagText ? text : undefined };
}

export function rangeFinder(files: FileSystem): (place: SavedRange) => Range {
  const sources = new Map<string, SourceFile>();
  return ({ path, start, end }) => {
    let file = sources.get(path);
    if (file === undefined) {
      const bytes = files.read(path);
      const text = typeof bytes === 'string' ? '' : new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
      sources.set(path, (file = new SourceFile(path, text)));
    }
    return { file, start, end };
  };
}

/** What is taken to exist where there is no base to tell. */
export function assumedState({ emptyState }: Settings): State {
  return emptyState ? EMPTY_STATE : 'unknown';
}
