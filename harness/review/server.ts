import { timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { AS_PUBLISHED } from '../report/html/page-data.ts';
import { CLASS_DATA, dataScript, INDEX_PAGE, QUEUE_PAGE } from '../report/html/report-files.ts';
import { folderId, recallAddress, rememberAddress } from './address.ts';
import { callApi } from './api.ts';
import type { Desk } from './desk.ts';

const LOOPBACK = ['127.0.0.1', 'localhost', '[::1]'];
const EVERY_INTERFACE = ['0.0.0.0', '[::]'];
const MAX_BODY_MEGABYTES = 20;

/** Nothing else in the folder is served. A student's own file is there only as a PDF or a picture, by its content. */
const SERVED =
  /^((index|review|similar)\.html|report\/(students\/)?[^./\\\0][^/\\\0]*|grade(s|book)\.csv|feedback\.zip)$/;
const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.css': 'text/css; charset=utf-8',
  '.pdf': 'application/pdf',
  '.png': 'image/png',
  '.jpg': 'image/jpeg',
  '.gif': 'image/gif',
  '.webp': 'image/webp',
  '.bmp': 'image/bmp',
};
const ALWAYS: OutgoingHttpHeaders = {
  'cache-control': 'no-store',
  // The token is in the address.
  'referrer-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'x-frame-options': 'SAMEORIGIN',
  'cross-origin-resource-policy': 'same-origin',
};

interface Reply {
  status?: number;
  headers?: OutgoingHttpHeaders;
  body: string | Buffer;
}

export interface Listening {
  host: string;
  port?: number;
  newToken?: boolean;
}

/** Serves a desk, and returns its address, which holds a token. */
export async function serve(
  desk: Desk,
  { host, port, newToken = false }: Listening,
): Promise<{ address: string; notices: string[] }> {
  if (host.trim() === '') throw new GradewrightError('--host takes an address, such as 0.0.0.0.');
  const last = recallAddress(desk.out, newToken);
  const base = `/${last.token}/`;
  const name = host.includes(':') ? `[${host}]` : host;
  const isLocal = LOOPBACK.includes(name) || name.startsWith('127.');
  const ourNames = isLocal ? [...LOOPBACK, name] : undefined;
  const server = createServer(async (request, response) => {
    const {
      status = 200,
      headers,
      body,
    } = await answer(desk, request, base, ourNames).catch((error: unknown) => ({
      status: error instanceof GradewrightError ? 400 : 500,
      headers: undefined,
      body: reasonOf(error),
    }));
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...ALWAYS, ...headers }).end(body);
  });
  const listen = (on: number): Promise<unknown> => once(server.listen(on, host), 'listening');
  await listen(port ?? last.port ?? 0)
    .catch((error: unknown) => (port === undefined ? listen(0) : Promise.reject(error)))
    .catch((error: NodeJS.ErrnoException) => {
      throw new GradewrightError(
        error.code === 'EADDRINUSE' || error.code === 'EACCES'
          ? `Cannot listen on port ${port}: it is ${error.code === 'EACCES' ? 'not allowed' : 'in use'}. Leave out --port to take any free one.`
          : `Cannot listen on ${host}: this machine has no such address. In a container, give --host 0.0.0.0.`,
      );
    });
  const taken = (server.address() as AddressInfo).port;
  rememberAddress(desk.out, { token: last.token, port: taken });
  const notices = [
    ...(last.port !== undefined && last.port !== taken
      ? [
          `The desk was on port ${last.port} before. A page that is still open there can keep its unsent marks with Save marks.`,
        ]
      : []),
    ...(isLocal
      ? []
      : [
          'Other machines can reach the desk, and nothing is encrypted. On a network that you share, use an SSH tunnel.',
        ]),
  ];
  return { address: `http://${EVERY_INTERFACE.includes(name) ? LOOPBACK[0] : name}:${taken}${base}`, notices };
}

async function answer(
  desk: Desk,
  request: IncomingMessage,
  base: string,
  ourNames: string[] | undefined,
): Promise<Reply> {
  const url = request.url ?? '';
  const token = Buffer.from(url.slice(0, base.length));
  const hasToken = token.length === base.length && timingSafeEqual(token, Buffer.from(base));
  if (!hasToken || !isOwnPage(request, ourNames))
    return { status: 403, body: 'Open the address that `grade review` printed.' };
  const path = decoded(url.slice(base.length).split('?', 1)[0] || INDEX_PAGE);
  if (request.method === 'POST' && path.startsWith('api/')) {
    const result = await callApi(desk, path.slice('api/'.length), await bodyOf(request));
    return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(result) };
  }
  return request.method === 'GET' && SERVED.test(path)
    ? fileAt(desk, path, url.endsWith(AS_PUBLISHED))
    : { status: 404, body: 'Not found.' };
}

/** On loopback the host's name is checked too, or another site could point a name of its own at this machine. */
function isOwnPage({ headers, method }: IncomingMessage, ourNames: string[] | undefined): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': use } = headers;
  // A forwarded port has another number, so only the name is compared.
  const isOurName = !ourNames || ourNames.includes(host.replace(/:\d+$/, ''));
  // A colleague follows a link from their mail.
  const isVisit = method === 'GET' && use === 'document';
  return isOurName && origin === `http://${host}` && (isVisit || ['none', 'same-origin'].includes(String(site)));
}

async function fileAt(desk: Desk, path: string, isAsPublished: boolean): Promise<Reply> {
  const type = TYPES[extname(path)];
  const headers: OutgoingHttpHeaders = type ? { 'content-type': type } : { 'content-disposition': 'attachment' };
  if (path === CLASS_DATA) {
    const { marks, ...news } = desk.news();
    const data = marks && { ...desk.publisher.classData(marks), desk: { ...news, folder: folderId(desk.out) } };
    return { headers, body: dataScript('gradewrightClass', data) };
  }
  if ((path === QUEUE_PAGE || path === INDEX_PAGE || !type) && !isAsPublished) desk.catchUp();
  if (path.includes('.attachment-'))
    headers['content-security-policy'] = "default-src 'none'; style-src 'unsafe-inline'";
  return readFile(join(desk.out, path)).then(
    (body) => ({ headers, body }),
    () => ({ status: 404, body: 'Not found.' }),
  );
}

function decoded(path: string): string {
  try {
    return decodeURIComponent(path);
  } catch {
    return '';
  }
}

async function bodyOf(request: IncomingMessage): Promise<unknown> {
  const length = Number(request.headers['content-length']);
  if (!(length <= MAX_BODY_MEGABYTES * 2 ** 20) || request.headers['content-type'] !== 'application/json')
    throw new GradewrightError(`A request must be JSON of at most ${MAX_BODY_MEGABYTES} MB.`);
  return json(request).catch(() => {
    throw new GradewrightError('The request is not valid JSON.');
  });
}
