import type { CheckVertex } from '../../graph/index.js';
import type { Frame } from '../scope/frame.js';
import { checkAssertionStatically, checkCondition } from './conditions.js';

export function visitCheck(outer: Frame, { check }: CheckVertex): void {
  const frame = outer.within({ check: check.name });
  for (const rule of check.assertions) {
    if (frame.walk.planning) checkCondition(frame, rule, 'assertion');
    else checkAssertionStatically(frame, rule);
  }
}
