import type { ProviderVertex } from '../../graph/index.js';
import { isEmptyBody } from '../../hcl/index.js';
import { decodeBody } from '../body/decode.js';
import { withoutDeprecatedArguments } from '../body/marks.js';
import { enter, expand } from '../expansion.js';
import type { Frame } from '../frame.js';

/** Checks a provider block that something uses. An empty one is left to the environment, as in the reference tools. */
export function visitProvider(outer: Frame, { config, schemas }: ProviderVertex): void {
  if (!schemas || isEmptyBody(config.body)) return;
  const { provider, layout } = schemas;
  const expansion = expand(outer, config.forEach && { kind: 'for_each', expression: config.forEach }, 'on-load');
  for (const member of expansion.members) {
    const frame = enter(outer, expansion, member).within({});
    const value = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout, provider));
    if (!provider || frame.errors > 0) continue;
    const body = { provider, layout, header: config.header, mode: 'provider', type: '', config: value } as const;
    frame.walk.questions.push({ frame, body });
  }
}
