import { errorBody, PRODUCT_VERSION, type Route, routes } from '@knightlife/protocol';
import * as z from 'zod';

type JsonSchema = z.core.JSONSchema.BaseSchema;

function schemaOf(type: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  return schema;
}

function json(schema: JsonSchema): object {
  return { 'application/json': { schema } };
}

function operationOf(operationId: string, { method, path, summary, input, output }: Route): object {
  const { properties = {}, required = [] } = schemaOf(input, 'input');
  const isInPath = (name: string): boolean => path.split('/').includes(`:${name}`);
  const isParameter = (name: string): boolean => method === 'GET' || isInPath(name);
  const fields = Object.entries(properties);
  const body: JsonSchema = {
    type: 'object',
    properties: Object.fromEntries(fields.filter(([name]) => !isParameter(name))),
    required: required.filter((name) => !isParameter(name)),
    additionalProperties: false,
  };
  return {
    operationId,
    summary,
    parameters: fields
      .filter(([name]) => isParameter(name))
      .map(([name, schema]) => ({
        name,
        in: isInPath(name) ? 'path' : 'query',
        required: required.includes(name),
        schema,
      })),
    requestBody: method === 'POST' ? { required: body.required!.length > 0, content: json(body) } : undefined,
    responses: {
      200: { description: 'Done', content: json(schemaOf(output, 'output')) },
      default: { description: 'Refused or failed', content: json(schemaOf(errorBody, 'output')) },
    },
  };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries(routes)) {
    const operations = (paths[route.path.replace(/:(\w+)/g, '{$1}')] ??= {});
    operations[route.method.toLowerCase()] = operationOf(name, route);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'knightlife', version: PRODUCT_VERSION },
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } } },
    security: [{ token: [] }, {}],
    paths,
  };
}
