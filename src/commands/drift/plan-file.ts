import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { quote } from '../../diagnostics/index.js';
import { absolutePath } from '../../host/index.js';
import { UsageError } from '../../options/index.js';

/** A real object that no longer matches the state. It holds no value: a plan has secrets in the clear. */
export interface ResourceDrift {
  /** With its module path and instance keys. */
  readonly address: string;
  readonly wasDeleted: boolean;
  /** Top-level names only, since the keys of a map may be secret too. */
  readonly changedAttributes: readonly string[];
}

export interface SavedPlan {
  /** Absolute. */
  readonly path: string;
  readonly drift: readonly ResourceDrift[];
  /** The plan stopped at an error, so more may have drifted. */
  readonly isPartial: boolean;
}

type JsonObject = Readonly<Record<string, unknown>>;

const HOW_TO_MAKE = 'Make it with "terraform plan -out=tfplan" and then "terraform show -json tfplan > plan.json".';
const ZIP_SIGNATURE = 'PK';

/** Reads the output of `terraform show -json PLAN`. It is the job's file and not the repository's, so no host confines it. */
export function readPlan(workingDirectory: string, path: string): SavedPlan {
  const refuse = (problem: string): UsageError =>
    new UsageError(`The plan file ${quote(path)} ${problem}. ${HOW_TO_MAKE}`);
  const plan = parse(absolutePath(workingDirectory, path), refuse);
  // A state, and the log of `plan -json`, are JSON too, and would pass for a plan without drift.
  if (!isObject(plan) || typeof plan.format_version !== 'string' || !('planned_values' in plan || 'errored' in plan)) {
    throw refuse('is JSON, but not a plan');
  }
  if (!/^[01]\./.test(plan.format_version)) throw refuse(`has the unknown format ${quote(plan.format_version)}`);
  const entries: unknown = plan.resource_drift ?? [];
  if (!Array.isArray(entries)) throw refuse('has a "resource_drift" that is not a list');
  const drift = entries.map((entry: unknown) => {
    if (isObject(entry) && typeof entry.address === 'string' && isObject(entry.change)) {
      return driftOf(entry.address, entry.change);
    }
    throw refuse('has an entry in "resource_drift" without an address or a change');
  });
  return {
    path: absolutePath(workingDirectory, path),
    drift: drift.filter(({ wasDeleted, changedAttributes }) => wasDeleted || changedAttributes.length > 0),
    isPartial: plan.errored === true,
  };
}

function parse(path: string, refuse: (problem: string) => UsageError): unknown {
  let text: string;
  try {
    text = new TextDecoder().decode(readFileSync(path));
  } catch (failure) {
    throw refuse(`cannot be read (${String(failure)})`);
  }
  try {
    return JSON.parse(text);
  } catch {
    // The parser's message quotes the file, so it is not passed on.
    throw refuse(text.startsWith(ZIP_SIGNATURE) ? 'is a binary plan' : 'is not one JSON document in UTF-8');
  }
}

function driftOf(address: string, { actions, before, after }: JsonObject): ResourceDrift {
  const wasDeleted = Array.isArray(actions) && actions.includes('delete');
  if (!isObject(before) || !isObject(after)) return { address, wasDeleted, changedAttributes: [] };
  const names = [...new Set([...Object.keys(before), ...Object.keys(after)])].sort();
  const changedAttributes = names.filter((name) => !isDeepStrictEqual(before[name] ?? null, after[name] ?? null));
  return { address, wasDeleted, changedAttributes };
}

function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
