import { Concealer, spell } from '../../display/index.js';
import { describeAddress } from '../../plan/index.js';
import { defineRule } from '../rule.js';

export const targetChanged = defineRule({
  code: 'target-changed',
  topic: 'What a change does',
  meaning:
    'The change points a provider at another account, subscription or region, where a plan does not find the objects and so creates them again; undo it, or move the objects first.',
  reads: 'comparison',
  stage: 'change',
  severity: 'warning',
  check({ plan }, report) {
    const concealer = new Concealer([]);
    for (const { address, instance, relocation } of plan.changes) {
      if (!instance || !relocation) continue;
      const { what, sure } = relocation;
      const [before, after] = [relocation.before, relocation.after].map((value) => spell(concealer.conceal({ value })));
      const fact = sure
        ? `The provider now works in the ${what} ${after ?? ''}, and not in ${before ?? ''}. A plan does not find the objects there,`
        : `The provider may now work in another ${what}. If it does, a plan does not find the objects there,`;
      const { resource, provider } = instance;
      const isSwitched = resource.providerIsExplicit && relocation.formerAlias !== provider?.block?.alias;
      report({
        summary: sure ? `Objects are looked for in another ${what}` : `Objects may be looked for in another ${what}`,
        detail: `${fact} so it creates them again and leaves the old ones behind. If that is not meant, undo the change.`,
        subject: isSwitched ? resource.provider.range : (provider?.block?.header ?? resource.header),
        instances: [describeAddress(address)],
      });
    }
  },
});
