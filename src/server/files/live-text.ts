import type * as Y from "yjs";
import { toProblem } from "../../contracts/errors.ts";
import type { SaveStatus } from "../../contracts/routes/files.ts";
import type { TextSplice } from "../../contracts/splices.ts";
import { spliced } from "./contents.ts";
import type { DiskVersion } from "./disk.ts";
import type { DiskFile } from "./disk-file.ts";
import { charsetOf } from "./encoding.ts";
import { isStorable } from "./guarded-change.ts";
import type { Entry, Journal } from "./journal.ts";
import { explain, fileProblem } from "./problems.ts";
import { RecentSaves } from "./recent-saves.ts";
import { Replicas } from "./replicas.ts";
import { stage, sweep } from "./staging.ts";
import { diffText } from "./text-diff.ts";

export interface LiveOptions {
  readonly shared: Y.Doc;
  readonly journal: Journal;
  announce(status: SaveStatus): void;
}

/**
 * Keeps a file and the text that tabs share in step. Its callers take turns.
 *
 * Two rules let it be killed at any moment: the journal learns of a change on disk before any tab does, and of
 * typing before the file does. So after a restart, no text is taken for new that a tab already has.
 */
export class LiveText {
  readonly #file: DiskFile;
  readonly #options: LiveOptions;
  readonly #replicas: Replicas;
  readonly #recent = new RecentSaves();
  #status: SaveStatus = { state: "saved" };
  #hasNews = false;
  /** Counts of updates from tabs: all of them, those in the journal, and those in the file. */
  readonly #updates = { typed: 0, journalled: 0, saved: 0 };

  constructor(file: DiskFile, options: LiveOptions) {
    this.#file = file;
    this.#options = options;
    this.#replicas = new Replicas(options.shared);
  }

  get status(): SaveStatus {
    return this.#status;
  }

  get #isTyping(): boolean {
    return this.#updates.saved < this.#updates.typed;
  }

  /** A file that has gone can still be opened from its journal, so that a tab's typing has somewhere to go. */
  async load(): Promise<void> {
    const entries = await this.#options.journal.read();
    const version = await this.#file.readSettled().catch((error: unknown) => {
      if (entries.length === 0) throw error;
    });
    this.#replicas.restore(entries, version?.contents.text);
    if (this.#replicas.differ) this.#updates.typed++;
    // What a copy proves must be in the journal before the copy is swept away.
    if (entries.at(-1)?.staged) await this.#record({ kind: "typed", update: this.#replicas.typing() });
    await sweep(this.#file.path, "typing");
    if (version) await this.absorb(version.contents.text);
    this.#options.shared.on("update", (_update: Uint8Array, origin: unknown) => {
      if (origin === this.#replicas) return;
      this.#updates.typed++;
      if (this.#status.state === "saved") this.#report({ state: "saving" });
    });
    await this.sync();
  }

  /** Merges the file in and saves the typing. A failure becomes the status, and the typing waits in the journal. */
  async sync(): Promise<void> {
    try {
      const version = await this.#mend(await this.#file.readSettled());
      await this.absorb(version.contents.text);
      if (!version.isWritable) throw fileProblem("file_read_only", this.#file.path);
      if (this.#isTyping) await this.#saveTyping(version);
      this.#report({ state: this.#isTyping ? "saving" : "saved" });
    } catch (error) {
      await this.#keepTyping().catch(() => {});
      this.#report(statusOf(explain(error, this.#file.path, "saved")));
    }
  }

  /** One last sync. If another program's save gets in its way, the typing is saved when the file is next shared. */
  async finish(): Promise<void> {
    await this.sync();
    if (this.#status.state === "saving") await this.sync();
    await this.#keepTyping().catch(() => {});
  }

  /** Takes in what the file now holds. `made` is exactly how it got there, where that is known. */
  async absorb(text: string, made?: { readonly from: string; readonly splices: readonly TextSplice[] }): Promise<void> {
    const { savedText } = this.#replicas;
    if (text !== savedText) {
      const ours = made?.from === savedText ? made.splices : undefined;
      if (ours) this.#recent.add(savedText);
      else this.#recent.clear();
      this.#replicas.changeSaved(ours ?? diffText(savedText, text), text);
      this.#hasNews = true;
    }
    if (!this.#hasNews) return;
    const news = this.#replicas.news();
    await this.#record({ kind: "saved", update: news });
    this.#replicas.publish(news);
    this.#hasNews = false;
  }

  /** Only while a person is still typing. At any other time, what another program left out was meant to go. */
  async #mend(version: DiskVersion): Promise<DiskVersion> {
    const { contents, isWritable } = version;
    if (!(this.#isTyping && isWritable) || contents.text === this.#replicas.savedText) return version;
    const missed = this.#recent.missedBy(contents.text, this.#replicas.savedText);
    if (missed.length === 0 || !isStorable(missed, charsetOf(contents.form))) return version;
    await this.#file.save(version, spliced(contents, missed, this.#file.path));
    return this.#file.readSettled();
  }

  async #saveTyping(version: DiskVersion): Promise<void> {
    this.#replicas.makeStorable(charsetOf(version.contents.form));
    const { typed } = this.#updates;
    const update = this.#replicas.typing();
    const splices = diffText(version.contents.text, this.#replicas.sharedText);
    if (splices.length > 0 && !(await this.#write(version, splices, update))) return;
    this.#recent.add(version.contents.text);
    this.#replicas.markSaved(update);
    await this.#record({ kind: "saved", update });
    this.#updates.saved = typed;
    this.#updates.journalled = typed;
  }

  async #write(over: DiskVersion, splices: readonly TextSplice[], update: Uint8Array): Promise<boolean> {
    const next = spliced(over.contents, splices, this.#file.path);
    const staged = await stage(this.#file.path, over, next, "typing");
    await this.#record({ kind: "typed", update, staged: staged.copy }).catch(async (error: unknown) => {
      await staged.discard();
      throw error;
    });
    let isSaved = false;
    try {
      isSaved = await this.#file.commit(staged, next);
      return isSaved;
    } finally {
      // In this order, since a copy that has gone would tell the journal that the save went through.
      if (!isSaved) await this.#record({ kind: "typed", update }).then(staged.discard);
    }
  }

  async #keepTyping(): Promise<void> {
    const { typed, journalled } = this.#updates;
    if (journalled === typed) return;
    await this.#record({ kind: "typed", update: this.#replicas.typing() });
    this.#updates.journalled = typed;
  }

  #record(entry: Entry): Promise<void> {
    return this.#options.journal.add(entry, () => this.#replicas.history());
  }

  #report(status: SaveStatus): void {
    if (JSON.stringify(status) === JSON.stringify(this.#status)) return;
    this.#status = status;
    this.#options.announce(status);
  }
}

function statusOf(error: unknown): SaveStatus {
  const problem = toProblem(error);
  if (problem.code === "file_missing") return { state: "deleted", problem };
  return { state: problem.code === "file_read_only" ? "read_only" : "failed", problem };
}
