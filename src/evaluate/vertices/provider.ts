import { quote, type Range } from '../../diagnostics/index.js';
import type { ProviderVertex } from '../../graph/index.js';
import { isEmptyBody } from '../../hcl/index.js';
import type { Provider } from '../../providers/index.js';
import { isMapping, resultOfForm, tupleValue, UNKNOWN, type Value } from '../../values/index.js';
import { decodeBody } from '../body/decode.js';
import { withoutDeprecatedArguments } from '../body/marks.js';
import { emptyConfig } from '../planning/describe-instance.js';
import { enter } from '../scope/expansion.js';
import { failedValue } from '../scope/failure.js';
import type { Frame } from '../scope/frame.js';
import { validateLater } from '../validators.js';
import { checkEmptyConfiguration } from './empty-configuration.js';

/** Checks a provider block that something uses. An empty one is left to the environment, as in the reference tools. */
export function validateProvider(outer: Frame, { name, config, schemas }: ProviderVertex): void {
  if (!schemas) return;
  const { provider, layout } = schemas;
  const keep = (value: Value): void => {
    const { providers, path: module } = outer.module;
    if (provider) outer.visit.keep(() => providers.set(name, { provider, block: config, module, config: value }));
  };
  if (isEmptyBody(config.body)) {
    if (provider) keep(emptyConfig(provider));
    return;
  }
  const expansion = outer.stage.expand(
    outer,
    config.forEach && { kind: 'for_each', expression: config.forEach },
    'on-load',
  );
  const values = expansion.members.map((member) => {
    const frame = enter(outer, expansion, member).within({ names: outer.walk.inputs.harness?.namesIn(config) });
    const value = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout, provider));
    if (!provider || frame.errors > 0) return failedValue(frame, layout);
    noteArgumentsLeftOut(frame, provider, value, config.header);
    validateLater(frame, { provider, layout, header: config.header, mode: 'provider', type: '', config: value });
    return value;
  });
  // It is not worked out which instance a resource uses.
  keep(config.forEach ? resultOfForm('instances', [tupleValue(values)], UNKNOWN) : (values[0] ?? UNKNOWN));
}

function noteArgumentsLeftOut(frame: Frame, provider: Provider, body: Value, subject: Range): void {
  for (const [name, { mayComeFromEnvironment }] of provider.configSchema().attributes) {
    if (!mayComeFromEnvironment || !isMapping(body) || body.entries.get(name)?.kind !== 'null') continue;
    const reason = 'The provider requires it, but may take it from the environment where the configuration runs.';
    frame.visit.unchecked.push({ what: `That ${quote(name)} is set`, reason, subject, failed: false });
  }
}

export function planProvider(frame: Frame, vertex: ProviderVertex): void {
  const { config, schemas } = vertex;
  validateProvider(frame, vertex);
  if (schemas?.provider && config.alias === undefined && !config.isMock && isEmptyBody(config.body)) {
    checkEmptyConfiguration(frame, schemas.provider, config.header);
  }
}
