import { expect, type Locator, type Page } from "@playwright/test";

type LaneTitle = "Ideas" | "Decisions" | "Open Questions" | "Next Steps";

/**
 * The panel, in either shell. Look for words inside its parts rather than in the whole page: a note shows in the
 * transcript, in its lane and in the screen reader's log.
 */
export class PanelPage {
  readonly root: Locator;
  /** Listening, Ready (microphone off), Muted, Thinking…, Speaking, Reconnecting…, Paused, Stopped, Session ended… */
  readonly status: Locator;
  /** Saved, Saving…, Not saved yet or Not kept. */
  readonly saving: Locator;
  /** Every banner: problems, notices, and why a session ended. */
  readonly banners: Locator;
  readonly textBox: Locator;
  /** Only the rows in view are in the page. */
  readonly transcript: Locator;
  readonly heard: Locator;
  readonly said: Locator;
  readonly proposals: Locator;
  readonly recap: Locator;

  constructor(page: Page) {
    this.root = page.locator(".panel");
    this.status = this.root.getByRole("status", { name: "Duck status" });
    this.saving = this.root.locator(".saving");
    this.banners = this.root.locator(".banner");
    this.textBox = this.root.getByRole("textbox", { name: "Message the Duck" });
    this.transcript = this.root.getByRole("region", { name: "Transcript" });
    this.heard = this.transcript.locator('[data-speaker="You"] p');
    this.said = this.transcript.locator('[data-speaker="Duck"] p');
    this.proposals = this.root.getByRole("article", { name: "Proposed edit" });
    this.recap = this.root.getByRole("region", { name: "Recap" });
  }

  button(name: string | RegExp) {
    return this.root.getByRole("button", { name, exact: true });
  }

  banner(text: string | RegExp) {
    return this.banners.filter({ hasText: text });
  }

  /** Starts with the microphone, and waits until it is heard. */
  async start() {
    await this.button("Start").click();
    await expect(this.status).toHaveText(/Listening|Speaking|Ready/);
  }

  /** Starts the on-device voice without the microphone or the speech models, which is much quicker. */
  async startTyping() {
    await this.button("Type instead").click();
    await expect(this.status).toHaveText("Ready");
  }

  async type(text: string) {
    await this.textBox.fill(text);
    await this.textBox.press("Enter");
  }

  async end() {
    await this.button("End").click();
    await expect(this.status).toHaveText("Session ended");
  }

  saved() {
    return expect(this.saving).toHaveText("Saved");
  }

  async show(tab: "Recap" | "Transcript" | "Notes" | "Activity") {
    await this.root.getByRole("tab", { name: tab }).click();
  }

  /** The text of each note in a lane. In a narrow panel, `show("Notes")` first. */
  notes(lane: LaneTitle) {
    return this.root.getByRole("region", { name: "Notes" }).getByRole("list", { name: lane }).locator(".note-text");
  }

  /** Waits for a note, and goes back to the transcript. */
  async expectNote(lane: LaneTitle, text: string | RegExp) {
    await this.show("Notes");
    await expect(this.notes(lane).filter({ hasText: text })).toHaveCount(1);
    await this.show("Transcript");
  }

  /** The rows of the tool audit, newest first. `show("Activity")` first. */
  get activity() {
    return this.root.getByRole("region", { name: "Tool activity" }).getByRole("listitem");
  }

  /** Applies the first pending proposal. */
  async apply() {
    await this.proposals.first().getByRole("button", { name: "Apply" }).click();
  }

  /** Changes one of the session's options: a switch by a boolean, a list by an option's label. */
  async setOption(name: "Turn-taking" | "Stance" | "Private notes" | "Off the record", value: string | boolean) {
    await this.button("Session options").click();
    const field = this.root.getByRole("dialog", { name: "Session options" }).getByLabel(name, { exact: true });
    await (typeof value === "boolean" ? field.setChecked(value) : field.selectOption({ label: value }));
    await field.press("Escape");
  }

  /** Before Start, when the server offers more than one. */
  async chooseVoice(name: "OpenAI Realtime" | "Your own model" | "On-device listener") {
    await this.root.getByRole("radio", { name }).check();
  }
}
