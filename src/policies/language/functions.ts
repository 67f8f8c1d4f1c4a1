import { Texts, TOKEN } from '../../changes/index.js';
import { allowsVersion, compareVersions, parseConstraints, parseVersion, type Version } from '../../config/index.js';
import { quote } from '../../diagnostics/index.js';
import { createFunctions, dependsOnRoot, toJson, type FunctionContext } from '../../functions/index.js';
import type { Call, Callable } from '../../hcl/index.js';
import {
  callFunction,
  childValues,
  convert,
  defineFunction,
  describeType,
  FunctionError,
  isContainer,
  isMapping,
  isSequence,
  isWhollyKnown,
  mapChildren,
  NOT_NULL,
  objectValue,
  stringValue,
  types,
  UNKNOWN,
  unknownValue,
  type FunctionDefinition,
  type Value,
} from '../../values/index.js';
import { policyCan, policyTry } from './try.js';

/** What a policy can learn of the plan or the test that its subject is part of. */
export interface PolicySurroundings {
  resources(type: string, filter: Value): Value;
  dataSource(type: string, filter: Value): Value;
  /** Undefined when it cannot be told. */
  areEqual(a: Value, b: Value): boolean | undefined;
}

export const NOTHING_AROUND: PolicySurroundings = {
  resources: () => UNKNOWN,
  dataSource: () => UNKNOWN,
  areEqual: () => undefined,
};

/** They give what lies outside their arguments, so one of them may be why a condition is not known. */
export const LOOKUPS: ReadonlySet<string> = new Set(
  ['getresources', 'getdatasource', 'gethttprequest', 'timestamp'].map((name) => `core::${name}`),
);

const NO_FILES: FunctionContext = {
  dialect: 'terraform',
  files: { read: () => 'outside', kindOf: () => 'outside', list: () => 'outside', isPrivate: () => false },
  baseDirectory: '/',
  homeDirectory: '/',
  onUnreadable: () => undefined,
};

/** Terraform's functions, less those that read files. */
const BUILT_IN = new Map(
  [...createFunctions(NO_FILES)].filter(([name]) => !dependsOnRoot(name) || name === 'yamldecode'),
);

const UNKNOWN_BOOL = unknownValue(types.bool, NOT_NULL);
const text = (name: string) => ({ name, type: types.string }) as const;
const anything = (name: string) =>
  ({ name, type: types.dynamic, allowNull: true, allowUnknown: true, allowDynamic: true }) as const;

function builtIn(name: string, ...args: Value[]): Value {
  return callFunction(BUILT_IN.get(name) as FunctionDefinition, args);
}

function versionIn(written: string, argument: number): Version {
  const version = parseVersion(written);
  if (!version) throw new FunctionError(`${quote(written)} is not a version`, argument);
  return version;
}

/** Stands for a function that would contact something or run a program. */
export const NEVER_CALLED = defineFunction({
  params: [],
  variadic: anything('arguments'),
  returns: types.dynamic,
  nullable: true,
  call: () => UNKNOWN,
});

const OF_POLICIES: Readonly<Record<string, Callable>> = {
  try: policyTry,
  can: policyCan,
  gethttprequest: NEVER_CALLED,
  // One false element settles it, where Terraform's stops at an unknown that comes first.
  alltrue: defineFunction({
    params: [{ name: 'list', type: { kind: 'list', element: types.bool } }],
    returns: types.bool,
    call: ({ items, hasUnknown }) =>
      items.every((item) => item.kind === 'unknown' || (item.kind === 'bool' && item.value)) &&
      (hasUnknown ? UNKNOWN_BOOL : true),
  }),
  contains_substring: defineFunction({
    params: [text('str'), text('substring')],
    returns: types.bool,
    call: (whole, part) => whole.includes(part),
  }),
  jsondecode: defineFunction({
    params: [{ ...text('str'), allowUnknown: true }],
    returns: types.dynamic,
    nullable: true,
    call: (json) => (json.kind === 'unknown' ? decodedAroundUnknowns(json) : builtIn('jsondecode', json)),
  }),
  regex_match: defineFunction({
    params: [text('str'), text('pattern')],
    returns: types.bool,
    call: (whole, pattern) => childValues(builtIn('regexall', stringValue(pattern), stringValue(whole))).length > 0,
  }),
  semvercmp: defineFunction({
    params: [text('version_a'), text('version_b')],
    returns: types.number,
    call: (a, b) => Math.sign(compareVersions(versionIn(a, 0), versionIn(b, 1))),
  }),
  semverconstraint: defineFunction({
    params: [text('version'), text('constraint')],
    returns: types.bool,
    call: (version, written) => {
      const constraints = parseConstraints(written, 'module');
      if (!constraints) throw new FunctionError(`${quote(written)} is not a version constraint`, 1);
      return allowsVersion(constraints, versionIn(version, 0));
    },
  }),
  type: defineFunction({
    params: [{ name: 'value', type: types.dynamic, allowNull: true }],
    returns: types.string,
    call: ({ type }) => describeType(type),
  }),
  valuetostring: defineFunction({
    params: [anything('value')],
    returns: types.string,
    call: (value) => {
      if (value.kind === 'null') return '(null)';
      if (!isWhollyKnown(value)) return unknownValue(types.string);
      const converted = convert(value, types.string);
      return converted.kind === 'failure' ? JSON.stringify(JSON.parse(toJson(value)), undefined, 2) : converted;
    },
  }),
};

/** Reads a document with unknowns in it, such as an IAM policy that names a new bucket's ARN. */
function decodedAroundUnknowns(json: Value): Value {
  const texts = new Texts();
  const restored = (value: Value): Value => {
    if (isMapping(value) && [...value.entries.keys()].some((key) => TOKEN.test(key))) return UNKNOWN;
    if (isContainer(value)) return mapChildren(value, restored);
    const whole = value.kind === 'string' ? texts.unknownFor(value.value) : undefined;
    // A hole is written as a string even where a list or a number will stand.
    return whole && whole.type.kind !== 'string' ? UNKNOWN : texts.restored(value);
  };
  try {
    return restored(builtIn('jsondecode', stringValue(texts.of(json) ?? '')));
  } catch (thrown) {
    if (thrown instanceof FunctionError) return UNKNOWN;
    throw thrown;
  }
}

function lookingAround(surroundings: PolicySurroundings): Readonly<Record<string, Callable>> {
  const lookUp = (find: (type: string, filter: Value) => Value): FunctionDefinition =>
    defineFunction({
      params: [text('type')],
      variadic: { name: 'filter', type: types.dynamic },
      returns: types.dynamic,
      nullable: true,
      call: (type, [filter = objectValue(new Map()), ...surplus]) => {
        if (!isMapping(filter) || surplus.length > 0) throw new FunctionError('the filter must be one object', 1);
        return find(type, filter);
      },
    });
  return {
    getresources: lookUp((type, filter) => surroundings.resources(type, filter)),
    getdatasource: lookUp((type, filter) => surroundings.dataSource(type, filter)),
    contains: defineFunction({
      params: [
        { name: 'list', type: types.dynamic },
        { ...anything('value'), allowNull: false },
      ],
      returns: types.bool,
      call: (list, value) => {
        if (!isSequence(list) || (isWhollyKnown(list) && isWhollyKnown(value))) return builtIn('contains', list, value);
        const verdicts = list.items.map((item) => surroundings.areEqual(item, value));
        return verdicts.includes(true) || (verdicts.includes(undefined) && UNKNOWN_BOOL);
      },
    }),
  };
}

function prefixed(functions: Iterable<readonly [string, Callable]>): [string, Callable][] {
  return Array.from(functions, ([name, callable]) => [`core::${name}`, callable]);
}

const EVERYWHERE = prefixed([...BUILT_IN, ...Object.entries(OF_POLICIES)]);
const bySurroundings = new WeakMap<PolicySurroundings, ReadonlyMap<string, Callable>>();

/** By their full names, which start with `core::`. */
export function policyFunctions(surroundings: PolicySurroundings): ReadonlyMap<string, Callable> {
  const functions =
    bySurroundings.get(surroundings) ??
    new Map([...EVERYWHERE, ...prefixed(Object.entries(lookingAround(surroundings)))]);
  bySurroundings.set(surroundings, functions);
  return functions;
}

/** The plugin that a call of `plugin::NAME::FUNCTION` goes to. */
export function pluginOf({ name }: Call): string | undefined {
  return /^plugin::([^:]+)::/.exec(name)?.[1];
}
