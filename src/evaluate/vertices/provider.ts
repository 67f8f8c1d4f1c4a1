import type { ProviderVertex } from '../../graph/index.js';
import { isEmptyBody } from '../../hcl/index.js';
import { decodeBody } from '../body/decode.js';
import { withoutDeprecatedArguments } from '../body/marks.js';
import { emptyConfig } from '../planning/describe-instance.js';
import { enter, expand } from '../scope/expansion.js';
import type { Frame } from '../scope/frame.js';

/** Checks a provider block that something uses. An empty one is left to the environment, as in the reference tools. */
export function visitProvider(outer: Frame, { name, config, schemas }: ProviderVertex): void {
  if (!schemas) return;
  const { provider, layout } = schemas;
  if (isEmptyBody(config.body)) {
    if (provider) outer.module.providers.set(name, { provider, block: config, config: emptyConfig(provider) });
    return;
  }
  const expansion = expand(outer, config.forEach && { kind: 'for_each', expression: config.forEach }, 'on-load');
  for (const member of expansion.members) {
    const frame = enter(outer, expansion, member).within({});
    const value = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout, provider));
    if (!provider || frame.errors > 0) continue;
    if (!config.forEach) outer.module.providers.set(name, { provider, block: config, config: value });
    const body = { provider, layout, header: config.header, mode: 'provider', type: '', config: value } as const;
    frame.walk.questions.push({ frame, body });
  }
}
