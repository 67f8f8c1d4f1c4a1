import type { Examination } from '../examination.js';

/** All that the code declares, or did in the base, by two steps of its address: `aws_vpc.main`, `module.network`. */
export function declaredNames({ modules, predictions = [] }: Examination): string[] {
  const ofCode = modules.flatMap(({ module: { resources, calls, variables, locals } }) => [
    ...resources.keys(),
    ...Array.from(calls.keys(), (name) => `module.${name}`),
    ...Array.from(variables.keys(), (name) => `var.${name}`),
    ...Array.from(locals.keys(), (name) => `local.${name}`),
  ]);
  const ofChanges = predictions.flatMap(({ changes }) =>
    changes.flatMap(({ block }) => block.match(/[^.]+\.[^.]+/g) ?? []),
  );
  return [...ofCode, ...ofChanges].map((name) => name.split('.').slice(-2).join('.'));
}
