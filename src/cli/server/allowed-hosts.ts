import { EnsayoError } from '../../definitions/errors.ts';
import { readHost } from '../../network/host.ts';

/** Reads the values of --allow-host. */
export const hostsIn = (given: string[]): string[] =>
  given
    .flatMap((text) => text.split(','))
    .map((text) => {
      const host = readHost(text.trim());
      if (host) return host;
      throw new EnsayoError(
        'usage',
        `--allow-host takes a host name or an address, with no port or path: not "${text}".`,
      );
    });
