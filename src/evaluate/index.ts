export { checkConfiguration, type CheckRequest, type CheckResult } from './check-configuration.js';
