import { isError, type Range } from '../../diagnostics/index.js';
import { bodySchema, readBody, type Block, type Content } from '../../hcl/index.js';
import {
  notManagedResource,
  provisionerForModule,
  provisionersNeverRun,
  removedNeedsDestroyTime,
  removedWithoutLifecycle,
} from '../messages/targets.js';
import type { Removal, Target } from '../model.js';
import { decodeBool } from './constants.js';
import { blocksOf, perDialect, soleBlock, type Decoding } from './decoding.js';
import { decodeConnection, decodeProvisioners } from './provisioner.js';
import { decodeTarget } from './targets.js';

const removedSchema = perDialect(({ hasRemovedConnection }) =>
  bodySchema({
    required: ['from'],
    blocks: { lifecycle: [], provisioner: ['type'], ...(hasRemovedConnection && { connection: [] }) },
  }),
);
const LIFECYCLE_SCHEMA = bodySchema({ optional: ['destroy'] });

export function decodeRemoval({ body, header }: Block, decoding: Decoding): Removal | undefined {
  const { diagnostics, dialect } = decoding;
  const before = diagnostics.length;
  const content = readBody(body, removedSchema(dialect), diagnostics);
  const from = decodeFrom(content, decoding);
  const destroys = decodeDestroy(content, decoding);
  const connection = decodeConnection(content, diagnostics);
  const provisioners = decodeProvisioners(content, decoding);
  for (const { when, header: subject } of provisioners) {
    if (when !== 'destroy') diagnostics.push(removedNeedsDestroyTime(dialect.titles.removedProvisioner, subject));
  }
  const removal = from && {
    header,
    from,
    destroys: destroys ?? dialect.destroysRemovedByDefault,
    connection,
    provisioners,
  };
  if (removal && !from.resource) rejectProvisioning(removal, decoding);
  if (diagnostics.slice(before).some(isError)) return undefined;
  if (dialect.checksRemovedLifecycle) adviseOnLifecycle(destroys, provisioners.length > 0, header, decoding);
  return removal;
}

function decodeFrom({ attributes }: Content, decoding: Decoding): Target | undefined {
  const from = decodeTarget(attributes.get('from')?.expression, 'block', decoding);
  if (!from?.resource || from.resource.mode === 'managed') return from;
  const title =
    from.resource.mode === 'data'
      ? decoding.dialect.titles.removedDataSource
      : 'Ephemeral resource address is not allowed';
  decoding.diagnostics.push(notManagedResource(title, 'removed', from.range));
  return undefined;
}

function decodeDestroy(content: Content, decoding: Decoding): boolean | undefined {
  const { diagnostics, dialect } = decoding;
  if (dialect.checksRemovedLifecycle) soleBlock(content, 'lifecycle', 'Duplicate lifecycle block', diagnostics);
  return blocksOf(content, 'lifecycle')
    .map(({ body }) => decodeBool(readBody(body, LIFECYCLE_SCHEMA, diagnostics).attributes.get('destroy'), decoding))
    .at(-1);
}

function rejectProvisioning({ header, connection, provisioners }: Removal, { diagnostics, dialect }: Decoding): void {
  if (connection) diagnostics.push(provisionerForModule('Invalid connection block', connection.header));
  for (const provisioner of provisioners.filter(({ when }) => when === 'destroy')) {
    diagnostics.push(
      dialect.reportsProvisionerOnRemoved
        ? provisionerForModule('Invalid "removed" block', header)
        : provisionerForModule('Invalid provisioner block', provisioner.header),
    );
  }
}

function adviseOnLifecycle(
  destroys: boolean | undefined,
  hasProvisioners: boolean,
  header: Range,
  { diagnostics }: Decoding,
): void {
  if (destroys === undefined) diagnostics.push(removedWithoutLifecycle(header));
  else if (!destroys && hasProvisioners) diagnostics.push(provisionersNeverRun(header));
}
