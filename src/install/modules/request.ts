import type { ModuleFetcher } from '../../config/index.js';

export type ModuleRequest = Parameters<ModuleFetcher>[0];
export type FetchedModule = NonNullable<Awaited<ReturnType<ModuleFetcher>>>;
