/** A small OpenAPI document. Each operation is `[method, operationId]`, and its path is that id. */
export function documentWith(...operations) {
  const paths = operations.map(([method, operationId]) => [
    `/${encodeURIComponent(operationId)}`,
    { [method]: { operationId, responses: { 200: { description: 'Done.' } } } },
  ]);
  return { openapi: '3.1.0', info: { title: 'Test', version: '1' }, paths: Object.fromEntries(paths) };
}
