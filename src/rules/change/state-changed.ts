import { defineRule } from '../rule.js';

export const stateChanged = defineRule({
  code: 'state-changed',
  topic: 'What a change does',
  meaning:
    'The change gives a deployment another state address, so a plan creates everything again and leaves the old objects behind; migrate the state first, or undo the change.',
  reads: 'state-address',
  stage: 'change',
  severity: 'warning',
  check({ move }, report) {
    if (!move) return;
    const { what, before, after, sure, range } = move;
    const values = before !== undefined && after !== undefined && before !== after ? ` from ${before} to ${after}` : '';
    const fact = sure
      ? `The ${what} of this deployment's state changes${values}. A plan finds no state there,`
      : `The ${what} of this deployment's state may change${values}. If it does, a plan finds no state there,`;
    const migration =
      what === 'workspace'
        ? 'run "terraform state pull" in the old workspace and "terraform state push" in the new one'
        : 'run "terraform init -migrate-state" where the old backend is initialized';
    report({
      summary: sure ? 'State address changes' : 'State address may change',
      detail: `${fact} so it creates everything again and leaves the old objects behind. To keep them, ${migration} before you apply.`,
      subject: range,
    });
  },
});
