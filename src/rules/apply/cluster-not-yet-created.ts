import { groupBy } from '../../diagnostics/index.js';
import { bodySchema, readPartialBody } from '../../hcl/index.js';
import type { Plan } from '../../plan/index.js';
import { holdsPending } from '../../values/index.js';
import { defineRule, type Violation } from '../rule.js';
import { Inventory } from './cloud-object.js';

/** The provider's arguments that say where the cluster is. It passes over one that is unknown. */
const WAYS_TO_CLUSTER = ['host', 'config_path', 'config_paths'];

/** A `kubernetes_manifest` asks its cluster for a schema while it is planned, so the cluster must be there by then. */
export const clusterNotYetCreated = defineRule({
  code: 'cluster-not-yet-created',
  reads: 'plan',
  stage: 'plan',
  severity: 'warning',
  check(plan, report) {
    for (const violation of manifestsWithoutCluster(plan)) report(violation);
  },
});

/** A base tells whether the cluster exists. */
export const clusterComesWithChange = defineRule({
  code: 'cluster-not-yet-created',
  reads: 'comparison',
  stage: 'plan',
  severity: 'error',
  check({ plan, baseRoot }, report) {
    for (const violation of baseRoot ? manifestsWithoutCluster(plan) : []) report(violation);
  },
});

/** One violation for each configuration of the provider, however many manifests use it. */
function manifestsWithoutCluster(plan: Plan): Violation[] {
  const manifests = Inventory.of(plan).certain.filter(({ type }) => type === 'kubernetes_manifest');
  return [...groupBy(manifests, ({ instance }) => instance.provider).values()].flatMap((users) => {
    const [first] = users;
    const block = first?.instance.provider?.block;
    if (!first || !block) return [];
    const ways = WAYS_TO_CLUSTER.filter((name) => first.provider.get(name).isSet);
    const [name] = ways;
    if (name === undefined || !ways.every((each) => holdsPending(first.provider.get(each).value))) return [];
    const written = readPartialBody(block.body, bodySchema({ optional: [name] }), []).attributes.get(name);
    const outcome =
      plan.state === 'unknown'
        ? `This ${name} is not known until the cluster exists, so a plan fails unless it does already.`
        : `This ${name} is known only after apply, so the plan fails.`;
    return {
      summary: 'Manifest planned before its cluster exists',
      detail: `A kubernetes_manifest needs its cluster while it is planned. ${outcome} Create the cluster in a root or an apply of its own, or use a resource that waits for it, such as helm_release.`,
      subject: written?.expression.range ?? block.header,
      related: [{ message: `${first.address} uses this provider`, range: first.instance.resource.header }],
      instances: users.map(({ address }) => address),
      severity: plan.state === 'unknown' ? 'warning' : 'error',
    };
  });
}
