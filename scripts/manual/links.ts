import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { tokensOf } from './pages.js';

const anchorsByPage = new Map<string, ReadonlySet<string>>();

/** The links that lead to no file or heading. Those to other sites are not followed. */
export function brokenLinks(page: string): string[] {
  return tokensOf(page).flatMap((token) => {
    if ((token.type !== 'link' && token.type !== 'image') || URL.canParse(token.href)) return [];
    const [file, anchor] = token.href.split('#');
    return exists(file ? join(dirname(page), file) : page, anchor) ? [] : `${page}: ${token.href} leads nowhere.`;
  });
}

/** The same for the pages that code, comments and messages name by their path. */
export function brokenMentions(): string[] {
  const search = ['grep', '--only-matching', '-E', 'docs/[a-z/-]+\\.md(#[a-z-]+)?', '--', ':!dist', ':!*.md'];
  const mentions = execFileSync('git', search).toString().trim().split('\n');
  return mentions.flatMap((mention) => {
    const [file, path = '', anchor] = mention.split(/[:#]/);
    return exists(path, anchor) ? [] : `${file} names ${path}, which leads nowhere.`;
  });
}

function exists(path: string, anchor: string | undefined): boolean {
  return existsSync(path) && (anchor === undefined || anchorsOf(path).has(anchor));
}

/** As GitHub makes them from the headings. */
function anchorsOf(page: string): ReadonlySet<string> {
  const anchorOf = (heading: string): string =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
  const anchors =
    anchorsByPage.get(page) ??
    new Set(tokensOf(page).flatMap((token) => (token.type === 'heading' ? anchorOf(token.text) : [])));
  anchorsByPage.set(page, anchors);
  return anchors;
}
