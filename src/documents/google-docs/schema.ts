// The parts of a `documents.get` reply that we read. Unknown kinds of element parse as bare spans.
import { z } from "zod";

/** Google leaves zeros out. */
const index = z.int().min(0).default(0);
const span = { startIndex: index, endIndex: index };
export const styleSchema = z.record(z.string(), z.unknown());
export type Style = z.infer<typeof styleSchema>;

const inline = z.object({
  textStyle: styleSchema.optional(),
  suggestedInsertionIds: z.array(z.string()).optional(),
  suggestedDeletionIds: z.array(z.string()).optional(),
  suggestedTextStyleChanges: z.record(z.string(), z.unknown()).optional(),
});
export type Inline = z.infer<typeof inline>;

const words = z.string().optional();

const inlineElementSchema = z.object({
  ...span,
  textRun: inline.extend({ content: z.string().default("") }).optional(),
  person: inline.extend({ personProperties: z.object({ name: words, email: words }).optional() }).optional(),
  richLink: inline.extend({ richLinkProperties: z.object({ title: words, uri: words }).optional() }).optional(),
  dateElement: inline.extend({ dateElementProperties: z.object({ displayText: words }).optional() }).optional(),
  dropdown: inline.extend({ dropdownProperties: z.object({ displayValue: words }).optional() }).optional(),
  footnoteReference: inline.extend({ footnoteId: z.string(), footnoteNumber: words }).optional(),
});
export type InlineElement = z.infer<typeof inlineElementSchema>;

const paragraphSchema = z.object({
  elements: z.array(inlineElementSchema).default([]),
  paragraphStyle: styleSchema.default({}),
  bullet: z.object({ listId: words, nestingLevel: index }).optional(),
  positionedObjectIds: z.array(z.string()).optional(),
});
export type RawParagraph = z.infer<typeof paragraphSchema>;

export interface StructuralElement {
  readonly startIndex: number;
  readonly endIndex: number;
  readonly paragraph?: RawParagraph;
  readonly table?: { readonly tableRows: readonly { readonly tableCells: readonly Segment[] }[] };
}

interface Segment {
  readonly content: readonly StructuralElement[];
}

const segmentSchema: z.ZodType<Segment> = z.object({ content: z.array(z.lazy(() => structuralSchema)).default([]) });
const rowSchema = z.object({ tableCells: z.array(segmentSchema).default([]) });
const structuralSchema = z.object({
  ...span,
  paragraph: paragraphSchema.optional(),
  table: z.object({ tableRows: z.array(rowSchema).default([]) }).optional(),
});

const namedRangeSchema = z.object({
  namedRangeId: z.string(),
  ranges: z.array(z.object({ ...span, segmentId: words })).default([]),
});

const documentTabSchema = z.object({
  body: segmentSchema,
  footnotes: z.record(z.string(), segmentSchema).default({}),
  namedRanges: z.record(z.string(), z.object({ namedRanges: z.array(namedRangeSchema).default([]) })).default({}),
});
export type DocumentTab = z.infer<typeof documentTabSchema>;

export interface RawTab {
  readonly tabProperties: { readonly tabId: string; readonly title: string };
  readonly documentTab?: DocumentTab;
  readonly childTabs: readonly RawTab[];
}

const tabSchema: z.ZodType<RawTab> = z.object({
  tabProperties: z.object({ tabId: z.string(), title: z.string().default("") }),
  documentTab: documentTabSchema.optional(),
  childTabs: z.array(z.lazy(() => tabSchema)).default([]),
});

/** A viewer gets no `revisionId`. */
export const revisionSchema = z.object({ revisionId: words });

export const documentSchema = revisionSchema.extend({
  title: z.string().default("Untitled document"),
  suggestionsViewMode: words,
  tabs: z.array(tabSchema).min(1),
});
export type RawDocument = z.infer<typeof documentSchema>;

export const batchReplySchema = z.object({ documentId: z.string() });

export const googleErrorSchema = z.object({
  error: z.object({
    message: z.string().default(""),
    status: words,
    details: z.array(z.object({ reason: words })).default([]),
  }),
});
