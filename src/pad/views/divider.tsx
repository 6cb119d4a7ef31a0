import type { ReactNode } from "react";
import { IconButton } from "../../panel/parts/icon.tsx";

/** Who gets the room in a narrow window, where the document stands above the panel. */
export type Room = "duck" | "both" | "document";

interface DividerProps {
  readonly room: Room;
  readonly onRoom: (room: Room) => void;
}

export function Divider({ room, onRoom }: DividerProps): ReactNode {
  const towards = (side: Room): void => onRoom(room === "both" || room === side ? side : "both");
  return (
    <div className="pad-divider">
      <IconButton
        icon="back"
        label="More room for the Duck"
        aria-disabled={room === "duck"}
        onClick={() => towards("duck")}
      />
      <IconButton
        icon="back"
        label="More room for the document"
        aria-disabled={room === "document"}
        onClick={() => towards("document")}
      />
    </div>
  );
}
