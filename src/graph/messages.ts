import type { Dialect, Module, ModuleNode, ProviderReference } from '../config/index.js';
import {
  didYouMean,
  error,
  listOf,
  quote,
  suggest,
  withDoubt,
  type Diagnostic,
  type Range,
} from '../diagnostics/index.js';
import type { Call } from '../hcl/index.js';

const MOST_LINKS_NAMED = 12;

export interface Link {
  readonly from: string;
  readonly to: string;
  /** Absent for an order that no text asks for, such as a module's contents after its call. */
  readonly reference: Range | undefined;
}

export function cycle(links: readonly Link[], fallback: Range): Diagnostic {
  const named = links.slice(0, MOST_LINKS_NAMED);
  const more = links.length > named.length ? [`${links.length - named.length} more`] : [];
  const members = named.map(({ from }) => from);
  const [first, ...others] = named.flatMap(({ from, to, reference }) =>
    reference ? [{ message: `${from} needs ${to}`, range: reference }] : [],
  );
  const chain = listOf([...named.map(({ from, to }) => `${from} needs ${to}`), ...more]);
  const detail = `None of these can be worked out first: ${chain}. Remove one of the references.`;
  return error('cycle', `Cycle: ${[...members, ...more].join(', ')}`, detail, first?.range ?? fallback, {
    related: others,
    cycle: [...members, ...more],
  });
}

function missingConfiguration(summary: string, reference: ProviderReference, declared: Iterable<string>): Diagnostic {
  const { localName, alias = '', range } = reference;
  const { hint, fix } = suggest(`${localName}.${alias}`, declared, range);
  const detail = `This module has no provider ${quote(localName)} block with alias ${quote(alias)}, and is passed none.${hint}`;
  return error('undeclared-provider', summary, detail, range, { fix });
}

export function providerConfigMissing(reference: ProviderReference, declared: Iterable<string>): Diagnostic {
  return missingConfiguration('Provider configuration not present', reference, declared);
}

export function passedProviderMissing(node: ModuleNode, address: string, reference: ProviderReference): Diagnostic {
  const summary = `missing provider ${node.address}${node.address && '.'}provider["${address}"].${reference.alias ?? ''}`;
  return missingConfiguration(summary, reference, node.module.providerConfigs.keys());
}

export function passedDefaultMissing(
  node: ModuleNode,
  address: string,
  { localName, range }: ProviderReference,
): Diagnostic {
  const summary = `missing provider ${node.address}${node.address && '.'}provider["${address}"]`;
  const advice = node.call
    ? `Name it in the "providers" of the call that makes ${node.address}, since one that is inherited cannot be passed on.`
    : 'Add it to required_providers, or add a provider block.';
  const detail = `This module passes on the provider ${quote(localName)}, but has no such configuration. ${advice}`;
  const related = node.call && [{ message: 'The call is here', range: node.call.header }];
  return error('undeclared-provider', summary, detail, range, { related });
}

export function functionOfUndeclaredProvider(
  call: Call,
  localName: string,
  module: Module,
  dialect: Dialect,
): Diagnostic {
  const hint = didYouMean(localName, module.requiredProviders.keys());
  const detail = `To call its functions, name ${quote(localName)} in this module's required_providers.${hint}`;
  return error('unknown-function', dialect.titles.undeclaredFunctionProvider, detail, call.nameRange);
}

export function passedOver(unsupported: Diagnostic): Diagnostic {
  return withDoubt(unsupported, 'merged-block');
}

function invalidDynamicBlock(summary: string, detail: string, subject: Range): Diagnostic {
  return error('invalid-dynamic-block', summary, detail, subject);
}

export function dynamicWithoutContent(subject: Range): Diagnostic {
  const detail = 'Add a "content" block, which holds the body of each block that is made.';
  return invalidDynamicBlock('Missing dynamic content block', detail, subject);
}

export function dynamicWithExtraContent(subject: Range): Diagnostic {
  const detail = 'A dynamic block takes one "content" block. Merge this one into the first.';
  return invalidDynamicBlock('Extraneous dynamic content block', detail, subject);
}

export function iteratorNotAName(subject: Range): Diagnostic {
  return invalidDynamicBlock('Invalid dynamic iterator name', 'Write the iterator as one bare name.', subject);
}

export function iteratorNotStatic(subject: Range): Diagnostic {
  return invalidDynamicBlock('Invalid expression', 'Write the iterator as one bare name, without quotes.', subject);
}

export function wrongLabelCount(type: string, tooMany: boolean, subject: Range): Diagnostic {
  const summary = `${tooMany ? 'Extraneous' : 'Insufficient'} dynamic block label${tooMany ? '' : 's'}`;
  return invalidDynamicBlock(summary, `Each ${quote(type)} block takes one label: list exactly one.`, subject);
}

export function unknownDynamicType(type: string, known: Iterable<string>, subject: Range): Diagnostic {
  const { hint, fix } = suggest(type, known, subject);
  const detail = `There is no block type ${quote(type)} here for a dynamic block to make.${hint}`;
  return error('unsupported-block', 'Unsupported block type', detail, subject, { fix });
}
