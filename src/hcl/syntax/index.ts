export { childrenOf } from './children.js';
export { jsonExpression, jsonTemplate, parseExpression, parseFile, parseTemplate, type ParsedFile } from './parse.js';
export { KEYWORD_VALUES } from './literals.js';
export { headerAround } from './native-file.js';
export { isIdentifier } from './tokens.js';
export { concealmentOf } from './concealed.js';
