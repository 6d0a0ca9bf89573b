// The JSON Schema with which an editor completes pipeline.yaml.
import * as z from 'zod';
import { configSchema } from '../project/config/schema.ts';
import { meaningOf } from './pipeline-keys.ts';

type Json = z.core.JSONSchema.JSONSchema;

export const schemaFile = '.moai/config/pipeline.schema.json';

const takesText = (schema: z.core.$ZodType) =>
  !z
    .safeParse(schema, 'text')
    .error?.issues.some(({ code, path }) => code === 'invalid_type' && !path.length);

/** zod cannot see into the functions that tidy a value first, so it is asked what each schema really takes. */
function asTaken({ zodSchema, jsonSchema }: { zodSchema: z.core.$ZodTypes; jsonSchema: Json }): void {
  // A pattern holds only for the tidied text.
  delete jsonSchema.pattern;
  const { def } = zodSchema._zod;
  if (def.type === 'object') {
    jsonSchema.required = Object.entries(def.shape)
      .filter(([, value]) => !z.safeParse(value, undefined).success)
      .map(([key]) => key);
  }
  if (def.type !== 'pipe') return;
  const others = [
    ...(jsonSchema.type === 'array' && takesText(zodSchema) ? ['string'] : []),
    ...(z.safeParse(zodSchema, null).success ? ['null'] : []),
  ];
  if (others.length === 0) return;
  if (jsonSchema.anyOf) jsonSchema.anyOf = [...jsonSchema.anyOf, { type: 'null' }];
  if (jsonSchema.enum) jsonSchema.enum = [...jsonSchema.enum, null];
  if (jsonSchema.type) Object.assign(jsonSchema, { type: [jsonSchema.type, ...others] });
}

function describe(node: unknown, parent: string): void {
  if (typeof node !== 'object' || node === null) return;
  const { properties = {}, ...rest } = node as Json;
  for (const [key, value] of Object.entries(properties)) {
    Object.assign(value, { description: meaningOf(parent, key) });
    describe(value, key);
  }
  for (const inner of Object.values(rest)) describe(inner, parent);
}

export function pipelineSchema(): string {
  const schema = z.toJSONSchema(configSchema('.'), { io: 'input', target: 'draft-7', override: asTaken });
  describe(schema, '');
  return `${JSON.stringify({ title: "moai's pipeline.yaml", ...schema }, null, 2)}\n`;
}
