export const RECORDED_VERSIONS = { terraform: '1.15.5', opentofu: '1.11.5' };

/** Stands where a reference tool gives no place. */
export const NO_PLACE = '(nowhere)';
/** Starts a line that repeats a mistake under a second title, which tfwalk leaves out. */
export const SECOND_TITLE = '~ ';
/** Starts a line that only tfwalk reports. Its reason follows. */
export const EXTRA = '+ ';
export const REASON = / {2}# \S.*/;

interface Place {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

/** `main.tf:2:3 Unsupported argument`, with `warning: ` before a warning's title. */
export function lineOf(severity: string, summary: string, place: Place | undefined): string {
  const where = place ? `${place.path}:${place.line}:${place.column}` : NO_PLACE;
  return `${where} ${severity === 'warning' ? 'warning: ' : ''}${summary.replaceAll('\n', ' ')}`;
}

/** `tests/a.tftest.hcl name: fail at 4, 9`, with the lines of the run's false assertions. */
export function runLineOf(file: string, run: string, status: string, falseAt: readonly number[]): string {
  const lines = status === 'fail' ? falseAt.toSorted((a, b) => a - b) : [];
  return `${file} ${run}: ${status}${lines.length > 0 ? ` at ${lines.join(', ')}` : ''}`;
}
