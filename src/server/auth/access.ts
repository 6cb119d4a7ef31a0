import { isIP } from "node:net";
import type { FastifyInstance, FastifyRequest } from "fastify";
import { DuckError } from "../../contracts/errors.ts";
import { exchangeProof } from "../../contracts/routes/auth.ts";
import type { Route } from "../../contracts/routes/route.ts";
import type { RateLimiter } from "../rate-limiter.ts";
import { addRoute, type RateLimit } from "../routing.ts";
import { type Caller, type Client, type IdentityProvider, requireClient } from "./caller.ts";
import { TOKEN_SECONDS, type Tokens } from "./tokens.ts";

const LONGEST_ADDRESS = 45;

interface AccessOptions {
  readonly identity: IdentityProvider;
  readonly tokens: Tokens;
  readonly limiter: RateLimiter;
  /** On all `/v1` requests together: for each user, or for each address before sign-in. */
  readonly requestLimit: RateLimit | undefined;
}

/** Gives the app its means of knowing and counting callers, and the route at which they sign in. */
export function addAccessControl(
  app: FastifyInstance,
  { identity, tokens, limiter, requestLimit }: AccessOptions,
): void {
  async function findCaller(token: string | undefined): Promise<Caller | undefined> {
    const caller = token ? await tokens.verify(token) : undefined;
    return caller && (await identity.admits(caller)) ? caller : undefined;
  }

  app.decorateRequest("caller");
  app.decorate("spend", (limit: RateLimit, who: string) => limiter.spend(limit, who));

  app.decorate("authenticate", async (token: string, clients?: readonly Client[]) => {
    const caller = await findCaller(token);
    if (!caller) throw unauthorised();
    return requireClient(caller, clients);
  });

  app.decorate("admit", async (request: FastifyRequest, route: Route) => {
    if (route.access === "public" && !route.path.startsWith("/v1/")) return undefined;
    const token = route === exchangeProof ? undefined : bearerOf(request);
    const caller = await findCaller(token);
    if (requestLimit)
      await limiter.spend(requestLimit, caller ? `user ${caller.userId}` : `address ${addressOf(request)}`);
    // On a public route too a stale token is refused, so that its holder renews it and gets the whole answer.
    if (!caller && (token || route.access !== "public")) throw unauthorised();
    return caller;
  });

  addRoute(app, exchangeProof, async ({ request }) => {
    const proof = bearerOf(request);
    if (!proof) throw unauthorised("Send the code, credential or Google token in the header Authorization: Bearer.");
    const { caller, credential } = await identity.identify(proof);
    return { token: await tokens.issue(caller), expiresInSeconds: TOKEN_SECONDS, userId: caller.userId, credential };
  });
}

/** `X-Forwarded-For` can hold any text, and a key too long for the database would fail all who share its write. */
function addressOf({ ip = "", socket }: FastifyRequest): string | undefined {
  return ip.length <= LONGEST_ADDRESS && isIP(ip) ? ip : socket.remoteAddress;
}

function bearerOf({ headers }: FastifyRequest): string | undefined {
  return /^Bearer (.+)$/i.exec(headers.authorization ?? "")?.[1];
}

function unauthorised(message = `This needs a current app token. Get one from POST ${exchangeProof.path}.`): DuckError {
  return new DuckError("unauthorized", message, { status: 401 });
}
