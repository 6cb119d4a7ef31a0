import { EditorView } from "@codemirror/view";
import { type ReactNode, useId, useRef, useState } from "react";
import { printable } from "../../contracts/text.ts";
import { IconButton } from "../../panel/parts/icon.tsx";
import { type Heading, outlineOf } from "../outline.ts";
import "./outline-menu.css";

/** The document's headings, to go to. They are read when it opens, so that typing pays nothing for them. */
export function OutlineMenu({ view }: { readonly view: EditorView }): ReactNode {
  const id = useId();
  const menu = useRef<HTMLElement>(null);
  const [headings, setHeadings] = useState<readonly Heading[]>();

  /** The text may have changed while the menu was open, so the heading is looked for again. */
  function goTo({ from, title }: Heading): void {
    const [place] = outlineOf(view.state.doc.toString())
      .filter((heading) => heading.title === title)
      .sort((a, b) => Math.abs(a.from - from) - Math.abs(b.from - from));
    menu.current?.hidePopover();
    view.focus();
    if (!place) return;
    const effects = EditorView.scrollIntoView(place.from, { y: "start" });
    view.dispatch({ selection: { anchor: place.from }, effects, userEvent: "select" });
  }

  return (
    <>
      <IconButton icon="outline" label="Go to a heading" popoverTarget={id} />
      <nav
        id={id}
        ref={menu}
        className="pad-outline"
        popover="auto"
        aria-label="Headings"
        onToggle={({ newState }) => setHeadings(newState === "open" ? outlineOf(view.state.doc.toString()) : undefined)}
      >
        {headings?.length === 0 && <p className="hint">No headings yet. Begin a line with # to make one.</p>}
        {headings?.map((heading) => (
          <button
            key={heading.from}
            type="button"
            dir="auto"
            data-top={heading.depth === 0 || undefined}
            style={{ paddingInlineStart: 10 + 14 * heading.depth }}
            onClick={() => goTo(heading)}
          >
            {printable(heading.title)}
          </button>
        ))}
      </nav>
    </>
  );
}
