import { checkOptions, type KnownOptions } from '../check-options.ts';
import type { JsonObject, SchemaObject } from '../contracts/messages.ts';
import type { Tool, ToolAnnotations, ToolContext } from '../contracts/tools.ts';
import { TenonError } from '../errors.ts';
import { applySchema, type Infer, isStandard, jsonSchemaOf, type Schema } from '../schema/typed-schema.ts';
import { isSameJson } from './arguments.ts';
import { ANNOTATIONS } from './checks.ts';
import { withWorstCase } from './rules.ts';
import { toJson } from './to-json.ts';

/** A tool written in the user's own code. */
export interface LocalTool<Parameters extends Schema> {
  name: string;
  description?: string | undefined;
  /** A JSON Schema or a Standard Schema, from which the type of the arguments is inferred. */
  parameters?: Parameters | undefined;
  /** What the model is shown, for a Standard Schema that cannot describe itself as JSON Schema. */
  jsonSchema?: SchemaObject | undefined;
  strict?: boolean | undefined;
  /** Whether a person is asked when no rule decides. The default is false. */
  needsApproval?: boolean | undefined;
  /** With annotations that do not say `readOnly`, calls keep their turn and do not run beside other local calls. */
  annotations?: Partial<ToolAnnotations> | undefined;
  /** A string is handed to the model as it is, and any other value as JSON. What it throws is an error result. */
  execute(args: Infer<Parameters>, context: ToolContext): unknown;
}

const KNOWN: KnownOptions<LocalTool<Schema>> = {
  name: 'string',
  description: 'string',
  // Some Standard Schemas are functions.
  parameters: true,
  jsonSchema: 'object',
  strict: 'boolean',
  needsApproval: 'boolean',
  annotations: 'object',
  execute: 'function',
};

/** Defines a local tool. */
export function tool<const Parameters extends Schema = SchemaObject>(local: LocalTool<Parameters>): Tool {
  const owner = typeof local?.name === 'string' ? `the tool ${JSON.stringify(local.name)}` : 'tool()';
  checkOptions(owner, local, KNOWN);
  checkOptions(`the annotations of ${owner}`, local.annotations, ANNOTATIONS);
  if (!local.execute) throw new TenonError('invalid_config', `There is no execute function in ${owner}.`);
  const { name, description, parameters, strict, needsApproval, annotations } = local;
  const parse = (args: JsonObject) => applySchema(parameters ?? {}, args);
  return {
    name,
    description,
    parameters: local.jsonSchema ?? (parameters && jsonSchemaOf(parameters, owner)),
    strict,
    needsApproval,
    annotations: annotations && withWorstCase(annotations),
    ...(parameters && isStandard(parameters) && { parse }),
    async execute(args, context) {
      // A wrapper may have changed the arguments, or be passing on another tool's context.
      const parsed = context?.parsed;
      const applied = parsed?.by === parse && isSameJson(parsed.from, args) ? parsed : await parse(args);
      if ('fault' in applied) return { content: applied.fault, isError: true };
      const output = await local.execute(applied.value as Infer<Parameters>, context);
      return { content: typeof output === 'string' ? output : (JSON.stringify(toJson(output)) ?? 'Done.') };
    },
  };
}
