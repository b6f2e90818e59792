/** The same tools, for a server of either generation of the official SDK. */
import * as z from 'zod';

const text = (value) => ({ content: [{ type: 'text', text: String(value) }] });

export function withShopTools(server, state = { count: 0 }) {
  const add = (name, settings, run) => server.registerTool(name, settings, run);
  add(
    'echo',
    {
      description: 'Says it back.',
      inputSchema: z.object({ say: z.string() }),
      annotations: { readOnlyHint: true },
    },
    ({ say }) => text(say),
  );
  add('count', {}, () => text(++state.count));
  add('order', { outputSchema: z.object({ id: z.number() }) }, () => ({
    ...text('Order 7'),
    structuredContent: { id: 7 },
  }));
  add('refuse', {}, () => ({ ...text('Out of stock.'), isError: true }));
  add('picture', {}, () => ({
    content: [
      { type: 'text', text: 'The label:' },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
      { type: 'audio', mimeType: 'audio/wav', data: 'AA==' },
      { type: 'resource_link', name: 'invoice', uri: 'shop://invoice' },
      { type: 'resource', resource: { uri: 'shop://note', text: 'Fragile.' } },
      { type: 'resource', resource: { uri: 'shop://scan', blob: 'AAA=' } },
    ],
  }));
  return server;
}
