import { DATABASE, type KnownProvider } from './facts.js';

export const POSTGRESQL: KnownProvider = {
  sources: ['cyrilgdn/postgresql'],
  types: [
    ['postgresql_database postgresql_schema', DATABASE],
    ['postgresql_database postgresql_role', { copies: { id: 'name' } }],
  ],
};
