/** What programs rely on. Renew the snapshots with `npx vitest run surface -u`. What breaks a program needs its step in the changelog. */
import { readdirSync, readFileSync } from 'node:fs';
import ts from 'typescript';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { buildProgram } from '../../src/cli/program.ts';
import { ROUTES } from '../../src/server/routes/all.ts';

test('exports and their types', async () => {
  const printer = ts.createPrinter({ removeComments: true });
  const declarations = readdirSync('dist')
    .filter((name) => /^(?!program|\w+-process).*\.d\.ts$/.test(name))
    .map((name) =>
      printer.printFile(
        ts.createSourceFile(name, readFileSync(`dist/${name}`, 'utf8'), ts.ScriptTarget.Latest),
      ),
    );
  // The hash in the name of a shared file changes with the bundle, and no program can import that file.
  const unhashed = declarations.join('').replaceAll(/(from "\.\/\w+)-[\w-]{8}\.js"/g, '$1.js"');
  await expect(unhashed.replaceAll('    ', ' ')).toMatchFileSnapshot('surface/types.txt');
});

test('commands and flags', async () => {
  function* linesOf(command, before) {
    const name = `${before}${command.name()}`;
    yield [
      name,
      ...command.registeredArguments.map((each) => (each.required ? `<${each.name()}>` : `[${each.name()}]`)),
    ].join(' ');
    for (const { flags } of command.options) yield `${name} ${flags}`;
    for (const inner of command.commands) yield* linesOf(inner, `${name} `);
  }
  await expect(`${[...linesOf(buildProgram('0'), '')].join('\n')}\n`).toMatchFileSnapshot(
    'surface/commands.txt',
  );
});

test('routes, and the fields that they take and give', async () => {
  function fieldsOf(schema, io) {
    const json = schema && z.toJSONSchema(schema, { io, unrepresentable: 'any' });
    const names = (part) => [
      ...Object.keys(part?.properties ?? {}),
      ...[
        ...(part?.anyOf ?? part?.oneOf ?? []),
        ...(part?.$ref ? [json.$defs[part.$ref.split('/').at(-1)]] : []),
      ].flatMap(names),
    ];
    return [...new Set(names(json))].sort().join(' ');
  }
  const lines = ROUTES.flatMap(({ method, path, access, query, body, describedBody, responds }) => {
    const parts = {
      query: fieldsOf(query, 'input'),
      body: fieldsOf(body ?? describedBody, 'input'),
      gives: fieldsOf(responds.schema, 'output'),
    };
    const listed = Object.entries(parts).flatMap(([part, fields]) => (fields ? `  ${part}: ${fields}` : []));
    return [`${method} ${path} (${access}) ${responds.status ?? 200}`, ...listed];
  });
  await expect(`${lines.join('\n')}\n`).toMatchFileSnapshot('surface/routes.txt');
});
