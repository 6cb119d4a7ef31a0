const WIDTH = 20;

/** Draws on standard error: in place on a terminal, and a line each quarter in a log. */
export function progressBar(label: string): (progress: number) => void {
  const { stderr } = process;
  const step = stderr.isTTY ? 1 : 25;
  let drawn = -1;
  return (progress) => {
    const percent = Math.floor((progress * 100) / step) * step;
    if (percent === drawn) return;
    drawn = percent;
    const bar = `${label} [${"█".repeat(Math.round((percent / 100) * WIDTH)).padEnd(WIDTH, "░")}] ${percent}%`;
    stderr.write(stderr.isTTY && percent < 100 ? `${bar}\r` : `${bar}\n`);
  };
}
