export type { FunctionContext } from './context.js';
export { GAPS, type Gap } from './gaps.js';
export { prepareFunctions } from './libraries.js';
export { builtInFunction, createFunctions, dependsOnRoot, findBuiltIn, findTextFunction } from './library.js';
export { unknownFunction } from './messages.js';
export { FILE_FUNCTIONS } from './names.js';
export { terraformProviderFunctions } from './terraform-provider.js';
export { encloses, parseNetwork, type Network } from './ip-address.js';
export { toJson } from './json.js';
