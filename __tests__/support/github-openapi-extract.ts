// Cuts github-openapi.json out of GitHub's OpenAPI description, whose package unpacks to 416 MB:
//   npm pack @octokit/openapi && tar xf octokit-openapi-*.tgz package/generated/api.github.com.json
//   npx tsx __tests__/support/github-openapi-extract.ts package/generated/api.github.com.json
import { readFileSync, writeFileSync } from 'node:fs';

const OPERATIONS = [
  'checks/create',
  'checks/get',
  'checks/list-annotations',
  'checks/list-for-ref',
  'checks/update',
  'issues/create',
  'issues/create-comment',
  'issues/list-comments',
  'issues/list-events',
  'issues/list-for-repo',
  'issues/update',
  'issues/update-comment',
  'pulls/create-review',
  'pulls/get',
  'pulls/list-commits',
  'pulls/list-files',
  'pulls/list-review-comments',
  'repos/compare-commits',
  'repos/get-collaborator-permission-level',
];
const PROSE = ['description', 'example', 'examples', 'discriminator'];

interface Operation {
  operationId: string;
  parameters?: unknown[];
  requestBody?: { content: Record<string, { schema: unknown }> };
  responses: object;
}

const description = JSON.parse(readFileSync(process.argv[2] ?? '', 'utf8')) as {
  info: { version: string };
  paths: Record<string, Record<string, Operation>>;
};

/** Follows references, and drops the prose. Under `properties`, a key is a field's name and stays. */
function condensed(node: unknown, isProperties = false): unknown {
  if (Array.isArray(node)) return node.map((item) => condensed(item));
  if (typeof node !== 'object' || node === null) return node;
  if ('$ref' in node) {
    const steps = String(node.$ref).split('/').slice(1);
    return condensed(steps.reduce<unknown>((parent, step) => (parent as Record<string, unknown>)[step], description));
  }
  const entries = Object.entries(node).filter(
    ([key]) => isProperties || !(PROSE.includes(key) || key.startsWith('x-')),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, condensed(value, key === 'properties')]));
}

const operations = Object.entries(description.paths).flatMap(([path, methods]) =>
  Object.entries(methods)
    .filter(([, { operationId }]) => OPERATIONS.includes(operationId))
    .map(([method, { operationId, parameters = [], requestBody, responses }]) => ({
      id: operationId,
      method: method.toUpperCase(),
      path,
      status: Number(Object.keys(responses)[0]),
      parameters: condensed(parameters),
      body: condensed(requestBody?.content['application/json']?.schema),
    })),
);
const source = `@octokit/openapi ${description.info.version}, copyright 2020 Octokit contributors, under the MIT licence`;
writeFileSync(new URL('github-openapi.json', import.meta.url), JSON.stringify({ source, operations }));
