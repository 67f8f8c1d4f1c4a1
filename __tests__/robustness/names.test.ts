import { readdirSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';

it('gives no two exported types one name', () => {
  const paths = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((path) => path.endsWith('.ts'));
  const names = paths
    // The messages of the plugin protocol are generated, and keep their own names.
    .filter((path) => !path.includes('protocol'))
    .flatMap((path) => [
      ...readFileSync(`src/${path}`, 'utf8').matchAll(/^export (?:interface|type|(?:abstract )?class) (\w+)/gm),
    ])
    .map(([, name]) => name);
  expect(names.length).toBeGreaterThan(100);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});
