import type { Environment } from './environment.js';

const TOKEN_VARIABLE = 'TFWALK_GIT_TOKEN';
const HELPER = `!f() { echo username=x-access-token; echo "password=$${TOKEN_VARIABLE}"; }; f`;

/**
 * Makes git offer a token to one server, such as `https://github.com`, when that asks for a login. The token is in no
 * argument and no file. The user's own helpers are put aside for that server, since git would have them store it.
 */
export function gitLogin(server: string, token: string): { settings: string[]; environment: Environment } {
  return {
    settings: [`credential.${server}.helper=`, `credential.${server}.helper=${HELPER}`],
    environment: { [TOKEN_VARIABLE]: token },
  };
}
