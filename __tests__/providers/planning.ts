import type { Provider } from '../../src/providers/index.js';
import {
  childValues,
  identityOf,
  isMapping,
  isSequence,
  mapChildren,
  MARK,
  num,
  standingFor,
  stringValue,
  types,
  unknownValue,
  withMarks,
  type Value,
} from '../../src/values/index.js';
import { configOf, valueOf } from './harness.js';

type Answer = Awaited<ReturnType<Provider['plan']>>;

/** An HCL object, in which "?name" is unknown to us, "!name" unknown until apply, and "#text" private. */
function argumentsOf(source: string): Record<string, Value> {
  const read = (value: Value): Value => {
    if (value.kind !== 'string') return mapChildren(value, read);
    const [sign, name] = [value.value[0], value.value.slice(1)];
    if (sign === '#') return withMarks(stringValue(name), MARK.private);
    if (sign !== '?' && sign !== '!') return value;
    return standingFor({ ...unknownValue(types.dynamic), untilApply: sign === '!' }, { kind: 'input', name });
  };
  const body = read(valueOf(source));
  return isMapping(body) ? Object.fromEntries(body.entries) : {};
}

/** Plans from HCL objects. A type that starts with `data.` is read. */
export class Plans {
  readonly provider: Provider;

  constructor(provider: Provider) {
    this.provider = provider;
  }

  create(name: string, source: string, settings = '{}', prior?: { value: Value; source: string }): Promise<Answer> {
    const [mode, type] = name.startsWith('data.') ? (['data', name.slice(5)] as const) : (['managed', name] as const);
    const schema = this.provider.schema(mode, type);
    if (!schema) throw new Error(`No schema for ${name}`);
    return this.provider.plan({
      mode,
      type,
      config: configOf(schema, argumentsOf(source)),
      providerConfig: configOf(this.provider.configSchema(), argumentsOf(settings)),
      prior: prior && {
        value: prior.value,
        config: configOf(schema, argumentsOf(prior.source)),
        isSame: (a, b) => identityOf(a) !== undefined && identityOf(a) === identityOf(b),
      },
    });
  }

  async update(type: string, before: string, after: string, settings = '{}', newSettings = settings): Promise<Answer> {
    const created = await this.create(type, before, settings);
    if (created.kind !== 'planned') throw new Error(JSON.stringify(created));
    const value = standingFor(created.value, {
      kind: 'attribute',
      object: { address: 'old', type: 'old', serial: 1 },
      path: [],
    });
    return this.create(type, after, newSettings, { value, source: before });
  }
}

/** The planned attributes as plain data, with the signs of `argumentsOf`; or why there are none. */
export function attributesOf(answer: Answer): unknown {
  if (answer.kind === 'planned') return plain(answer.value);
  return answer.kind === 'rejected'
    ? answer.problems.map(({ summary }) => summary)
    : { unanswered: answer.reason, failed: answer.failed };
}

/** As `none`, `update a b` or `replace a`. */
export function actionOf(answer: Answer): unknown {
  if (answer.kind !== 'planned') return attributesOf(answer);
  if (answer.requiresReplace.length > 0)
    return `replace ${[...new Set(answer.requiresReplace.map(([name]) => name))].sort().join(' ')}`;
  return answer.changed.length > 0 ? `update ${[...answer.changed].sort().join(' ')}` : 'none';
}

function plain(value: Value): unknown {
  if (value.kind === 'unknown') {
    const term = value.standsFor;
    const name =
      term?.kind === 'input'
        ? term.name
        : term?.kind === 'attribute'
          ? [term.object.address, ...term.path].join('.')
          : '';
    return (value.untilApply ? '!' : '?') + name;
  }
  if (value.kind === 'string') return (value.marks & MARK.private ? '#' : '') + value.value;
  if (value.kind === 'number') return Number(num.format(value.value));
  if (isSequence(value)) return childValues(value).map(plain);
  if (isMapping(value))
    return Object.fromEntries([...value.entries].map(([name, part]) => [name, plain(withMarks(part, value.marks))]));
  return value.kind === 'bool' ? value.value : null;
}
