// Draws the top of a job summary as GitHub lays it out, in plain SVG, so that no browser is needed.
import { marked, type MarkedToken, type Token } from 'marked';

const WIDTH = 820;
const MARGIN = 22;
const LINE_HEIGHT = 21;
const STYLE = [
  'text{font:14px -apple-system,"Segoe UI","Noto Sans",Helvetica,Arial,sans-serif;fill:#1f2328;white-space:pre}',
  '.code,.codespan{font:12.5px ui-monospace,Menlo,Consolas,"DejaVu Sans Mono",monospace}',
  '.strong,.h4{font-weight:600}.h2{font-size:18px;font-weight:600}.em{font-style:italic;fill:#59636e}',
].join('');

/** The heading, the predicted changes and the first finding. */
export function pictureOf(summary: string): string {
  const tokens = marked.lexer(summary, { breaks: true });
  const end = tokens.filter(({ type }) => type === 'heading' || type === 'html')[2];
  const shapes: string[] = [];
  let y = MARGIN - 8;
  const lines = (text: string, kind: string, x = MARGIN): void => {
    for (const line of text.split('\n'))
      shapes.push(`<text class="${kind}" x="${x}" y="${(y += LINE_HEIGHT)}">${line}</text>`);
    y += 9;
  };
  for (const token of tokens.slice(0, end && tokens.indexOf(end)) as MarkedToken[]) {
    if (token.type === 'heading') lines(spans(token.tokens), `h${token.depth}`);
    else if (token.type === 'paragraph') lines(spans(token.tokens), 'text');
    else if (token.type === 'list') lines(token.items.map((item) => `•  ${spans(item.tokens)}`).join('\n'), 'text');
    else if (token.type === 'code') {
      const height = token.text.split('\n').length * LINE_HEIGHT + 12;
      shapes.push(
        `<rect x="${MARGIN}" y="${y}" width="${WIDTH - 2 * MARGIN}" height="${height}" rx="6" fill="#f6f8fa"/>`,
      );
      lines(escaped(token.text), 'code', MARGIN + 14);
      y += 6;
    } else if (token.type !== 'space') throw new Error(`The picture cannot show this:\n${token.raw}`);
  }
  const height = y + MARGIN - 8;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}">`,
    `<style>${STYLE}</style>`,
    `<rect x=".5" y=".5" width="${WIDTH - 1}" height="${height - 1}" rx="8" fill="#fff" stroke="#d1d9e0"/>`,
    ...shapes,
    '</svg>\n',
  ].join('\n');
}

function spans(tokens: readonly Token[]): string {
  const spanOf = (token: MarkedToken): string => {
    if (token.type === 'br' || token.raw === '<br>') return '\n';
    const inner = 'tokens' in token && token.tokens ? spans(token.tokens) : escaped('text' in token ? token.text : '');
    return ['strong', 'em', 'codespan'].includes(token.type) ? `<tspan class="${token.type}">${inner}</tspan>` : inner;
  };
  return (tokens as MarkedToken[]).map(spanOf).join('');
}

function escaped(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
}
