/** What a document may read through `$ref`. */
import { existsSync, realpathSync } from 'node:fs';
import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

/** A server may take these for separators, and so leave the allowed path. */
const HIDDEN_SEPARATOR = /%2f|%5c|\.\.;/i;

/** Whether `url` is one of the `allowed` places, or lies below one. */
export const isAllowed = (url: URL, allowed: readonly URL[]): boolean =>
  !HIDDEN_SEPARATOR.test(url.pathname) && allowed.some((place) => isWithin(url, place));

function isWithin(url: URL, place: URL): boolean {
  if (url.protocol !== place.protocol || url.host !== place.host) return false;
  if (!`${url.pathname}/`.startsWith(place.pathname.replace(/\/?$/, '/'))) return false;
  return url.protocol !== 'file:' || !existsSync(url) || staysWithin(url, place);
}

/** A link inside an allowed folder may lead out of it. */
function staysWithin(file: URL, place: URL): boolean {
  const path = relative(realpathSync(fileURLToPath(place)), realpathSync(fileURLToPath(file)));
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}
