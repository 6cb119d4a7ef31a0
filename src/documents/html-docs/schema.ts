import { z } from "zod";

export const errorSchema = z.object({ error: z.string() });

export const documentSchema = z.object({
  title: z.string().nullish(),
  html_content: z.string().nullish(),
  regions: z.array(z.object({ region_key: z.string(), content: z.string() })),
  editor_engine: z.string().nullish(),
});
export type RawDocument = z.infer<typeof documentSchema>;

export const blocksSchema = z.object({
  blocks: z.array(z.object({ region_key: z.string().nullish(), type: z.string(), content: z.string().nullish() })),
});
export type RawBlock = z.infer<typeof blocksSchema>["blocks"][number];

/** One level of the tree, so that its depth can be limited while it is walked. */
export const nodeSchema = z.object({
  type: z.string(),
  text: z.string().optional(),
  attrs: z.record(z.string(), z.unknown()).nullish(),
  marks: z.array(z.unknown()).nullish(),
  content: z.array(z.unknown()).nullish(),
});
export type RawNode = z.infer<typeof nodeSchema>;

/** Loose, since a check goes back to the service unchanged. */
const nodeCheckSchema = z.looseObject({ nodeId: z.string(), text: z.string().nullish() });
export type NodeCheck = z.infer<typeof nodeCheckSchema>;

export const editorSchema = z.object({ content: nodeSchema, node_checks: z.array(nodeCheckSchema) });
export type RawEditor = z.infer<typeof editorSchema>;
