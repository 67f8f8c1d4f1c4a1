import { DATABASE, type KnownProvider } from './facts.js';

export const MYSQL: KnownProvider = {
  sources: ['petoju/mysql'],
  types: [['mysql_database', DATABASE]],
};
