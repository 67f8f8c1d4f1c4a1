import type { ProvisionerLayouts } from '../../graph/index.js';
import { PROVISIONER_TYPES, validateProvisioner } from '../../providers/index.js';
import { decodeBody } from '../body/decode.js';
import { withoutDeprecatedArguments } from '../body/marks.js';
import { unknownProvisioner } from '../messages/providers.js';
import type { Frame } from '../scope/frame.js';
import { reportProblems } from '../validators.js';

/** Provisioners run on apply, so only the `validate` stage looks at them. */
export function checkProvisioners(outer: Frame, provisioners: readonly ProvisionerLayouts[]): void {
  for (const { provisioner, layout, connection } of provisioners) {
    const frame = outer.within({});
    if (!layout.schema) frame.report(unknownProvisioner(provisioner, PROVISIONER_TYPES));
    const config = withoutDeprecatedArguments(frame, layout, decodeBody(frame, layout));
    if (frame.errors === 0) reportProblems(frame, { layout, config }, validateProvisioner(provisioner.type, config));
    if (connection) withoutDeprecatedArguments(frame, connection, decodeBody(frame, connection));
  }
}
