import { execFileSync } from 'node:child_process';
import type { IncomingMessage } from 'node:http';
import type { Project } from './project.js';

/** Answers a request of git's for a private repository, which takes a token. `path` is what follows the repository's name. */
export function answerGit(origin: Project, token: string, request: IncomingMessage, path: string, input: Buffer) {
  const { method, headers, url = '' } = request;
  if (headers.authorization !== `Basic ${btoa(`x-access-token:${token}`)}`) {
    return { status: 401, headers: { 'www-authenticate': 'Basic realm="GitHub"' }, body: Buffer.alloc(0) };
  }
  const env = {
    ...origin.environment,
    GIT_PROJECT_ROOT: origin.directory,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: headers['git-protocol']?.toString(),
    PATH_INFO: path,
    QUERY_STRING: url.split('?')[1] ?? '',
    REQUEST_METHOD: method,
    CONTENT_TYPE: headers['content-type'],
  };
  const output = execFileSync('git', ['http-backend'], { env, input });
  const type = /^content-type: (.*)\r/im.exec(output.toString())?.[1] ?? '';
  return { status: 200, headers: { 'content-type': type }, body: output.subarray(output.indexOf('\r\n\r\n') + 4) };
}
