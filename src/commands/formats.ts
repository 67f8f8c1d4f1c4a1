export const GRAPH_FORMATS = ['dot', 'mermaid'] as const;
export type GraphFormat = (typeof GRAPH_FORMATS)[number];

export const LISTING_FORMATS = ['text', 'json'] as const;
export type ListingFormat = (typeof LISTING_FORMATS)[number];
