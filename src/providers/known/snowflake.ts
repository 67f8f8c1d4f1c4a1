import { DATABASE, type KnownProvider } from './facts.js';

export const SNOWFLAKE: KnownProvider = {
  sources: ['snowflakedb/snowflake', 'snowflake-labs/snowflake'],
  types: [['snowflake_database snowflake_schema snowflake_table', DATABASE]],
};
