export type { ComparedRoot, DeploymentPair } from './former-root.js';
export { mapRoots } from './concurrently.js';
export { examinationOf } from './examine.js';
export { RootLoader } from './root-loader.js';
export type { ModuleUse, PlanText, RootResult } from './uses.js';
export { Session, withSession } from './session.js';
