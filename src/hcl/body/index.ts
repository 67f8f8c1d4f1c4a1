export { bodySchema, emptyBody, generatedType, missingItemRange, overrideBody, writtenAsBlock } from './body.js';
export type { AttributeRule, Block, BlockRule, Body, BodySchema, Content, NativeBody, PartialContent } from './body.js';
export { isEmptyBody, readAttributes, readBody, readPartialBody } from './read.js';
