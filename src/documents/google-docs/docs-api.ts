import type { z } from "zod";
import {
  backoffMs,
  type JsonReply,
  type JsonRequest,
  type Network,
  NoReplyError,
  sendJsonPatiently,
} from "../../contracts/http.ts";
import type { WriteResult } from "../host.ts";
import { explainFailure, overQuota } from "./failures.ts";
import type { DocsRequest } from "./requests.ts";
import { batchReplySchema, documentSchema, type RawDocument, revisionSchema } from "./schema.ts";

export const DOCS_API_ORIGIN = "https://docs.googleapis.com";
export const DOCUMENTS_SCOPE = "https://www.googleapis.com/auth/documents";

export interface GoogleAccess {
  /** A token with the Documents scope, other than `rejected`. Throws a `DuckError` when there is none. */
  token(rejected?: string): Promise<string>;
  /** The signed-in address, to name in errors. */
  account(): string | undefined;
}

export interface DocsApiOptions extends Network {
  readonly documentId: string;
  readonly access: GoogleAccess;
  readonly origin?: string;
}

const READ_TIMEOUT_MS = 45_000;
/** `sendJsonPatiently` has by then waited out the shorter steps. */
const FIRST_QUOTA_STEP = 5;

/** The three calls that we make, on one document. */
export class DocsApi {
  readonly #options: DocsApiOptions;
  #quota: { readonly step: number; readonly until: number } | undefined;

  constructor(options: DocsApiOptions) {
    this.#options = options;
  }

  /** No `suggestionsViewMode`: editors get the one whose indexes are valid, and viewers may not ask for it. */
  document(signal?: AbortSignal): Promise<RawDocument> {
    return this.#get("?includeTabsContent=true", documentSchema, { signal, timeoutMs: READ_TIMEOUT_MS });
  }

  async revisionId(signal?: AbortSignal): Promise<string | undefined> {
    return (await this.#get("?fields=revisionId", revisionSchema, { signal })).revisionId;
  }

  /** Throws while backing off from a spent quota of reads, so that polling does not keep it spent. */
  requireQuota(): void {
    const wait = (this.#quota?.until ?? 0) - this.#options.clock.now();
    if (wait > 0) throw overQuota(wait);
  }

  async write(requests: readonly DocsRequest[], requiredRevisionId: string): Promise<WriteResult> {
    const body = { requests, writeControl: { requiredRevisionId } };
    const reply = await this.#send(":batchUpdate", { method: "POST", body }).catch((error: unknown) => {
      if (error instanceof NoReplyError) return undefined;
      throw error;
    });
    if (!reply || reply.status >= 500 || reply.status === 408) return "unknown";
    if (reply.status < 400) return batchReplySchema.safeParse(reply.body).success ? "written" : "unknown";
    // A stale revision and a faulty request share one status, and Google does not promise its wording.
    if (reply.status === 400 && (await this.revisionId()) !== requiredRevisionId) return "conflict";
    throw explainFailure(reply, this.#options.access.account());
  }

  async #get<T>(query: string, schema: z.ZodType<T>, request: Partial<JsonRequest>): Promise<T> {
    const reply = await this.#send(query, request);
    this.#trackQuota(reply);
    const parsed = reply.status === 200 ? schema.safeParse(reply.body) : undefined;
    if (!parsed?.success) throw explainFailure(reply, this.#options.access.account());
    return parsed.data;
  }

  async #send(suffix: string, request: Partial<JsonRequest>): Promise<JsonReply> {
    const { access, documentId, origin = DOCS_API_ORIGIN } = this.#options;
    const url = `${origin}/v1/documents/${encodeURIComponent(documentId)}${suffix}`;
    const sendWith = (token: string): Promise<JsonReply> =>
      sendJsonPatiently(this.#options, {
        method: "GET",
        ...request,
        url,
        headers: { authorization: `Bearer ${token}` },
      });

    const token = await access.token();
    const first = await sendWith(token);
    return first.status === 401 ? sendWith(await access.token(token)) : first;
  }

  #trackQuota({ status, retryAfterMs }: JsonReply): void {
    const { clock } = this.#options;
    const step = this.#quota ? this.#quota.step + 1 : FIRST_QUOTA_STEP;
    this.#quota = status === 429 ? { step, until: clock.now() + (retryAfterMs ?? backoffMs(step, clock)) } : undefined;
  }
}
