import { counted, LimitError } from '../diagnostics/index.js';
import { boolValue, numberValue, stringValue, unknownValue, withMarks, withoutMarksDeep } from './construct.js';
import { convert } from './convert.js';
import type { Num } from './float.js';
import { FunctionError } from './function-error.js';
import { deepMarks } from './inspect.js';
import { NOT_NULL, refine } from './refinement.js';
import { enforceTypeLimits, isPrimitiveType } from './type-facts.js';
import { types, type Type } from './type.js';
import { MARK, type MappingValue, type Refinement, type SequenceValue, type Value } from './value.js';

export interface Parameter {
  readonly name: string;
  /** The argument is converted to it first. */
  readonly type: Type;
  /** Otherwise null is an error. */
  readonly allowNull?: boolean;
  /** Otherwise an unknown argument makes the result unknown. One that only holds unknowns is always passed. */
  readonly allowUnknown?: boolean;
  /** Otherwise an argument of no known type makes the result unknown and of no known type. */
  readonly allowDynamic?: boolean;
  /** Otherwise marks, at any depth, are taken off the argument and put on the result. `private` always goes there. */
  readonly allowMarked?: boolean;
}

export interface FunctionDefinition {
  readonly kind: 'function';
  readonly params: readonly Parameter[];
  readonly variadic: Parameter | undefined;
  readonly refinement: Refinement | undefined;
  /** What an unknown result stands for besides the arguments, such as the contents of files. */
  readonly restsOn?: (args: readonly Value[]) => Value;
  returnType(args: readonly Value[]): Type;
  run(args: readonly Value[], returnType: Type): Value;
}

interface KnownArguments {
  string: string;
  number: Num;
  bool: boolean;
  list: SequenceValue;
  set: SequenceValue;
  tuple: SequenceValue;
  map: MappingValue;
  object: MappingValue;
  dynamic: Value;
}

/** What `call` gets for a parameter: a plain string, `Num` or boolean where the flags leave nothing else possible. */
type Argument<P extends Parameter> = P extends { allowNull: true } | { allowUnknown: true }
  ? Value
  : P extends { allowMarked: true; type: { kind: 'string' | 'number' | 'bool' } }
    ? Value
    : KnownArguments[P['type']['kind']];

type Arguments<Params extends readonly Parameter[], Variadic> = [
  ...{ [Index in keyof Params]: Argument<Params[Index]> },
  ...(Variadic extends Parameter ? [rest: Argument<Variadic>[]] : []),
];

type Values<Params extends readonly Parameter[], Variadic> = [
  ...{ [Index in keyof Params]: Value },
  ...(Variadic extends Parameter ? [rest: Value[]] : []),
];

/** A plain number must be a safe integer; pass any other through `num.fromFloat`. */
type Result = Value | string | boolean | Num;

interface FunctionSpecification<Params extends readonly Parameter[], Variadic extends Parameter | undefined> {
  readonly params: Params;
  /** Any further arguments, which `returns` and `call` get as one array. */
  readonly variadic?: Variadic;
  /** A computed type sees the arguments even when they are unknown, and may throw `FunctionError`. */
  readonly returns: Type | ((...args: Values<Params, Variadic>) => Type);
  /** Whether the result may be null. Otherwise an unknown result is known not to be. */
  readonly nullable?: boolean;
  /** Gets the arguments, and after them the return type. */
  readonly call: (...args: [...Arguments<Params, Variadic>, returnType: Type]) => Result;
}

export function defineFunction<
  const Params extends readonly Parameter[],
  const Variadic extends Parameter | undefined = undefined,
>(specification: FunctionSpecification<Params, Variadic>): FunctionDefinition {
  const { params, variadic, returns, nullable } = specification;
  // The types above describe what `unwrap` and `group` do, which the compiler cannot follow.
  const call = specification.call as (...args: unknown[]) => Result;
  const group = (args: readonly unknown[]): readonly unknown[] =>
    variadic ? [...args.slice(0, params.length), args.slice(params.length)] : args;
  return {
    kind: 'function',
    params,
    variadic,
    refinement: nullable ? undefined : NOT_NULL,
    returnType: (args) =>
      typeof returns === 'function' ? (returns as (...args: unknown[]) => Type)(...group(args)) : returns,
    run: (args, type) => wrap(call(...group(args.map((arg, index) => unwrap(arg, params[index] ?? variadic))), type)),
  };
}

function unwrap(arg: Value, param: Parameter | undefined): Result {
  if (!param || !isPrimitiveType(param.type) || param.allowNull || param.allowUnknown || param.allowMarked) return arg;
  return 'value' in arg ? arg.value : arg;
}

function wrap(result: Result): Value {
  if (typeof result === 'string') return stringValue(result);
  if (typeof result === 'boolean') return boolValue(result);
  return typeof result === 'number' || 'mantissa' in result ? numberValue(result) : result;
}

/** Throws `FunctionError` for a mistake in the call, and `LimitError` for a result that is too large. */
export function callFunction(definition: FunctionDefinition, given: readonly Value[]): Value {
  const { params, variadic, refinement } = definition;
  if (given.length < params.length) throw new FunctionError(`it needs ${counted(params.length, 'argument')}`);
  const args: Value[] = [];
  let marks: number = MARK.none;
  let untyped = false;
  let unknown = false;
  for (const value of given) {
    const index = args.length;
    const param = params[index] ?? variadic;
    if (!param) throw new FunctionError(`it takes ${counted(params.length, 'argument')}`, index);
    const arg = convert(value, param.type);
    if (arg.kind === 'failure') throw new FunctionError(arg.message, index, arg.cause);
    if (arg.kind === 'null' && !param.allowNull && !untyped) throw new FunctionError('it must not be null', index);
    untyped ||= arg.type.kind === 'dynamic' && !param.allowDynamic;
    unknown ||= arg.kind === 'unknown' && !param.allowUnknown;
    marks |= param.allowMarked ? arg.marks & MARK.private : deepMarks(arg);
    args.push(param.allowMarked ? arg : withoutMarksDeep(arg));
  }
  const type = untyped ? types.dynamic : definition.returnType(args);
  enforceTypeLimits(type);
  const result = untyped || unknown ? unknownValue(type) : runWithinLimits(definition, args, type);
  return withMarks(refinement ? refine(result, refinement) : result, marks);
}

function runWithinLimits(definition: FunctionDefinition, args: readonly Value[], type: Type): Value {
  try {
    return definition.run(args, type);
  } catch (thrown) {
    // A function can hit V8's limit on strings before `stringValue` checks ours. V8 gives that error no code.
    const tooLong = thrown instanceof RangeError && thrown.message === 'Invalid string length';
    throw tooLong ? new LimitError('stringLength') : thrown;
  }
}
