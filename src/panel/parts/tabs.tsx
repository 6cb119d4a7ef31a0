import { type KeyboardEvent, type ReactNode, useId } from "react";

export interface Tab<Id> {
  readonly id: Id;
  readonly label: string;
  readonly badge?: number;
  /** Whether the badge counts things that went wrong. */
  readonly alarming?: boolean;
  readonly content: ReactNode;
}

interface TabsProps<Id> {
  readonly label: string;
  readonly tabs: readonly Tab<Id>[];
  readonly selected: Id;
  readonly onSelect: (id: Id) => void;
}

export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: TabsProps<Id>): ReactNode {
  const prefix = useId();
  const index = tabs.findIndex(({ id }) => id === selected);

  function moveByKey(event: KeyboardEvent): void {
    const to = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : tabs.at(to % tabs.length);
    if (!next) return;
    event.preventDefault();
    onSelect(next.id);
    document.getElementById(prefix + next.id)?.focus();
  }

  return (
    <>
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={moveByKey}>
        {tabs.map(({ id, label: name, badge, alarming }) => (
          <button
            key={id}
            id={prefix + id}
            type="button"
            role="tab"
            aria-selected={id === selected}
            aria-controls={`${prefix}-panel`}
            tabIndex={id === selected ? 0 : -1}
            onClick={() => onSelect(id)}
          >
            {name}{" "}
            {Boolean(badge) && (
              <span className="badge" data-alarming={alarming || undefined}>
                {badge}
                {alarming && <span className="visually-hidden"> failed</span>}
              </span>
            )}
          </button>
        ))}
      </div>
      <div key={selected} id={`${prefix}-panel`} className="column" role="tabpanel" aria-labelledby={prefix + selected}>
        {tabs[index]?.content}
      </div>
    </>
  );
}
