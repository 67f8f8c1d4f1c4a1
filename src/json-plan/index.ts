export { emptyJsonPlan, jsonPlanOf, type JsonPlanHeading, type JsonPlanSource } from './json-plan.js';
