/** Finds out which generation of MCP a server speaks, and opens a client for it. */
import { Client, UnsupportedProtocolVersionError } from '@modelcontextprotocol/client';
import manifest from '../../../package.json' with { type: 'json' };
import { limits } from '../../definitions/limits.ts';
import { isRefusal, ownErrorIn } from './failures.ts';
import type { Link } from './link.ts';

/**
 * `probe` asks for the newer generation first, and takes a short silence on stdio for the older one. `patient`
 * waits for the answer. `legacy` does not ask.
 */
export type Handshake = 'probe' | 'patient' | 'legacy';

const PROBE_MS = 3000;

/** The caller limits how long the whole handshake may take. */
export async function openClient(link: Link, handshake: Handshake, startTimeoutMs: number): Promise<Client> {
  const isBrief = handshake === 'probe' && 'pid' in link;
  const probe = { timeoutMs: isBrief ? Math.min(PROBE_MS, startTimeoutMs / 2) : limits.waitMs };
  const client = new Client(
    { name: 'ensayo', version: manifest.version },
    { versionNegotiation: { mode: handshake === 'legacy' ? 'legacy' : 'auto', probe } },
  );
  await client.connect(link, { timeout: limits.waitMs });
  return client;
}

/** What is worth trying on a new link after `error`, if anything. */
export function nextHandshake(tried: Handshake, error: unknown): Handshake | undefined {
  // A server of the newer generation alone, which was too slow to answer the probe.
  if (error instanceof UnsupportedProtocolVersionError) return 'patient';
  if (tried === 'legacy' || ownErrorIn(error) || isRefusal(error)) return undefined;
  // Some servers of the older generation exit, or answer 500, at any request before `initialize`.
  return 'legacy';
}
