/** A small OpenAPI document. Each operation is `[method, operationId]`, and has a path of its own. */
export function documentWith(...operations) {
  const paths = operations.map(([method, operationId], index) => [
    `/${index}`,
    { [method]: { operationId, responses: { 200: { description: 'Done.' } } } },
  ]);
  return { openapi: '3.1.0', info: { title: 'Test', version: '1' }, paths: Object.fromEntries(paths) };
}
