// A plain web host for the static build: a subfolder, no special headers, and no type for what it does not know.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** `npm test` builds it first. */
const folder = join(import.meta.dirname, "../build/static");
const subfolder = "/chess/kelpie/";
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** `change` may alter or refuse a file, by its name. `served` lists the names that were asked for. */
export async function host(change = (name, content, response) => content) {
  const served = [];
  const server = createServer(async (request, response) => {
    const name = request.url.slice(subfolder.length) || "index.html";
    const content = await readFile(join(folder, name)).catch(() => undefined);
    served.push(name);
    if (!content || !request.url.startsWith(subfolder)) return response.writeHead(404).end();
    response.setHeader("Content-Type", types[extname(name)] ?? "text/plain");
    response.end(await change(name, content, response));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${subfolder}`,
    served,
    close: () => server.close().closeAllConnections(),
  };
}
