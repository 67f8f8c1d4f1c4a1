import { BUILT_IN_PROVIDER } from '../../config/index.js';
import { withSensitiveParts } from '../../evaluate/index.js';
import { readAttributes } from '../../hcl/index.js';
import { describeAddress, type Plan, type PlannedProvider } from '../../plan/index.js';
import { childValues, operandsIn, types, UNKNOWN, unknownValue, type Value } from '../../values/index.js';
import { metaOf, type NamedSubject } from './subject.js';

/** One for each configuration of a provider. Where no block declares it, the first resource that uses it stands for it. */
export function providerSubjects({ providers, instances }: Plan, isModule: boolean): NamedSubject[] {
  return providers.flatMap((planned) => {
    const { provider, block, module } = planned;
    const user = block ? undefined : instances.find((each) => each.provider === planned)?.resource;
    const header = block?.header ?? user?.header;
    if (!header || provider.address === BUILT_IN_PROVIDER) return [];
    const [, namespace, type = ''] = provider.address.split('/');
    const [name = type, alias] = [block?.localName ?? user?.provider.localName, block?.alias];
    const version = provider.substituteFor === undefined ? provider.version : undefined;
    const meta = {
      alias,
      name,
      namespace,
      type,
      source: provider.address,
      version: version ?? unknownValue(types.string),
    };
    return (isModule && !block ? [UNKNOWN] : configurationsOf(planned)).map((config): NamedSubject => ({
      address: [describeAddress(module), 'provider', name, alias].filter(Boolean).join('.'),
      header,
      names: [type, name],
      attrs: withSensitiveParts(config, provider.configSchema()),
      meta: metaOf(meta),
      argumentAt(root, [argument = '']) {
        const written = block && root === 'attrs' ? readAttributes(block.body, []).get(String(argument)) : undefined;
        return written && { range: written.expression.range };
      },
    }));
  });
}

/** OpenTofu's `for_each` makes several of one block. */
function configurationsOf({ config }: PlannedProvider): readonly Value[] {
  const [instances] = operandsIn('instances', config) ?? [];
  return instances ? childValues(instances) : [config];
}
