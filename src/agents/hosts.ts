export const HOSTS = ["claude", "codex", "gemini", "cursor"] as const;
export type Host = (typeof HOSTS)[number];

/** The event that each host fires before a prompt goes to its model. */
export const PROMPT_EVENTS: Readonly<Record<Host, string>> = {
  claude: "UserPromptSubmit",
  codex: "UserPromptSubmit",
  gemini: "BeforeAgent",
  cursor: "beforeSubmitPrompt",
};
