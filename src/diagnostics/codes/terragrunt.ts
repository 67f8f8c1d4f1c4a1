import type { CodeTable } from './facts.js';

export const TERRAGRUNT = {} satisfies CodeTable;
