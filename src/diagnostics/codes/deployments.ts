import type { CodeTable } from './facts.js';

export const DEPLOYMENTS = {} satisfies CodeTable;
