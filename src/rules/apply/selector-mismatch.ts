import { listOf, quote } from '../../diagnostics/index.js';
import { childAt, convert, isNotNull, types } from '../../values/index.js';
import { defineRule } from '../rule.js';
import type { Argument } from './argument.js';
import { Inventory } from './cloud-object.js';
import { workloadOf, type Workload } from './kubernetes/workloads.js';

/** One thing that a selector asks of a label. */
interface Requirement {
  readonly argument: Argument;
  readonly key: string | undefined;
  readonly operator: string | undefined;
  /** Each is undefined where it is not known. */
  readonly values: readonly (string | undefined)[];
}

/** The API server refuses a workload whose selector would not find its own pods. */
export const selectorMismatch = defineRule({
  code: 'selector-mismatch',
  topic: 'What apply rejects',
  meaning: "A Kubernetes workload's selector does not match the labels of its pod template; make the two agree.",
  reads: 'plan',
  stage: 'apply',
  severity: 'warning',
  check(plan, report) {
    for (const object of Inventory.of(plan).certain) {
      const workload = workloadOf(object);
      if (!workload) continue;
      const { labels } = workload;
      const unmet = requirementsOf(workload).flatMap((requirement) => {
        const flaw = flawOf(requirement, labels);
        return flaw === undefined ? [] : { argument: requirement.argument, flaw };
      });
      const [first] = unmet;
      if (!first) continue;
      const isSecret = labels.isSecret || unmet.some(({ argument }) => argument.isSecret);
      const flaws = isSecret
        ? 'the labels of its pod template do not match its selector'
        : `its pod template ${listOf(unmet.map(({ flaw }) => flaw))}`;
      const detail = `The cluster refuses this workload, since ${flaws}. Make the selector and the labels agree.`;
      const related = object.placesOf(labels, "The template's labels");
      report(object.violation(first.argument, 'Selector does not match the template', detail, related));
    }
  },
});

/** A manifest may hold numbers and bools where the server takes text. */
function textOf({ value }: Argument): string | undefined {
  const text = convert(value, types.string);
  return text.kind === 'string' ? text.value : undefined;
}

function requirementsOf({ wanted, expressions }: Workload): Requirement[] {
  const ofLabels = wanted.all('*key').flatMap(({ known: key }) => {
    // An unknown value may turn out null, which leaves the label out.
    const argument = key === undefined ? undefined : wanted.get(key);
    return argument && isNotNull(argument.value) ? { argument, key, operator: 'In', values: [textOf(argument)] } : [];
  });
  const ofExpressions = expressions.map((argument) => ({
    argument,
    key: argument.get('key').known,
    operator: argument.get('operator').known,
    values: argument.all('values.*').map(textOf),
  }));
  return [...ofLabels, ...ofExpressions];
}

/** Goes on from "its pod template". Undefined when the requirement is met, or may be. */
function flawOf({ key, operator, values }: Requirement, labels: Argument): string | undefined {
  if (!key || labels.value.kind === 'unknown') return undefined;
  if (childAt(labels.value, key) === undefined) {
    return operator === 'In' || operator === 'Exists' ? `lacks the label ${quote(key)}` : undefined;
  }
  const text = textOf(labels.get(key));
  if (text === undefined) return undefined;
  const has = `has ${quote(text)} for the label ${quote(key)}`;
  if (operator === 'DoesNotExist' || (operator === 'NotIn' && values.includes(text))) {
    return `${has}, which the selector rules out`;
  }
  const known = values.filter((value) => value !== undefined);
  const isOutside = operator === 'In' && known.length > 0 && known.length === values.length && !known.includes(text);
  return isOutside ? `${has}, where the selector asks for ${listOf(known.map(quote), 'or')}` : undefined;
}
