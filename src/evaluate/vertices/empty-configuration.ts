import { providerAddressOf } from '../../config/index.js';
import { isError, type Range } from '../../diagnostics/index.js';
import type { Provider } from '../../providers/index.js';
import { unconfiguredProvider } from '../messages/providers.js';
import { emptyConfig } from '../planning/describe-instance.js';
import type { Frame } from '../scope/frame.js';
import { askValidators } from '../validators.js';

/** A plan configures a provider even with no block, or an empty one, and fails on what the environment cannot give. */
export function checkEmptyConfiguration(frame: Frame, provider: Provider, subject: Range): void {
  const { inputs, graph, dialect, emptyConfigurations } = frame.walk;
  const { module } = graph.root;
  // Without a deployment, the folder may get its providers from a caller.
  if (inputs.isModule || !inputs.variableSet || module.mayHaveLost('provider') || emptyConfigurations.has(provider)) {
    return;
  }
  frame.visit.keep(() => emptyConfigurations.add(provider));
  frame.after(
    () => missingSettings(frame, provider),
    (missing) => {
      if (missing.length === 0) return;
      const hasBlock = [...module.providerConfigs.values()].some(
        ({ localName }) => providerAddressOf(module, localName, dialect) === provider.address,
      );
      // No pipeline writes a block for a test.
      const problem = unconfiguredProvider(provider, missing, subject, hasBlock || inputs.harness !== undefined);
      frame.visit.diagnostics.push({ ...problem, stage: 'plan' });
    },
  );
}

/** The schema requires no argument that the environment may set. A validator may, so it counts only for blocks. */
async function missingSettings(frame: Frame, provider: Provider): Promise<string[]> {
  const { attributes, blocks } = provider.configSchema();
  const body = { provider, mode: 'provider', type: '', config: emptyConfig(provider) } as const;
  const answer = blocks.size > 0 ? await askValidators(frame, body) : [];
  const refused = new Set('kind' in answer ? [] : answer.filter(isError).map(({ path }) => path[0]));
  return [
    ...[...attributes].filter(([, { required }]) => required),
    ...[...blocks].filter(([name, { minItems }]) => minItems > 0 || refused.has(name)),
  ].map(([name]) => name);
}
