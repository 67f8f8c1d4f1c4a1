import { SourceFile } from '../diagnostics/index.js';
import { evaluateConstant, parseExpression } from '../hcl/index.js';
import type { GivenInput } from './language/model.js';
import type { PolicySourceFile } from './load.js';

/** The policies that hold in one repository, as plain data that can be sent to a worker. */
export interface PolicySet {
  readonly repositoryDirectory: string;
  readonly texts: readonly PolicySourceFile[];
  /** Each value is a constant HCL expression. */
  readonly inputs: readonly (readonly [name: string, value: string])[];
  /** Of the texts and the inputs, for the key of a remembered result. */
  readonly digest: string;
  /** False if a policy may be private, and so may the findings that quote it. */
  readonly isShareable: boolean;
  /**
   * Set when the run compares with a base, so that a policy speaks only of what changes. It holds the fingerprints of
   * those that the change adds or edits, which are held against everything.
   */
  readonly edited?: readonly string[] | undefined;
  /** The file of one that the change adds or edits, for whose sake every root is checked. */
  readonly editedPath?: string | undefined;
}

/** Their mistakes were reported where they are written, so they need no place here. */
export function inputsOfSet({ inputs }: PolicySet): Map<string, GivenInput> {
  return new Map(
    inputs.map(([name, text]) => {
      const expression = parseExpression(new SourceFile(name, text), []);
      return [name, { value: evaluateConstant(expression, []), range: expression.range, nameRange: expression.range }];
    }),
  );
}
