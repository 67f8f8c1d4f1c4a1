import { readFileSync } from 'node:fs';
import Ajv from 'ajv';

interface Operation {
  readonly id: string;
  readonly method: string;
  readonly path: string;
  /** The status of a success. */
  readonly status: number;
  readonly parameters: readonly { name: string; in: string; schema: object }[];
  readonly body?: object;
}

export interface Route {
  readonly operation: Operation;
  readonly parameters: Record<string, string>;
}

const { operations } = JSON.parse(readFileSync(new URL('github-openapi.json', import.meta.url), 'utf8')) as {
  operations: Operation[];
};
const bodies = new Ajv({ nullable: true, unknownFormats: 'ignore' });
const queries = new Ajv({ coerceTypes: true, unknownFormats: 'ignore' });

/** The operation of GitHub's OpenAPI description that a request names. */
export function routeOf(method: string, path: string): Route | undefined {
  for (const operation of operations) {
    const pattern = operation.path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+?)');
    const parameters = new RegExp(`^${pattern}$`).exec(path)?.groups;
    if (operation.method === method && parameters) return { operation, parameters };
  }
  return undefined;
}

/** How a request departs from the description. A field that it does not describe counts, since GitHub would drop it. */
export function departuresOf({ operation }: Route, query: URLSearchParams, body: unknown): string[] {
  const described = operation.parameters.filter((parameter) => parameter.in === 'query');
  const querySchema = { properties: Object.fromEntries(described.map(({ name, schema }) => [name, schema])) };
  return [
    ...(queries.validate(closed(querySchema), Object.fromEntries(query)) ? [] : [queries.errorsText()]),
    ...(bodies.validate(closed(operation.body ?? {}), body) ? [] : [bodies.errorsText()]),
  ];
}

interface Schema {
  readonly properties?: Record<string, Schema>;
  readonly items?: Schema;
  readonly additionalProperties?: boolean;
}

function closed(schema: Schema): Schema {
  if (schema.items) return { ...schema, items: closed(schema.items) };
  if (!schema.properties) return schema;
  const properties = Object.entries(schema.properties).map(([name, property]) => [name, closed(property)] as const);
  return { ...schema, properties: Object.fromEntries(properties), additionalProperties: false };
}
