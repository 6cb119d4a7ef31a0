import { type RefObject, useLayoutEffect, useState } from "react";

const TWO_COLUMNS_PX = 720;

export function useIsWide(root: RefObject<HTMLElement | null>): boolean {
  const [wide, setWide] = useState(false);
  useLayoutEffect(() => {
    const panel = root.current;
    if (!panel) return;
    const measure = (): void => setWide(panel.clientWidth >= TWO_COLUMNS_PX);
    const observer = new ResizeObserver(measure);
    measure();
    observer.observe(panel);
    return () => observer.disconnect();
  }, [root]);
  return wide;
}
