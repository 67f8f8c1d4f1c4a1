import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newFolder } from './measure.js';

const TYPES = 100;

/** Three mandatory policies for each of the resource types that a repository uses most. Gives their folder. */
export function policiesFor(repository: string): string {
  const uses = new Map<string, number>();
  for (const path of readdirSync(repository, { recursive: true, encoding: 'utf8' })) {
    const text = path.endsWith('.tf') ? readFileSync(join(repository, path), 'utf8') : '';
    for (const [, type = ''] of text.matchAll(/^resource "(\w+)"/gm)) uses.set(type, (uses.get(type) ?? 0) + 1);
  }
  const folder = newFolder();
  for (const [type] of [...uses].sort((a, b) => b[1] - a[1]).slice(0, TYPES)) {
    const conditions = {
      owner: '!core::can(attrs.tags_all) || core::try(attrs.tags_all.owner, "") != ""',
      name: 'core::try(core::regex_match(attrs.name, "^[^ ]*$"), true)',
      unique: `core::length([for other in core::getresources("${type}") : other if other.id == attrs.id]) < 2`,
    };
    for (const [name, condition] of Object.entries(conditions)) {
      const policy = `resource_policy "${type}" "${name}" {\n  enforce { condition = ${condition} }\n}\n`;
      writeFileSync(join(folder, `${type}-${name}.policy.hcl`), policy);
    }
  }
  return folder;
}
