import type { Visitors } from '../scope/frame.js';
import { visitProvider } from '../vertices/provider.js';
import { visitValidation, visitVariable } from '../vertices/variable.js';

/** The visitors that both stages use as they are. */
export const COMMON_VISITORS = {
  variable: visitVariable,
  validation: visitValidation,
  provider: visitProvider,
  'call-end': () => undefined,
} satisfies Partial<Visitors>;
