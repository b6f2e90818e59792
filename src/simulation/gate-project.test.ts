/** The gate's promise for whole projects: connectors, built-in tools, flows, outside agents and the gateway. */
import { join } from 'node:path';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folderWith, ROOT } from '../../test/cli.ts';
import { projectOf, projectShapes } from '../../test/random-project.ts';
import { httpServer, sendJson } from '../../test/servers.ts';

/** Each project is large, and each way of using it starts a process. So there are few, and none is shrunk. */
const RUNS = { seed: 11, numRuns: 8, endOnFailure: true, unbiased: true };

/** Tries every tool, offered or not, and gives the results of those that are. */
async function callAll(transport, tools) {
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(transport);
  const results = [];
  for (const { name, input } of tools) {
    const args = typeof input === 'string' ? { input } : input;
    results.push(await client.callTool({ name, arguments: args }).catch(() => []));
  }
  await client.close();
  return results.flat();
}

async function setUp(shape) {
  const api = await httpServer((_request, response) => sendJson(response, { results: [] }));
  const outside = await httpServer(async ({ headers }, response) => {
    await callAll(new StreamableHTTPClientTransport(new URL(headers['ensayo-tools-url'])), tools);
    sendJson(response, { choices: [{ message: { content: 'done' }, finish_reason: 'stop' }] });
  });
  const { files, tools } = projectOf(shape, { api: api.url, outsideAgent: outside.url });
  const { folder, ensayo } = folderWith(files);
  const gateway = (...flags) => {
    const args = [join(ROOT, 'dist/cli.cjs'), 'mcp', ...flags];
    return callAll(
      new StdioClientTransport({ command: process.execPath, args, cwd: folder, stderr: 'ignore' }),
      tools,
    );
  };
  /** The names of the tools that have really run since it was last asked. */
  const takeRealCalls = () =>
    api.requests.splice(0).map(({ url }) => /^\/((?:crm\/|staging\/)?\w+)/.exec(url)[1].replace('/', '_'));
  return { tools, ensayo, gateway, takeRealCalls };
}

test('no way of rehearsing a project really calls a tool that is simulated, left out or needs approval', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(projectShapes, async (shape) => {
    const { tools, ensayo, gateway, takeRealCalls } = await setUp(shape);
    const forbidden = tools
      .filter((tool) => tool.isSimulated || tool.leftOut || tool.approval)
      .map(({ name }) => name);
    const realCallsOf = {};
    for (const evaluation of ['ours', 'theirs']) {
      const { toolsUsed } = (await ensayo(['eval', evaluation, '--json'])).json().attempts[0].steps[0];
      for (const { tool: name, simulated } of toolsUsed) {
        const tool = tools.find((each) => each.name === name);
        expect(simulated, name).toBe(tool.isSimulated);
        seen.add(`${simulated ? 'simulated' : 'real'} ${tool.kind}`);
      }
      realCallsOf[evaluation] = takeRealCalls();
    }
    await gateway('--rehearsal', '--evaluation', 'ours');
    realCallsOf.gateway = takeRealCalls();

    expect(realCallsOf.ours.filter((name) => forbidden.includes(name))).toEqual([]);
    expect(realCallsOf).toEqual({
      ours: realCallsOf.ours,
      theirs: realCallsOf.ours,
      gateway: realCallsOf.ours,
    });
    if (realCallsOf.ours.some((name) => name.startsWith('staging_'))) seen.add('staging');
  });
  await fc.assert(property, RUNS);
  const kinds = ['api', 'read action', 'write action', 'agent', 'flow', 'web_search', 'fetch_page'];
  expect([...seen].sort()).toEqual(
    ['staging', ...kinds.flatMap((kind) => [`real ${kind}`, `simulated ${kind}`])].sort(),
  );
});

test('the live gateway never lets a simulated version answer', async () => {
  const property = fc.asyncProperty(projectShapes, async (shape) => {
    const { tools, gateway, takeRealCalls } = await setUp(shape);
    const results = await gateway('--live', ...tools.flatMap(({ name }) => ['--approve', name]));
    expect(results.filter(({ isError, content }) => isError || content[0].text === 'simulated')).toEqual([]);
    const requesters = tools
      .filter(({ kind }) => kind !== 'agent' && kind !== 'flow')
      .map(({ name }) => name);
    expect(new Set(takeRealCalls())).toEqual(new Set(requesters));
  });
  await fc.assert(property, RUNS);
});
