import { visibleWidth } from "@earendil-works/pi-tui";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Widget } from "./widget.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it("stays 30 s from the latest stretch, waddles off and clears", () => {
  const [widget, draw] = [new Widget(() => 80), vi.fn()];
  widget.show(draw, 1, "One.");
  vi.advanceTimersByTime(20_000);
  widget.show(draw, 2, "Two.");
  vi.advanceTimersByTime(29_999);
  expect(draw.mock.calls).toHaveLength(2);
  expect(draw).toHaveBeenLastCalledWith(["🐤 Two.", "   Stretch 2 · you can speak at any time"]);
  vi.advanceTimersByTime(2000);
  expect(draw.mock.calls.length).toBeGreaterThan(5);
  expect(draw).toHaveBeenLastCalledWith(undefined);
  expect(vi.getTimerCount()).toBe(0);
});

it("leaves no timer when cleared", () => {
  const [widget, draw] = [new Widget(() => 80), vi.fn()];
  widget.show(draw, 1, "One.");
  widget.clear();
  expect([draw.mock.lastCall, vi.getTimerCount()]).toEqual([[undefined], 0]);
});

it("is clipped by display width, and carries no escape codes", () => {
  const draw = vi.fn();
  new Widget(() => 30).show(draw, 1, `\u001B[31m\u001B]0;title\u0007\u009B2J${"日本語".repeat(30)}`);
  const [lines] = draw.mock.lastCall as [string[]];
  expect(lines[0]).toMatch(/^🐤 [日本語]+…$/u);
  expect(lines.map(visibleWidth)).toEqual([28, 28]);
});
