import type { Diagnostics } from '../../diagnostics/index.js';
import {
  arityProblem,
  callsOf,
  traversalsOf,
  type Attribute,
  type Call,
  type Expression,
  type Traversal,
} from '../../hcl/index.js';
import { policyFunctions, pluginOf, NOTHING_AROUND } from './functions.js';
import * as messages from './messages.js';
import { META_NAMES, type TeamPolicy, type SharedDeclarations } from './model.js';

/** By the name that a reference starts with, the names that may follow it. Undefined where only a schema can tell. */
type Visible = ReadonlyMap<string, readonly string[] | undefined>;

/**
 * Checks every reference and call of a file before anything is evaluated. Policies wrap most reads in `core::try`, which
 * would take a misspelt local or function for a missing value, and give a verdict on its default.
 */
export function checkNames(
  shared: SharedDeclarations,
  policies: readonly TeamPolicy[],
  diagnostics: Diagnostics,
): void {
  const inFile: Visible = new Map([
    ['input', [...shared.inputs.keys()]],
    ['local', [...shared.locals.keys()]],
    ['deployment', ['name', 'workspace']],
    ['root', ['path']],
  ]);
  const check = (expression: Expression, visible: Visible, policy?: TeamPolicy): void => {
    for (const traversal of traversalsOf(expression)) checkReference(traversal, visible, policy, diagnostics);
    for (const call of callsOf(expression)) checkCall(call, shared.plugins, diagnostics);
  };
  for (const { expression } of shared.locals.values()) check(expression, inFile);
  checkCycles(shared.locals, diagnostics);
  for (const policy of policies) {
    const visible: Visible = new Map([
      ...inFile,
      ['local', [...policy.locals.keys(), ...shared.locals.keys()]],
      ['attrs', undefined],
      ...(policy.kind === 'resource' ? [['prior_attrs', undefined] as const] : []),
      ['meta', META_NAMES[policy.kind]],
    ]);
    for (const expression of ownExpressionsOf(policy)) check(expression, visible, policy);
    checkCycles(policy.locals, diagnostics);
  }
}

/** Those in the policy's block. */
export function ownExpressionsOf({ level, filter, locals, enforcements }: TeamPolicy): Expression[] {
  return [
    level,
    filter,
    ...Array.from(locals.values(), ({ expression }) => expression),
    ...enforcements.flatMap(({ condition, message }) => [condition, message]),
  ].filter((expression) => expression !== undefined);
}

/** The name after the first dot of a reference. */
export function memberOf({ steps: [step] }: Traversal): string | undefined {
  if (step?.kind === 'index') return step.key.kind === 'string' ? step.key.value : undefined;
  return step?.name;
}

/** The names that an expression reads after `root`. */
export function membersRead(root: string, expression: Expression): string[] {
  return traversalsOf(expression).flatMap((traversal) => (traversal.root === root ? (memberOf(traversal) ?? []) : []));
}

function checkReference(
  traversal: Traversal,
  visible: Visible,
  policy: TeamPolicy | undefined,
  diagnostics: Diagnostics,
): void {
  const { root, rootRange, range } = traversal;
  const [names, member] = [visible.get(root), memberOf(traversal)];
  if (!visible.has(root)) diagnostics.push(messages.unknownName(root, [...visible.keys()], rootRange));
  else if (root === 'prior_attrs' && policy?.operations.some((each) => each === 'create' || each === 'no-op')) {
    diagnostics.push(messages.noPriorAttributes(rootRange));
  } else if (member === undefined) {
    if (root === 'local' || root === 'input') diagnostics.push(messages.incompleteReference(root, range));
  } else if (names && !names.includes(member)) diagnostics.push(messages.unknownMember(root, member, names, range));
}

export function checkCall(call: Call, plugins: ReadonlySet<string>, diagnostics: Diagnostics): void {
  if (plugins.has(pluginOf(call) ?? '')) return;
  const functions = policyFunctions(NOTHING_AROUND);
  const callable = functions.get(call.name);
  const problem = callable ? arityProblem(call, callable) : messages.unknownPolicyFunction(call, [...functions.keys()]);
  if (problem) diagnostics.push(problem);
}

/** Takes away the locals that wait for no other, until only those are left that lie in a circle or wait for one. */
function checkCycles(locals: ReadonlyMap<string, Attribute>, diagnostics: Diagnostics): void {
  const awaited = new Map<string, Set<string>>();
  const readers = new Map(Array.from(locals.keys(), (name) => [name, [] as string[]]));
  for (const [name, { expression }] of locals) {
    const others = new Set(membersRead('local', expression).filter((other) => locals.has(other)));
    awaited.set(name, others);
    for (const other of others) readers.get(other)?.push(name);
  }
  const ready = [...locals.keys()].filter((name) => awaited.get(name)?.size === 0);
  for (const name of ready) {
    awaited.delete(name);
    for (const reader of readers.get(name) ?? []) {
      if (awaited.get(reader)?.delete(name) && awaited.get(reader)?.size === 0) ready.push(reader);
    }
  }
  const passed = new Set<string>();
  let [name] = awaited.keys();
  for (; name !== undefined && !passed.has(name); [name] = awaited.get(name) ?? []) passed.add(name);
  const local = name === undefined ? undefined : locals.get(name);
  if (local) diagnostics.push(messages.circularDeclaration(`local.${local.name}`, local.nameRange));
}
