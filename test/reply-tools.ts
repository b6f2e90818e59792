export const string = { type: 'string' };
export const object = (properties: object, required: string[] = []): object => ({
  type: 'object',
  properties,
  required,
});

/** The tools that the replies in `data/` are about, with their inputs. */
export const REPLY_TOOLS: Record<string, object | undefined> = {
  search: undefined,
  list_orders: object({}),
  get_weather: object({ city: string, days: { type: 'integer' }, units: { enum: ['metric', 'imperial'] } }, [
    'city',
  ]),
  send_email: object(
    { to: { type: 'array', items: string }, subject: string, body: string, urgent: { type: 'boolean' } },
    ['to', 'subject', 'body'],
  ),
  write_file: object({ path: string, content: string }, ['path', 'content']),
};
