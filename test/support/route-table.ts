import { SignJWT, UnsecuredJWT } from "jose";

const PUBLIC = ["GET /health", "GET /ready", "GET /v1/config", "POST /v1/auth/exchange"];

/** Every route that a server has registered, but the four that are meant to be public. */
async function privateRoutes(url: string) {
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  return Object.entries<object>(paths)
    .flatMap(([path, methods]) => Object.keys(methods).map((method) => ({ method: method.toUpperCase(), path })))
    .filter(({ method, path }) => !PUBLIC.includes(`${method} ${path}`));
}

/** What each route answers to `token`, such as `{ "GET /v1/sessions": "401 unauthorized" }`. */
export async function answersTo(url: string, token: string | undefined) {
  const answers: Record<string, string> = {};
  for (const { method, path } of await privateRoutes(url)) {
    const headers = token ? { authorization: `Bearer ${token}` } : undefined;
    const response = await fetch(url + path.replace(/\{\w+\}/g, "some-id"), { method, headers });
    answers[`${method} ${path}`] = `${response.status} ${(await response.json()).error?.code ?? "ok"}`;
  }
  return answers;
}

/** A good token, and tokens that each differ from it in one way that must get them refused. */
export async function tokensFor(secret: string, client: string) {
  const now = Math.floor(Date.now() / 1000);
  const claims = { sub: "someone", client, iss: "rubber-duck", aud: "rubber-duck-api", exp: now + 3600 };
  const sign = (changes = {}, key = secret, alg = "HS256") =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg }).sign(new TextEncoder().encode(key));
  const bad = {
    "no token": undefined,
    expired: await sign({ exp: now - 1 }),
    "no expiry": await sign({ exp: undefined }),
    "alg: none": new UnsecuredJWT(claims).encode(),
    "another algorithm": await sign({}, secret, "HS512"),
    "a wrong key": await sign({}, `${secret}!`),
    "another issuer": await sign({ iss: "other" }),
    "another audience": await sign({ aud: "other" }),
  };
  return { good: await sign(), bad };
}
