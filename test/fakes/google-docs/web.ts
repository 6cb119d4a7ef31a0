// Google as a browser meets it, over HTTPS: the consent screen, the editor's page, userinfo and the Docs API.
import type { IncomingMessage, ServerResponse } from "node:http";
import { EXTENSION_ID } from "../../../src/contracts/extension.ts";
import { DOCUMENTS_SCOPE, FakeGoogleDocs } from "../google-docs.ts";
import { GOOGLE_CLIENT_ID, type GoogleIdentityFake } from "../google-identity.ts";
import { listenWithTls } from "../https.ts";

const REDIRECT_URI = `https://${EXTENSION_ID}.chromiumapp.org/`;
const EMAIL_SCOPE = "https://www.googleapis.com/auth/userinfo.email";

export async function startGoogleWeb(identity: GoogleIdentityFake) {
  const docs = new FakeGoogleDocs();
  const titles = new Map<string, string>();
  const state = {
    /** Who is signed in to Google in this browser. */
    user: { email: "ada@example.com", hd: "example.com" as string | undefined },
    /** The scopes that the user has allowed so far. */
    consented: new Set<string>(),
    /** The query of each visit to the sign-in page. */
    asked: [] as Record<string, string>[],
  };

  function grant(query: URLSearchParams, allowed: string[]) {
    for (const scope of allowed) state.consented.add(scope);
    const granted = query.get("include_granted_scopes") === "true" ? [...state.consented] : allowed;
    const scope = [...new Set([...granted, "openid", ...(granted.includes("email") ? [EMAIL_SCOPE] : [])])].join(" ");
    const token = docs.issueToken(scope.split(" "), identity.issue({ ...state.user, scope }));
    return { access_token: token, token_type: "Bearer", expires_in: "3599", scope };
  }

  function signIn({ pathname, searchParams: query }: URL, response: ServerResponse) {
    const redirect = (reply: Record<string, string>) => {
      const fragment = new URLSearchParams({ state: query.get("state") ?? "", ...reply });
      response.writeHead(302, { location: `${REDIRECT_URI}#${fragment}` }).end();
    };
    if (query.get("client_id") !== GOOGLE_CLIENT_ID) return page(response, "Error", "invalid_client", 401);
    if (query.get("redirect_uri") !== REDIRECT_URI) return page(response, "Error", "redirect_uri_mismatch", 400);
    if (query.get("response_type") !== "token") return page(response, "Error", "invalid_request", 400);

    const scopes = query.get("scope")?.split(" ") ?? [];
    if (pathname === "/deny") return redirect({ error: "access_denied" });
    if (pathname === "/allow") return redirect(grant(query, scopes));
    if (pathname === "/allow-part")
      return redirect(
        grant(
          query,
          scopes.filter((scope) => scope !== DOCUMENTS_SCOPE),
        ),
      );
    state.asked.push(Object.fromEntries(query));
    if (query.get("prompt") === "none") {
      const known = query.get("login_hint") === state.user.email && scopes.every((scope) => state.consented.has(scope));
      return redirect(known ? grant(query, scopes) : { error: "interaction_required" });
    }
    const choices = { allow: "Allow", "allow-part": "Allow, without Google Docs", deny: "Cancel" };
    const links = Object.entries(choices).map(([path, label]) => `<p><a href="/${path}?${query}">${label}</a></p>`);
    page(response, "Sign in", links.join(""));
  }

  function editor({ pathname }: URL, response: ServerResponse) {
    const title = pathname
      .split("/")
      .map((segment) => titles.get(segment))
      .find(Boolean);
    page(response, title ? `${title} - Google Docs` : "Google Docs", '<textarea aria-label="Document"></textarea>');
  }

  const sites: Record<string, (url: URL, response: ServerResponse, request: IncomingMessage) => unknown> = {
    "accounts.google.com": signIn,
    "docs.google.com": editor,
    "docs.googleapis.com": (_, response, request) => docs.handle(request, response),
    "openidconnect.googleapis.com": (_, response, request) => identity.handle(request, response),
  };
  const { port, close } = await listenWithTls((request, response) => {
    const url = new URL(request.url ?? "/", `https://${request.headers.host}`);
    sites[url.hostname](url, response, request);
  });

  return Object.assign(state, {
    docs,
    close,
    /** For `chromiumOptions`. */
    hosts: Object.fromEntries(Object.keys(sites).map((host) => [host, port])),
    add(...args: Parameters<FakeGoogleDocs["add"]>) {
      const added = docs.add(...args);
      titles.set(added.id, added.document.title);
      return { ...added, url: `https://docs.google.com/document/d/${added.id}/edit` };
    },
  });
}

function page(response: ServerResponse, title: string, body: string, status = 200) {
  response.writeHead(status, { "content-type": "text/html; charset=utf-8" }).end(`<title>${title}</title>${body}`);
}
