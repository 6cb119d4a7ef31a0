import { z } from "zod";

// The requests that OpenAI accepts. Like the service, these refuse any field that they do not know.

const VOICES = ["alloy", "ash", "ballad", "coral", "echo", "sage", "shimmer", "verse", "marin", "cedar"] as const;
const effort = z.enum(["minimal", "low", "medium", "high", "xhigh"]);

export const mintRules = z.strictObject({
  expires_after: z.strictObject({ anchor: z.literal("created_at"), seconds: z.int().min(10).max(7200) }).optional(),
  session: z.strictObject({
    type: z.literal("realtime"),
    model: z.string(),
    instructions: z.string().optional(),
    output_modalities: z.tuple([z.enum(["audio", "text"])]).optional(),
    tracing: z.union([z.null(), z.literal("auto"), z.object({})]).optional(),
    audio: z
      .strictObject({
        input: z.strictObject({
          turn_detection: z.object({ type: z.enum(["semantic_vad", "server_vad"]) }).nullish(),
          noise_reduction: z.strictObject({ type: z.enum(["near_field", "far_field"]) }).nullish(),
          transcription: z.object({ model: z.string() }).nullish(),
        }),
        output: z.strictObject({ voice: z.enum(VOICES), speed: z.number().min(0.25).max(1.5).optional() }),
      })
      .partial()
      .optional(),
  }),
});

export const responseRules = z.strictObject({
  model: z.string(),
  instructions: z.string().optional(),
  input: z.union([z.string().min(1), z.array(z.object({ role: z.string() })).min(1)]),
  reasoning: z.strictObject({ effort }).optional(),
  max_output_tokens: z.int().min(16).max(128_000).optional(),
  store: z.boolean().optional(),
  safety_identifier: z.string().max(64).optional(),
  text: z.strictObject({
    format: z.strictObject({
      type: z.literal("json_schema"),
      name: z.string().regex(/^[\w-]{1,64}$/),
      strict: z.literal(true),
      schema: z
        .looseObject({ type: z.literal("object") })
        .refine(isStrict, "every object must require all its properties and allow no others"),
    }),
  }),
});

function isStrict(schema: unknown): boolean {
  if (typeof schema !== "object" || schema === null) return true;
  const { type, properties = {}, required = [], additionalProperties } = schema as Record<string, never>;
  const closed =
    additionalProperties === false && Object.keys(properties).every((name) => (required as string[]).includes(name));
  return (type !== "object" || closed) && Object.values(schema).every(isStrict);
}
