import * as z from 'zod';
import type { Answer } from '../../definitions/api/answers.ts';
import { settings } from '../../definitions/parse.ts';
import type { Caller } from '../../platform/access/roles.ts';
import { addShop } from '../../platform/example/shop.ts';
import { type Exported, exportProject } from '../../platform/operator/export-project.ts';
import type { Platform } from '../../platform/platform.ts';
import { writeYaml } from '../../project/files/write-yaml.ts';
import { attachment } from '../attachment.ts';
import { type Route, route } from '../route.ts';

const YAML = 'application/yaml';

async function exportFor({ platform, caller }: { platform: Platform; caller: Caller }): Promise<Exported> {
  return exportProject(await platform.workspaces.current(caller.organisationId), caller);
}

function asYaml({ project, notes, variables, files }: Exported): string {
  const remarks = [
    ...notes,
    ...(variables.length > 0 ? [`These variables stand for secrets: ${variables.join(', ')}.`] : []),
    ...(files.length > 0
      ? [`These uploads belong beside this file: ${files.map(({ file }) => file).join(', ')}.`]
      : []),
  ];
  const comments = remarks.map((remark) => `# ${remark}\n`).join('');
  return comments + writeYaml(project);
}

export const projectRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/v1/project',
    summary: 'Export what the caller may read, as a project file',
    description: `A variable stands where each secret was. For YAML, give ?format=yaml or "Accept: ${YAML}".`,
    access: 'see',
    query: settings({ format: z.enum(['json', 'yaml']).optional() }),
    responds: { description: 'The project file.', types: ['application/json', YAML] },
    async handle(request) {
      const { http, query } = request;
      const format = query.format ?? (/\byaml\b/.test(http.req.header('accept') ?? '') ? 'yaml' : 'json');
      const result = await exportFor(request);
      http.header('content-disposition', attachment(`ensayo.${format}`));
      return format === 'json'
        ? (result.project as Answer<'GET', '/api/v1/project'>)
        : http.body(asYaml(result), 200, { 'content-type': YAML });
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/project/lock',
    summary: "Export the accepted versions of the project file's connectors",
    access: 'see',
    responds: { description: 'The ensayo.lock.json that belongs beside the project file.' },
    async handle(request) {
      request.http.header('content-disposition', attachment('ensayo.lock.json'));
      return (await exportFor(request)).lock;
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/project/notes',
    summary: 'What the exported project file needs, and what it lacks',
    access: 'see',
    responds: {
      description:
        'The variables to set, the uploads to put beside it, and how it differs from the organisation.',
    },
    async handle(request) {
      const { variables, files, notes, notesData } = await exportFor(request);
      return { variables, files, notes, notesData };
    },
  }),
  route({
    method: 'POST',
    path: '/api/v1/examples/shop',
    summary: 'Add the example shop',
    description: 'A SQLite file, three tools, two scripted models, an agent and an evaluation.',
    access: 'build',
    body: settings({ language: z.enum(['en', 'es']).default('en') }),
    responds: { status: 201, description: 'The name of its evaluation.' },
    handle: ({ platform, caller, body }) => addShop(platform, caller, body.language),
  }),
];
