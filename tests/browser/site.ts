// A plain static host for dist/, as a blog might have: under a sub-folder, with no special headers, and with the
// wrong type for WebAssembly.
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const folder = "/blog/demo/";
const types = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** `override(path)` may return a page to send in place of whatever is there. */
export async function serve(override = () => undefined, files = join(import.meta.dirname, "../../dist")) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    requests.push(pathname);
    const page = override(pathname);
    const name = page ? "page.html" : pathname.slice(folder.length) || "index.html";
    const body = page ?? (await readFile(join(files, name)).catch(() => undefined));
    response.writeHead(body ? 200 : 404, {
      "content-type": types[extname(name)] ?? "application/octet-stream",
      "access-control-allow-origin": "*",
    });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { origin, address: origin + folder, requests, close };
}
