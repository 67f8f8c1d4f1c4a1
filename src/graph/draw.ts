import type { ConfigGraph } from './config-graph.js';
import { labelOf } from './vertex.js';

/** Each label with the labels that it needs, all sorted, so that the same graph always prints the same. */
function adjacency(graph: ConfigGraph): [string, string[]][] {
  return [...graph.vertices()]
    .map((vertex): [string, string[]] => [labelOf(vertex), graph.dependenciesOf(vertex).map(labelOf).sort()])
    .sort(([a], [b]) => (a < b ? -1 : 1));
}

export function toDot(graph: ConfigGraph): string {
  const quoted = (label: string): string => `"${label.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
  const lines = adjacency(graph).flatMap(([label, needs]) => [
    `  ${quoted(label)};`,
    ...needs.map((need) => `  ${quoted(label)} -> ${quoted(need)};`),
  ]);
  return ['digraph tfwalk {', '  rankdir = "RL";', '  node [shape = "box"];', ...lines, '}', ''].join('\n');
}

export function toMermaid(graph: ConfigGraph): string {
  const rows = adjacency(graph);
  const ids = new Map(rows.map(([label], index) => [label, `v${index}`]));
  const id = (label: string): string => ids.get(label) ?? '';
  const escaped = (label: string): string =>
    label.replace(/[^\p{L}\p{N}_ .-]/gu, (mark) => `#${mark.codePointAt(0) ?? 0};`);
  return [
    'flowchart RL',
    ...rows.map(([label]) => `  ${id(label)}["${escaped(label)}"]`),
    ...rows.flatMap(([label, needs]) => needs.map((need) => `  ${id(label)} --> ${id(need)}`)),
    '',
  ].join('\n');
}
