import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { json } from "node:stream/consumers";

const TYPES = { ".js": "text/javascript", ".mjs": "text/javascript", ".json": "application/json", ".wasm": "application/wasm" };
const REPORTER = `<!doctype html><meta charset="utf-8"><script>
  const report = (result) => fetch("/", { method: "POST", body: JSON.stringify(result) });
  console.log = (output) => report({ output });
  addEventListener("error", (event) => report({ error: event.error?.stack ?? "a module did not load" }), true);
</script>`;
const OPTIONS = ["headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking"]
  .concat("disable-component-update", "disable-sync", process.getuid?.() === 0 ? "no-sandbox" : [])
  .map((option) => `--${option}`);

/** A page that runs a module, with the package under its name. */
export const wrapModule = (source) => `
  <script type="importmap">{ "imports": { "aes-round-mac": "/node_modules/aes-round-mac/browser.mjs" } }</script>
  <script type="module">${source}</script>`;

/** Serves `html` and the working directory to headless Chromium. Returns the first value that the page logs. */
export async function runInChromium(html) {
  const { promise, resolve, reject } = Promise.withResolvers();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    if (request.method === "POST") {
      resolve(await json(request));
      return response.end();
    }
    const body = pathname === "/" ? REPORTER + html : await readFile(`.${pathname}`).catch(() => undefined);
    return response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(pathname)] ?? "text/html" }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const profile = await mkdtemp(join(tmpdir(), "chromium-"));
  const options = [...OPTIONS, `--user-data-dir=${profile}`, `http://127.0.0.1:${server.address().port}/`];
  const browser = spawn(process.env.CHROMIUM ?? "chromium", options, { stdio: "ignore", timeout: 180_000 });
  const exited = once(browser, "exit").then(() => reject(new Error("Chromium exited without a result")), reject);
  try {
    const { output, error } = await promise;
    if (error) throw new Error(error);
    return output;
  } finally {
    browser.kill();
    await exited;
    server.close();
    await rm(profile, { recursive: true, maxRetries: 10 });
  }
}
