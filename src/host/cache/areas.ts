const MEBIBYTE = 1024 * 1024;

/** The folders of the cache. Pull requests from forks can read a shared cache, so only public things are shareable. */
export const AREAS = {
  /** Providers' schemas. */
  schemas: { shareable: true, mostBytes: 256 * MEBIBYTE },
  /** What plugins answered. */
  answers: { shareable: true, mostBytes: 256 * MEBIBYTE },
  /** The reports on roots that hold no secret and use no private module. */
  results: { shareable: true, mostBytes: 256 * MEBIBYTE },
  /** Version lists and checksums that were given without a token. */
  releases: { shareable: true, mostBytes: 64 * MEBIBYTE },
  /** Modules that were fetched without credentials. */
  modules: { shareable: true, mostBytes: 1024 * MEBIBYTE },
  /** What discovery learnt of the repository's own files: names, and no values. */
  facts: { shareable: true, mostBytes: 64 * MEBIBYTE },
  /** All other modules, what was asked with a token, and what holds for this machine only. */
  private: { shareable: false, mostBytes: 1024 * MEBIBYTE },
  plugins: { shareable: false, mostBytes: 6144 * MEBIBYTE },
} as const;

export type CacheArea = keyof typeof AREAS;

export const AREA_NAMES = Object.keys(AREAS) as CacheArea[];
