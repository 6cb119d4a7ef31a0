import type { FastifyInstance } from "fastify";
import type { z } from "zod";
import { invalid } from "./failures.ts";

/** Otherwise zod describes every faulty item of a list, and a few megabytes of them exhaust the heap. */
const STOP_AT_FAULT: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: true };
/** Parsed, a body of nothing but `{}` takes thirty times its size. The longest session's record has fewer than this. */
const MOST_CONTAINERS = 100_000;
const FAULTS_SHOWN = 3;
const PART_NAMES: Readonly<Record<string, string>> = { params: "path", querystring: "query" };

/** Bodies are JSON, and each part of a request is checked against its route's schema. */
export function checkInput(app: FastifyInstance): void {
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>("application/json", { parseAs: "string" }, (request, text, done) => {
    // Many clients name this type on every request, also on one that has no body.
    if (text === "") return done(null);
    if (countContainers(text) <= MOST_CONTAINERS) return parseJson(request, text, done);
    done(invalid(`its body has over ${MOST_CONTAINERS.toLocaleString("en")} objects and lists`));
  });
  app.setValidatorCompiler<z.ZodType>(({ schema, httpPart = "body" }) => (input) => {
    const { data, error } = schema.safeParse(input, STOP_AT_FAULT);
    if (!error) return { value: data };
    const faults = error.issues.slice(0, FAULTS_SHOWN).map(({ path, message }) => `/${path.join("/")} ${message}`);
    const part = PART_NAMES[httpPart] ?? httpPart;
    return { error: invalid(`its ${part} is not as /openapi.json describes (${faults.join("; ")})`) };
  });
}

function countContainers(json: string): number {
  let count = 0;
  let inString = false;
  for (let index = 0; index < json.length; index++) {
    const character = json[index];
    if (character === "\\") index++;
    else if (character === '"') inString = !inString;
    else if (!inString && (character === "{" || character === "[")) count++;
  }
  return count;
}
