import * as z from 'zod';
import { createDocument, type ZodOpenApiOperationObject, type ZodOpenApiPathsObject } from 'zod-openapi';
import { REFUSAL_STATUS } from '#core/refusal.ts';
import type { Access, Route } from './route.ts';

const PARAM = /:(\w+)/g;

const problemSchema = z
  .looseObject({
    title: z.string(),
    status: z.int(),
    code: z.enum(Object.keys(REFUSAL_STATUS)),
    detail: z.string(),
    errors: z.array(z.object({ path: z.string(), message: z.string() })).optional(),
  })
  .meta({ id: 'Problem' });

function describeAccess(access: Access): string {
  if (access === 'anyone') return 'Open to every role.';
  return access === 'agent' ? 'Needs an agent key, or admin or higher.' : `Needs ${access} or higher.`;
}

function operationOf({
  path,
  summary,
  access,
  query,
  body,
  textBody,
  response,
  status,
}: Route): ZodOpenApiOperationObject {
  const params = [...path.matchAll(PARAM)].map(([, name]) => [name, z.string()]);
  return {
    summary,
    description: describeAccess(access),
    tags: path.split('/').slice(2, 3),
    requestParams: { path: z.object(Object.fromEntries(params)), ...(query && { query }) },
    requestBody: body
      ? { content: { 'application/json': { schema: body } } }
      : textBody && { content: Object.fromEntries(textBody.map((type) => [type, {}])) },
    responses: {
      [status ?? 200]: {
        description: 'Success',
        content:
          typeof response === 'string' ? { [response]: {} } : { 'application/json': { schema: response } },
      },
      default: {
        description: 'A refusal',
        content: { 'application/problem+json': { schema: problemSchema } },
      },
    },
  };
}

export function openApiDocument(routes: Route[]): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const route of routes) {
    (paths[route.path.replace(PARAM, '{$1}')] ??= {})[route.method] = operationOf(route);
  }
  return createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Countersign', version: '1' },
      components: { securitySchemes: { apiKey: { type: 'http', scheme: 'bearer' } } },
      security: [{ apiKey: [] }],
      paths,
    },
    { allowEmptySchema: { custom: true } },
  );
}
