export const TALK_COMMAND = "toggle-talking";

/** The browser catches the keys, so they work while the document has focus. Gives their label, if any are set. */
export async function onTalkShortcut(windowId: number, toggle: () => void): Promise<string | undefined> {
  chrome.commands.onCommand.addListener((command, tab) => {
    if (command === TALK_COMMAND && (tab?.windowId ?? windowId) === windowId) toggle();
  });
  const commands = await chrome.commands.getAll();
  return commands.find(({ name }) => name === TALK_COMMAND)?.shortcut || undefined;
}
