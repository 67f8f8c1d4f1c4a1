import type { Range } from '../diagnostics/index.js';
import type { Value } from '../values/index.js';

export type Expression =
  | Literal
  | Traversal
  | Selection
  | Index
  | Splat
  | SplatItem
  | Call
  | Conditional
  | Binary
  | Unary
  | Parentheses
  | Tuple
  | ObjectLiteral
  | For
  | Template
  | LoneInterpolation
  | TemplateLoop
  | JsonString
  | Invalid;

interface Node {
  readonly range: Range;
}

/** A number, `true`, `false`, `null`, or a run of plain text inside a template. */
export interface Literal extends Node {
  readonly kind: 'literal';
  readonly value: Value;
}

/** `.name`, or an index written as a literal: `[0]`, `["key"]`, `.0`. The range includes the dot or the brackets. */
export type Step =
  | { readonly kind: 'attribute'; readonly name: string; readonly range: Range }
  | { readonly kind: 'index'; readonly key: Value; readonly range: Range };

/** A name from the scope and the static steps after it: `var.tags["env"]`. */
export interface Traversal extends Node {
  readonly kind: 'traversal';
  readonly root: string;
  readonly rootRange: Range;
  readonly steps: readonly Step[];
}

/** Static steps after anything that is not a traversal: `f(x).name`. */
export interface Selection extends Node {
  readonly kind: 'selection';
  readonly source: Expression;
  readonly steps: readonly Step[];
}

/** An index that has to be evaluated: `list[i]`. */
export interface Index extends Node {
  readonly kind: 'index';
  readonly collection: Expression;
  readonly key: Expression;
  readonly bracketRange: Range;
}

/** `source[*].x` or `source.*.x`. `each` is evaluated per element, with its innermost source a `SplatItem`. */
export interface Splat extends Node {
  readonly kind: 'splat';
  readonly source: Expression;
  readonly each: Expression;
  readonly markerRange: Range;
}

/** The current element of the nearest splat around it. */
export interface SplatItem extends Node {
  readonly kind: 'splat-item';
}

export interface Call extends Node {
  readonly kind: 'call';
  /** With any namespace: `provider::aws::arn_parse`. */
  readonly name: string;
  readonly nameRange: Range;
  readonly args: readonly Expression[];
  /** The last argument is followed by `...`. */
  readonly expandsLast: boolean;
  readonly openRange: Range;
  readonly closeRange: Range;
}

/** `a ? b : c`, and also the `%{ if }` directive. */
export interface Conditional extends Node {
  readonly kind: 'conditional';
  readonly condition: Expression;
  readonly whenTrue: Expression;
  readonly whenFalse: Expression;
}

export type BinaryOperator = '||' | '&&' | '==' | '!=' | '<' | '<=' | '>' | '>=' | '+' | '-' | '*' | '/' | '%';

export interface Binary extends Node {
  readonly kind: 'binary';
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Unary extends Node {
  readonly kind: 'unary';
  readonly operator: '!' | '-';
  readonly operand: Expression;
}

export interface Parentheses extends Node {
  readonly kind: 'parentheses';
  readonly inner: Expression;
}

export interface Tuple extends Node {
  readonly kind: 'tuple';
  readonly items: readonly Expression[];
}

export interface ObjectLiteral extends Node {
  readonly kind: 'object';
  readonly items: readonly ObjectItem[];
  /** In the JSON syntax a repeated key is an error; in the native one the last wins. */
  readonly fromJson: boolean;
}

export interface ObjectItem {
  /** As written. A traversal with no steps (or `true`, `false`, `null`) is the key's name, not a reference. */
  readonly key: Expression;
  readonly value: Expression;
}

export interface For extends Node {
  readonly kind: 'for';
  readonly keyName: string | undefined;
  readonly valueName: string;
  readonly collection: Expression;
  /** Present when the result is an object. */
  readonly key: Expression | undefined;
  readonly value: Expression;
  readonly condition: Expression | undefined;
  /** The value is followed by `...`. */
  readonly groups: boolean;
}

/** A quoted string or a heredoc. Plain text is a template of one literal. */
export interface Template extends Node {
  readonly kind: 'template';
  readonly parts: readonly Expression[];
}

/** `"${x}"`, which yields `x` itself and not a string. */
export interface LoneInterpolation extends Node {
  readonly kind: 'lone-interpolation';
  readonly inner: Expression;
}

/** The `%{ for }` directive: the loop's results, joined. */
export interface TemplateLoop extends Node {
  readonly kind: 'template-loop';
  readonly loop: For;
}

/** A string in the JSON syntax, which is a template, a reference, a type or plain text, depending on who reads it. */
export interface JsonString extends Node {
  readonly kind: 'json-string';
  readonly text: string;
}

/** Stands where a syntax error was already reported. It evaluates to unknown. */
export interface Invalid extends Node {
  readonly kind: 'invalid';
}

export interface Attribute extends Node {
  readonly name: string;
  readonly nameRange: Range;
  readonly expression: Expression;
}
