/**
 * What a run showed as needing approval, or found approved. It is kept in a notice on the job itself, since that is all
 * that a fork's token can write, and any later run can read it. Its last line is stored data.
 */
export type ApprovalRecord = { readonly keys: readonly string[] } & (
  { readonly kind: 'shown'; readonly at: number } | { readonly kind: 'approved'; readonly labelEvent: number }
);

export const RECORD_TITLE = 'tfwalk approval';
const RECORD = /(?:^|\n)tfwalk:v1 (shown|approved) (\d+) ([\w -]+)$/;

export function recordLine(record: ApprovalRecord): string {
  return `tfwalk:v1 ${record.kind} ${record.kind === 'shown' ? record.at : record.labelEvent} ${record.keys.join(' ')}`;
}

export function recordIn({
  title,
  message,
}: {
  title: string | null;
  message: string | null;
}): ApprovalRecord | undefined {
  const [, kind, number, keys = ''] = (title === RECORD_TITLE ? RECORD.exec(message?.trimEnd() ?? '') : null) ?? [];
  if (kind === undefined) return undefined;
  const common = { keys: keys.split(' ') };
  return kind === 'shown'
    ? { ...common, kind, at: Number(number) }
    : { ...common, kind: 'approved', labelEvent: Number(number) };
}
