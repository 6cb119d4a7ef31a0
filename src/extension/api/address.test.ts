import { expect, it } from "vitest";
import { parseAddress } from "./address.ts";

it.each([
  [" http://localhost:9000/ ", "http://localhost:9000"],
  ["http://127.0.0.1:8790/#code=secret&file=a.md", "http://127.0.0.1:8790"],
  ["https://Duck.example.com/api/?x=1", "https://duck.example.com/api"],
])("reads %j", (typed, address) => expect(parseAddress(typed)).toBe(address));

it.each([
  ["duck", /not a server's address/],
  ["localhost:8787", /not a server's address/],
  ["https://ada:secret@example.com", /not a server's address/],
  [`https://example.com/${"a".repeat(500)}`, /not a server's address/],
  ["http://example.com", /https/],
  ["http://127.0.0.1.example.com", /https/],
])("refuses address %#", (typed, message) => expect(() => parseAddress(typed)).toThrow(message));
