import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, it } from "vitest";
import { Message } from "./message.tsx";

it.each([
  ["Run `npm start -- key`, then **retry**.", "Run <code>npm start -- key</code>, then <b>retry</b>."],
  ["One ` alone, and 2 ** 3", "One ` alone, and 2 ** 3"],
  ["`<img src=x>`", "<code>&lt;img src=x&gt;</code>"],
])("sets %j", (text, html) => {
  expect(renderToStaticMarkup(createElement(Message, { text }))).toBe(html);
});
