// The example client against the service, whose path is in `HTTP_TAG`.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { createKey, signRequest } from "../examples/http-tag.mjs";

for (const name of ["lemac", "smac-1/2-zero-nonce", "hmac-sha256"]) {
  test(`http-tag accepts signed requests and rejects forged ones, with ${name}`, async (context) => {
    const secret = randomBytes(32);
    writeFileSync("key", secret.toString("hex"), { mode: 0o600 });
    const options = ["--mac", name, "--key", "key", "--key-id", "1", "serve", "0"];
    const service = spawn(process.env.HTTP_TAG, options, { stdio: ["ignore", "ignore", "pipe"], timeout: 60_000 });
    context.after(() => service.kill());
    const [line] = await once(createInterface(service.stderr), "line");
    assert.match(line, /^listening on 127\.0\.0\.1:\d+$/);
    const origin = `http://${line.split(" ").at(-1)}`;
    const key = createKey(name, secret);

    for (const { target, method, body } of [
      { target: "/", method: "GET" },
      { target: "/empty?", method: "GET" },
      { target: "/hooks?id=7#top", method: "POST", body: "hello" },
      { target: "/größe?a=b c", method: "PUT", body: randomBytes(100_001) },
    ]) {
      const response = await fetch(await signRequest(key, origin + target, { method, body }));
      assert.equal(await response.text(), `accepted ${body?.length ?? 0} bytes\n`, target);
    }

    const post = { method: "POST", body: "hello" };
    const { headers } = await signRequest(key, origin, post);
    for (const forged of [
      new Request(origin, { ...post, headers, body: "hullo" }),
      new Request(`${origin}/other`, { ...post, headers }),
      await signRequest(createKey(name, randomBytes(32)), origin, post),
    ]) {
      assert.equal((await fetch(forged)).status, 403);
    }
  });
}
