/** The web app's files. Every address that is not the API's is one of its screens. */
import { serveStatic } from '@hono/node-server/serve-static';
import type { MiddlewareHandler } from 'hono';
import { builtFile } from '../context/built-file.ts';

const API_PATH = /^\/(api|v1|healthz|\.well-known)(\/|$)/;

const POLICY = [
  "default-src 'none'",
  ...['script', 'style', 'img', 'font', 'connect'].map((kind) => `${kind}-src 'self'`),
  ...['base-uri', 'form-action', 'frame-ancestors'].map((directive) => `${directive} 'none'`),
].join('; ');

export function webApp(): MiddlewareHandler {
  const root = builtFile('web');
  const asset = serveStatic({ root, precompressed: true });
  const page = serveStatic({ root, path: 'index.html' });
  return async (http, next) => {
    if (API_PATH.test(http.req.path)) return next();
    const isAsset = http.req.path.startsWith('/assets/');
    const response = await (isAsset ? asset : page)(http, async () => {});
    if (!response) return http.notFound();
    response.headers.set('content-security-policy', POLICY);
    // An asset's name holds the hash of its content.
    if (isAsset) response.headers.set('cache-control', 'public, max-age=31536000, immutable');
    return response;
  };
}
