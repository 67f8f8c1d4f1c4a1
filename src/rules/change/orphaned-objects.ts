import { providerAddressOf, type ModuleNode, type ProviderConfig } from '../../config/index.js';
import { describeAddress, hasAddress, nodeAt } from '../../plan/index.js';
import { defineRule } from '../rule.js';
import { blockInHead } from './destructions.js';

/** To destroy or forget an object, a plan needs the provider configuration that made it. */
export const orphanedObjects = defineRule({
  code: 'undeclared-provider',
  reads: 'comparison',
  stage: 'change',
  severity: 'error',
  check(comparison, report) {
    const { changes, plan, baseRoot } = comparison;
    for (const change of changes) {
      const provider = change.stored?.provider;
      if (!provider?.declaration || !change.sure || blockInHead(change, comparison)) continue;
      const { module, alias } = provider.declaration;
      // The root always has a default configuration, if only an empty one.
      if (module.length === 0 && alias === undefined) continue;
      const blockIn = (root: ModuleNode | undefined): ProviderConfig | undefined => {
        const holder = root && nodeAt(root, module)?.module;
        const blocks = [...(holder?.providerConfigs.values() ?? [])];
        return (
          holder &&
          blocks.find(
            (each) =>
              each.alias === alias && providerAddressOf(holder, each.localName, plan.dialect) === provider.address,
          )
        );
      };
      const deleted = blockIn(baseRoot);
      const mayBeThere =
        hasAddress(plan.root, module, 'block') !== false &&
        nodeAt(plan.root.node, module)?.module.mayHaveLost('provider') !== false;
      if (!deleted || mayBeThere || blockIn(plan.root.node)) continue;
      report({
        summary: 'Provider configuration not present',
        detail:
          'The change deletes this provider configuration together with objects that it made, and a plan needs it to remove them. ' +
          'Keep the block until they are gone, and delete it in a later change.',
        subject: deleted.header,
        instances: [describeAddress(change.address)],
      });
    }
  },
});
