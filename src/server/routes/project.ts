import * as z from 'zod';
import { settings } from '../../definitions/parse.ts';
import type { Caller } from '../../platform/access/roles.ts';
import { type Exported, exportProject } from '../../platform/operator/export-project.ts';
import type { Platform } from '../../platform/platform.ts';
import { writeYaml } from '../../project/files/write-yaml.ts';
import { attachment } from '../attachment.ts';
import { type Route, route } from '../route.ts';

const YAML = 'application/yaml';

async function exported({ platform, caller }: { platform: Platform; caller: Caller }): Promise<Exported> {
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
    responds: {
      description: 'The project file.',
      schema: z.looseObject({ format: z.int() }),
      types: ['application/json', YAML],
    },
    async handle(asked) {
      const { http, query } = asked;
      const format = query.format ?? (/\byaml\b/.test(http.req.header('accept') ?? '') ? 'yaml' : 'json');
      const result = await exported(asked);
      http.header('content-disposition', attachment(`ensayo.${format}`));
      return format === 'json' ? result.project : http.body(asYaml(result), 200, { 'content-type': YAML });
    },
  }),
  route({
    method: 'GET',
    path: '/api/v1/project/lock',
    summary: "Export the accepted versions of the project file's connectors",
    access: 'see',
    responds: {
      description: 'The ensayo.lock.json that belongs beside the project file.',
      schema: z.object({ format: z.int(), connectors: z.record(z.string(), z.looseObject({})) }),
    },
    async handle(asked) {
      asked.http.header('content-disposition', attachment('ensayo.lock.json'));
      return (await exported(asked)).lock;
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
      schema: z.object({
        variables: z.array(z.string()),
        files: z.array(z.object({ upload: z.string(), file: z.string() })),
        notes: z.array(z.string()),
      }),
    },
    async handle(asked) {
      const { variables, files, notes } = await exported(asked);
      return { variables, files, notes };
    },
  }),
];
