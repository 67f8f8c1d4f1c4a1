import { isError, type Diagnostic, type Range, type Unchecked } from '../diagnostics/index.js';

const MOST_RELATED = 6;

/** A diagnostic of the walk. What one mistake fails with differs by instance, so its text cannot identify it. */
export interface Problem extends Diagnostic {
  /** Tells apart the plan-time problems of one code and place, such as two rules on one value. By default, the title. */
  readonly identity?: string;
  /** A failed condition. Authors put one that cannot hold in a block whose `count` is the real test. */
  readonly isGuard?: true;
}

export function placeKey({ file, start }: Range): string {
  return `${file.path}:${start}`;
}

/** One diagnostic for each problem, however many instances, variable sets and stages meet it. */
export function mergeDiagnostics(problems: readonly Problem[]): Diagnostic[] {
  const validated = problems.filter(({ stage }) => stage !== 'plan');
  const planned = problems.filter(({ stage }) => stage === 'plan');
  const failed = new Set(validated.filter(isError).map(({ subject }) => placeKey(subject)));
  const told = new Set(validated.map(titleAtPlace));
  const news = planned.filter((problem) => !failed.has(placeKey(problem.subject)) && !told.has(titleAtPlace(problem)));
  return [
    ...groupsOf(validated, ({ summary, detail, identity }) => `${summary}\n${detail}\n${identity ?? ''}`).map(
      ([first]) => first,
    ),
    ...groupsOf(news, ({ summary, identity }) => identity ?? summary).map(combine),
  ];
}

function titleAtPlace({ subject, summary }: Problem): string {
  return `${placeKey(subject)} ${summary}`;
}

type Group = [Problem, ...Problem[]];

function groupsOf(problems: readonly Problem[], identify: (problem: Problem) => string): Group[] {
  const groups = new Map<string, Group>();
  for (const problem of problems) {
    const key = `${placeKey(problem.subject)}\n${problem.code}\n${identify(problem)}`;
    const group = groups.get(key);
    if (group) group.push(problem);
    else groups.set(key, [problem]);
  }
  return [...groups.values()];
}

/** The gravest of a group, naming every instance and set for which it is as grave. */
function combine(group: Group): Diagnostic {
  const gravest = group.find(isError) ?? group[0];
  const alike = group.filter(({ severity }) => severity === gravest.severity);
  const related = new Map(alike.flatMap((each) => each.related ?? []).map((place) => [placeKey(place.range), place]));
  return {
    ...gravest,
    instances: [...new Set(alike.flatMap(({ instances }) => instances ?? []))],
    variableSets: [...new Set(alike.flatMap(({ variableSets }) => variableSets ?? []))],
    related: [...related.values()].slice(0, MOST_RELATED),
  };
}

export function mergeUnchecked(items: readonly Unchecked[]): Unchecked[] {
  return [...new Map(items.map((item) => [`${item.what}\n${placeKey(item.subject)}`, item])).values()];
}
