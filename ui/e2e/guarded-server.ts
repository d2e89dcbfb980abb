import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { answerTo } from "./notes.mjs";

const TOKEN = "the-access-token";

/** An MCP server over HTTP that is its own OAuth server, and agrees to every sign-in. */
export async function startGuardedServer(): Promise<string> {
  const server = createServer((request, response) => {
    serve(request, response).catch(() => response.destroy());
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

async function serve(request: IncomingMessage, response: ServerResponse) {
  const { origin, pathname, searchParams } = new URL(
    `http://${request.headers.host}${request.url}`,
  );
  const body = await text(request);
  const send = (value: object) =>
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(value));

  if (pathname.includes("oauth-protected-resource"))
    return send({ resource: `${origin}/mcp`, authorization_servers: [origin] });
  if (pathname.includes("oauth-authorization-server")) {
    return send({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ["code"],
      code_challenge_methods_supported: ["S256"],
    });
  }
  if (pathname === "/register") return send({ ...JSON.parse(body), client_id: "client" });
  if (pathname === "/authorize") {
    const location = `${searchParams.get("redirect_uri")}?code=1&state=${searchParams.get("state")}`;
    return response.writeHead(302, { location }).end();
  }
  if (pathname === "/token") return send({ access_token: TOKEN, token_type: "Bearer" });
  if (request.headers.authorization !== `Bearer ${TOKEN}`)
    return response.writeHead(401, { "www-authenticate": "Bearer" }).end();
  if (request.method !== "POST") return response.writeHead(405).end();

  const answer = answerTo(JSON.parse(body));
  return answer ? send(answer) : response.writeHead(202).end();
}
