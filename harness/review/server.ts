import { randomBytes, timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { CLASS_DATA, dataScript, INDEX_PAGE, QUEUE_PAGE } from '../report/html/report-files.ts';
import { callApi } from './api.ts';
import type { Desk } from './desk.ts';

const HOST = '127.0.0.1';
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

/** Serves a desk to this machine alone, and returns the address, which holds a token. */
export async function serve(desk: Desk, port: number): Promise<string> {
  const base = `/${randomBytes(16).toString('hex')}/`;
  const server = createServer(async (request, response) => {
    const {
      status = 200,
      headers,
      body,
    } = await answer(desk, request, base).catch((error: unknown) => ({
      status: error instanceof GradewrightError ? 400 : 500,
      headers: undefined,
      body: reasonOf(error),
    }));
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', ...ALWAYS, ...headers }).end(body);
  });
  await new Promise<void>((resolve, reject) => {
    server.once('error', (error: NodeJS.ErrnoException) => {
      const cause = error.code === 'EADDRINUSE' ? 'it is in use' : reasonOf(error);
      reject(new GradewrightError(`Cannot listen on port ${port}: ${cause}. Leave out --port to take any free one.`));
    });
    server.listen(port, HOST, resolve);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}${base}`;
}

async function answer(desk: Desk, request: IncomingMessage, base: string): Promise<Reply> {
  const url = request.url ?? '';
  const token = Buffer.from(url.slice(0, base.length));
  const hasToken = token.length === base.length && timingSafeEqual(token, Buffer.from(base));
  if (!hasToken || !isOwnPage(request)) return { status: 403, body: 'Open the address that `grade review` printed.' };
  const path = decoded(url.slice(base.length).split('?', 1)[0] || INDEX_PAGE);
  if (request.method === 'POST' && path.startsWith('api/')) {
    const result = await callApi(desk, path.slice('api/'.length), await bodyOf(request));
    return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(result) };
  }
  return request.method === 'GET' && SERVED.test(path) ? fileAt(desk, path) : { status: 404, body: 'Not found.' };
}

/** The host's name is checked too, or another site could point a name of its own at this machine. */
function isOwnPage({ headers }: IncomingMessage): boolean {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  // A forwarded port has another number, so only the name is compared.
  const isLocal = [HOST, 'localhost'].includes(host.replace(/:\d+$/, ''));
  return isLocal && origin === `http://${host}` && ['none', 'same-origin'].includes(String(site));
}

async function fileAt(desk: Desk, path: string): Promise<Reply> {
  const type = TYPES[extname(path)];
  const headers: OutgoingHttpHeaders = type ? { 'content-type': type } : { 'content-disposition': 'attachment' };
  if (path === CLASS_DATA) {
    const { marks, ...news } = desk.news();
    const { students, command } = desk.record;
    const data = marks && { marks, students: students.map(({ student }) => student.id), command, desk: news };
    return { headers, body: dataScript('gradewrightClass', data) };
  }
  if (path === QUEUE_PAGE || path === INDEX_PAGE || !type) desk.catchUp();
  else if (path.endsWith('.page.html')) desk.catchUpStudents();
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
