import { isError, type Diagnostic, type Range, type Unchecked } from '../diagnostics/index.js';

function placeKey({ file, start }: Range): string {
  return `${file.path}:${start}`;
}

/** One diagnostic for each problem, however many instances, variable sets and stages meet it. */
export function mergeDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const groups = new Map<string, Diagnostic[]>();
  const failsValidation = new Set<string>();
  const validated = new Set<string>();
  for (const diagnostic of diagnostics) {
    const { subject, summary, code, detail, stage } = diagnostic;
    const place = placeKey(subject);
    if (stage === 'plan' && (failsValidation.has(place) || validated.has(`${place} ${summary}`))) continue;
    if (stage !== 'plan') validated.add(`${place} ${summary}`);
    if (stage !== 'plan' && isError(diagnostic)) failsValidation.add(place);
    // What an expression fails with differs by instance, and is still one mistake. Two rules on one value are two.
    const told = stage === 'plan' && !isOneOfSeveral(diagnostic) ? '' : (ruleOf(diagnostic) ?? detail);
    const key = [
      place,
      code,
      stage === 'plan' && code === 'provider-validation' ? shapeOf(summary) : summary,
      told,
    ].join('\n');
    const group = groups.get(key);
    if (group) group.push(diagnostic);
    else groups.set(key, [diagnostic]);
  }
  return [...groups.values()].flatMap(combine);
}

function isOneOfSeveral({ code }: Diagnostic): boolean {
  return code === 'variable-rule-failed' || code === 'missing-argument';
}

function ruleOf({ code, related }: Diagnostic): string | undefined {
  return code === 'variable-rule-failed' && related?.[0] ? placeKey(related[0].range) : undefined;
}

/** Providers often put the rejected value in the title. */
function shapeOf(summary: string): string {
  return summary.replace(/, got.*$/s, '');
}

function combine(group: readonly Diagnostic[]): Diagnostic[] {
  const first = group.find(isError) ?? group[0];
  if (!first || first.stage !== 'plan') return first ? [first] : [];
  const alike = group.filter(({ severity }) => severity === first.severity);
  const related = new Map(alike.flatMap((each) => each.related ?? []).map((place) => [placeKey(place.range), place]));
  return [
    {
      ...first,
      instances: [...new Set(alike.flatMap(({ instances }) => instances ?? []))],
      variableSets: [...new Set(alike.flatMap(({ variableSets }) => variableSets ?? []))],
      related: [...related.values()].slice(0, MOST_RELATED),
    },
  ];
}

const MOST_RELATED = 6;

export function mergeUnchecked(items: readonly Unchecked[]): Unchecked[] {
  const distinct = new Map<string, Unchecked>();
  for (const item of items) {
    const key = `${item.what}\n${item.what.startsWith('The validators') ? '' : placeKey(item.subject)}`;
    if (!distinct.has(key)) distinct.set(key, item);
  }
  return [...distinct.values()];
}
