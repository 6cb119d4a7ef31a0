import { type Outcome, refuse, succeed } from "../../contracts/errors.ts";
import type { Write, WriteResult } from "../host.ts";
import { BODY_BYTES, type HtmlDocsApi } from "./api.ts";
import { type Markup, readRegion } from "./markup.ts";
import type { Region } from "./page.ts";
import { failure, MARKERS_STRIPPED, unsupportedPlace } from "./problems.ts";
import { visibleText } from "./source-edit.ts";
import { parseHtml, textOf } from "./tree.ts";

/** Writes one region: reread, PATCH, read back. The service takes no precondition, so the reread stands in. */
export class RegionWriter {
  readonly #api: HtmlDocsApi;
  #stripsMarkers = false;

  constructor(api: HtmlDocsApi) {
    this.#api = api;
  }

  get stripsMarkers(): boolean {
    return this.#stripsMarkers;
  }

  /** `fallback` is what the region gets back if the service strips the section's markers from `content`. */
  plan(region: Region, content: string, fallback = region.source): Outcome<Write> {
    if (region.fragile) {
      return unsupportedPlace("is in a block with a script, a frame or nested blocks, which HTML Docs would remove");
    }
    if (new TextEncoder().encode(JSON.stringify({ content })).length > BODY_BYTES) {
      return refuse("block_too_large", "That block is over the 2 MB that HTML Docs takes in one write. Split it.");
    }
    return succeed(() => this.#write(region, content, fallback));
  }

  async #write({ key, source, setting }: Region, content: string, fallback: string): Promise<WriteResult> {
    const wished = readRegion(content, setting);
    if (!(await this.#patch(key, source, content))) return "conflict";
    const stored = await this.#readBack(key, setting);
    if (!stored) return "unknown";
    if (meaningOf(stored) === meaningOf(wished)) return "written";

    const wasStripped = wished.section.whole && !stored.section.whole && wordsOf(stored.source) === wordsOf(content);
    if (!wasStripped) return "unknown";
    await this.#patch(key, stored.source, fallback).catch(() => false);
    const restored = await this.#readBack(key, setting);
    if (!restored || wordsOf(restored.source) !== wordsOf(fallback)) return "unknown";
    this.#stripsMarkers = true;
    throw failure(MARKERS_STRIPPED);
  }

  async #patch(key: string, expected: string, content: string): Promise<boolean> {
    const path = `/regions/${encodeURIComponent(key)}`;
    const stillHolds = async (): Promise<boolean> => (await this.#sourceOf(key)) === expected;
    return (await this.#api.write({ method: "PATCH", path, body: { content }, stillHolds })) === "sent";
  }

  async #readBack(key: string, setting: Region["setting"]): Promise<Markup | undefined> {
    try {
      const source = await this.#sourceOf(key);
      return source === undefined ? undefined : readRegion(source, setting);
    } catch {
      return undefined;
    }
  }

  async #sourceOf(key: string): Promise<string | undefined> {
    const { regions, editor_engine } = await this.#api.document();
    return editor_engine === "structured" ? undefined : regions.find(({ region_key }) => region_key === key)?.content;
  }
}

/** What must survive the sanitiser, which is free to spell the same markup another way. */
function meaningOf(markup: Markup): string {
  const notes = markup.section.whole?.notes.map(({ lane, text, done }) => [lane, text, done]);
  return JSON.stringify([visibleText(markup), notes]);
}

function wordsOf(source: string): string {
  return parseHtml(source).map(textOf).join("").replace(/\s/g, "");
}
