// `scripts/check packages` copies these tests beside the installed package, and runs them there.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { createRequire } from "node:module";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { Key } from "aes-round-mac";
import { cases } from "./cases.mjs";
import { runInChromium, wrapModule } from "./chromium.mjs";

for (const [name, check] of Object.entries(cases)) test(name, check);

test("`require` gives the same classes", () => {
  assert.equal(createRequire(import.meta.url)("aes-round-mac").Key, Key);
});

test("HMAC agrees with Node.js's, on a Buffer, shared memory and values of another realm", () => {
  const key = new Key("hmac-sha256", Buffer.from("secret"));
  const expected = createHmac("sha256", "secret").update("\0\0\0").digest("hex");
  const foreign = runInNewContext("[new ArrayBuffer(3), new Uint8Array(3)]");
  for (const zeros of [Buffer.from("\0\0\0"), new SharedArrayBuffer(3), ...foreign]) {
    assert.equal(key.mac(zeros).toHex(), expected);
  }
});

test("the same cases pass in Chromium", async () => {
  const source = `
    import { cases } from "/tests/cases.mjs";
    console.log(Object.entries(cases).map(([name, check]) => (check(), name)));`;
  assert.deepEqual(await runInChromium(wrapModule(source)), Object.keys(cases));
});

test("an injected failure in Chromium is reported", async () => {
  const source = `import { derive } from "aes-round-mac"; derive("lemac", "text");`;
  await assert.rejects(runInChromium(wrapModule(source)), /TypeError: secret must be/);
});

test("the README's page runs in Chromium", async () => {
  const [, html] = readFileSync("node_modules/aes-round-mac/README.md", "utf8").match(/```html\n(.*?)```/s);
  assert.match(await runInChromium(html), /^[0-9a-f]{64}$/);
});
