import { syntaxTree } from "@codemirror/language";
import { EditorSelection, type EditorState, type Extension, type StateCommand } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";

/** Puts `marker` round each selection, or takes it off again. */
export function toggleMarker(marker: string): StateCommand {
  const width = marker.length;
  return ({ state, dispatch }) => {
    if (state.readOnly) return false;
    const toggled = state.changeByRange(({ from, to }) => {
      const [before, after] = [
        { from: Math.max(0, from - width), to: from },
        { from: to, to: to + width },
      ];
      if ([before, after].every((side) => state.sliceDoc(side.from, side.to) === marker)) {
        return { changes: [before, after], range: EditorSelection.range(from - width, to - width) };
      }
      const changes = [from, to].map((at) => ({ from: at, insert: marker }));
      return { changes, range: EditorSelection.range(from + width, to + width) };
    });
    dispatch(state.update(toggled, { userEvent: "input", scrollIntoView: true }));
    return true;
  };
}

/** The web address of the link at `position`. Other schemes could run code in the Pad. */
export function webLinkAt(state: EditorState, position: number): string | undefined {
  const inner = syntaxTree(state).resolveInner(position, 1);
  const url = inner.name === "URL" ? inner : (inner.getChild("URL") ?? inner.parent?.getChild("URL"));
  const address = url ? state.sliceDoc(url.from, url.to) : "";
  return /^https?:\/\//i.test(address) ? address : undefined;
}

export const formatting: Extension = [
  keymap.of([
    { key: "Mod-b", run: toggleMarker("**"), preventDefault: true },
    { key: "Mod-i", run: toggleMarker("_"), preventDefault: true },
  ]),
  EditorView.domEventHandlers({
    mousedown(event, view) {
      const position = event.ctrlKey || event.metaKey ? view.posAtCoords(event) : null;
      const address = position === null ? undefined : webLinkAt(view.state, position);
      if (address) window.open(address, "_blank", "noopener,noreferrer");
      return address !== undefined;
    },
  }),
];
