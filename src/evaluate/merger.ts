import {
  contains,
  isError,
  placeKey,
  problemKey,
  type Diagnostic,
  type Occurrence,
  type RelatedPlace,
  type Unchecked,
} from '../diagnostics/index.js';
import { GAPS } from '../functions/index.js';
import { foldWorkspaceErrors, foldWorkspaceKeys } from './provenance/workspace-keys.js';
import type { WalkDiagnostic, WalkResult } from './result.js';

const MOST_RELATED = 6;

/** The first of the gravest reports of one problem, and all for which it is as grave. */
interface Group {
  readonly first: WalkDiagnostic;
  readonly instances: Set<string>;
  readonly deployments: Set<string>;
  readonly related: Map<string, RelatedPlace>;
  readonly occurrences: Occurrence[];
}

/** Makes one diagnostic of each problem of a root, however many instances, deployments and stages meet it. */
export class ResultMerger {
  readonly #validated = new Map<string, WalkDiagnostic & { readonly occurrences: Occurrence[] | undefined }>();
  readonly #planned = new Map<string, Group>();
  readonly #unchecked = new Map<string, Unchecked>();
  readonly #secretTexts = new Set<string>();
  readonly #privateKeys = new Set<string>();

  /** The order of the calls decides whose values a merged diagnostic shows. */
  add(
    { diagnostics = [], unchecked = [], secretTexts = [], privateKeys = [] }: Partial<WalkResult>,
    deployment?: string,
  ): void {
    for (const diagnostic of diagnostics) {
      if ((diagnostic.stage ?? 'validate') === 'validate') this.#addValidated(diagnostic);
      else this.#addPlanned(diagnostic, deployment);
    }
    for (const item of unchecked) {
      const key = item.topic ?? `${item.what}\n${placeKey(item.subject)}`;
      const earlier = this.#unchecked.get(key);
      if (!earlier || (item.failed && !earlier.failed)) this.#unchecked.set(key, item);
    }
    for (const text of secretTexts) this.#secretTexts.add(text);
    for (const key of privateKeys) this.#privateKeys.add(key);
  }

  /** What `validate` has told of a place is not told again by a later stage. */
  result(): WalkResult {
    const validated = [...this.#validated.values()];
    const failed = new Set(validated.filter(isError).map(({ subject }) => placeKey(subject)));
    const told = new Set(validated.map(titleAtPlace));
    const news = [...this.#planned.values()].filter(
      ({ first }) => !failed.has(placeKey(first.subject)) && !told.has(titleAtPlace(first)),
    );
    // `validate` fails on an absent file before any data source could write it.
    const isSettled = ({ reason, subject }: Unchecked): boolean =>
      reason === GAPS.generated.reason && validated.some((each) => isError(each) && contains(subject, each.subject));
    return {
      diagnostics: foldWorkspaceErrors(foldWorkspaceKeys([...validated, ...news.map(combine)])),
      unchecked: [...this.#unchecked.values()].filter((item) => !isSettled(item)),
      secretTexts: [...this.#secretTexts],
      privateKeys: [...this.#privateKeys],
    };
  }

  #addValidated(diagnostic: WalkDiagnostic): void {
    const { code, summary, detail, topic } = diagnostic;
    const key = (topic === undefined ? [problemKey(diagnostic), summary, detail] : [code, topic]).join('\n');
    const first = this.#validated.get(key);
    const { occurrences } = diagnostic;
    if (first) first.occurrences?.push(...(occurrences ?? []));
    else this.#validated.set(key, { ...diagnostic, occurrences: occurrences && [...occurrences] });
  }

  #addPlanned(diagnostic: WalkDiagnostic, deployment: string | undefined): void {
    const { summary, identity, instances = [], related = [] } = diagnostic;
    const key = problemKey(diagnostic) + (identity === undefined ? summary : '');
    let group = this.#planned.get(key);
    if (!group || (isError(diagnostic) && !isError(group.first))) {
      group = { first: diagnostic, instances: new Set(), deployments: new Set(), related: new Map(), occurrences: [] };
      this.#planned.set(key, group);
    }
    if (diagnostic.severity !== group.first.severity) return;
    for (const address of instances) group.instances.add(address);
    const wording = `${summary}\n${diagnostic.detail}`;
    const occurrences = diagnostic.occurrences ?? [{ instance: instances.join(), wording }];
    for (const occurrence of occurrences) {
      group.occurrences.push({ ...occurrence, deployment, ...(diagnostic.mayQuotePrivate && { wording: undefined }) });
    }
    if (deployment !== undefined) group.deployments.add(deployment);
    for (const place of related) if (group.related.size < MOST_RELATED) group.related.set(placeKey(place.range), place);
  }
}

function titleAtPlace({ subject, summary }: Diagnostic): string {
  return `${placeKey(subject)} ${summary}`;
}

function combine({ first, instances, deployments, related, occurrences }: Group): WalkDiagnostic {
  return {
    ...first,
    occurrences,
    instances: [...instances],
    deployments: [...deployments],
    related: [...related.values()],
  };
}
