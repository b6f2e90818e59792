/** The contract between a connector and its source: an OpenAPI document or an MCP server. */
import type { Endpoint } from '../agent/tool.ts';
import type { Action } from '../definitions/connector.ts';
import type { Json } from '../definitions/json.ts';
import type { ReasonOrText } from '../definitions/reason.ts';

export interface Listing {
  /** In a stable order, each with a name of its own. */
  actions: Action[];
  /** One for each operation that was skipped. */
  warnings: ReasonOrText[];
}

/** Making one reads no secret and opens nothing. A bad setting is refused then, with `invalid`. */
export interface ConnectorSource {
  list(): Promise<Listing>;
  /**
   * `action` may come from a lock file, so this needs neither `list` nor the document. Here its `readOnly` is
   * what a person has confirmed, since it lets a call be tried again.
   */
  call(action: Action, input: Json, signal: AbortSignal): Promise<unknown>;
  endpointOf(action: Action): Endpoint;
  /** Ends what its calls have left open. Call it when none is under way. */
  close?(): Promise<unknown>;
}
