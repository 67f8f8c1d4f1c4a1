import type { Layout, ProvisionerLayouts } from '../../graph/index.js';
import { PROVISIONER_TYPES, validateProvisioner } from '../../providers/index.js';
import { childAt } from '../../values/index.js';
import { decodeBody } from '../body/decode.js';
import { withoutDeprecatedArguments } from '../body/marks.js';
import { deprecatedWinRm, unknownProvisioner } from '../messages/providers.js';
import type { Frame } from '../scope/frame.js';
import { reportProblems } from '../validators.js';

/** Provisioners run on apply, so only the `validate` stage looks at them. */
export function checkProvisioners(outer: Frame, provisioners: readonly ProvisionerLayouts[]): void {
  for (const { provisioner, layout, connection } of provisioners) {
    const frame = outer.within({});
    if (!layout.schema) frame.report(unknownProvisioner(provisioner, PROVISIONER_TYPES));
    const config = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout));
    if (frame.errors === 0) reportProblems(frame, { layout, config }, validateProvisioner(provisioner.type, config));
    if (connection) checkConnection(frame, connection);
  }
}

function checkConnection(frame: Frame, layout: Layout): void {
  const type = childAt(withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout)), 'type');
  const written = layout.attributes.get('type');
  if (frame.walk.dialect.deprecatesWinRm && written && type?.kind === 'string' && type.value === 'winrm') {
    frame.report(deprecatedWinRm(written.expression.range));
  }
}
