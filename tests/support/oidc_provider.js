// A real OpenID Connect provider on loopback, which insists on PKCE. Its login page takes any name.
// It prints its address, and then reads the client's redirect URI from standard input.

import { once } from "node:events";
import { createServer } from "node:http";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import Provider from "oidc-provider";

const LOGIN = `<!doctype html><title>Provider</title><form method="post">
<label>User <input name="user"></label><button>Allow</button>
<button name="deny" value="yes">Deny</button></form>`;

const server = createServer().listen(0, "127.0.0.1");
await once(server, "listening");
const issuer = `http://127.0.0.1:${server.address().port}`;
console.log(issuer);
const input = createInterface({ input: process.stdin }).on("close", () => process.exit());
const [redirectUri] = await once(input, "line");

const provider = new Provider(issuer, {
  clients: [{ client_id: "stoneage", client_secret: "test-secret", redirect_uris: [redirectUri] }],
  claims: { profile: ["preferred_username"] },
  conformIdTokenClaims: false,
  features: { devInteractions: { enabled: false } },
  pkce: { required: () => true },
  findAccount: (_, sub) => ({
    accountId: sub,
    claims: () => ({ sub, preferred_username: `${sub}@school.example` }),
  }),
});

async function logIn(request, response) {
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(LOGIN);
  const form = new URLSearchParams(await text(request));
  if (form.has("deny")) {
    return provider.interactionFinished(request, response, { error: "access_denied" });
  }
  const accountId = form.get("user");
  const grant = new provider.Grant({ accountId, clientId: "stoneage" });
  grant.addOIDCScope("openid profile");
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const serve = provider.callback();
server.on("request", (request, response) =>
  (request.url.startsWith("/interaction/") ? logIn : serve)(request, response),
);
console.log("ready");
