// Times the installed package beside the platform's HMAC, under Node.js or in a browser, and prints a table.
import { Keyring, derive } from "aes-round-mac";

const LENGTHS = { "64 B": 64, "1500 B": 1500, "1 MiB": 1 << 20 };
const ROUND_COUNT = 9;
const ROUND_MILLISECONDS = 40;

const [secret, nonce] = [new Uint8Array(32).fill(7), new Uint8Array(16)];
const [smac256, smac1, lemac, hmac] = ["smac256", "smac-1", "lemac", "hmac-sha256"].map((name) => derive(name, secret, nonce));
const keyring = new Keyring(nonce, 1, [{ id: 1, algorithm: "smac256", secret }]);
const webKey = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
const nodeCrypto = globalThis.process?.getBuiltinModule("node:crypto");

/** @typedef {(message: Uint8Array<ArrayBuffer>) => unknown} Call */
/** @type {Record<string, Call>} */
const calls = {
  ...(nodeCrypto && { "`createHmac`": (message) => nodeCrypto.createHmac("sha256", secret).update(message).digest() }),
  "`await crypto.subtle.sign`": (message) => crypto.subtle.sign("HMAC", webKey, message),
  "`smac256`": (message) => smac256.mac(message),
  "`smac256`, by `Keyring.sign`": (message) => keyring.sign([message]),
  "`smac-1`": (message) => smac1.mac(message, nonce),
  "`lemac`": (message) => lemac.mac(message, nonce),
  "`hmac-sha256`": (message) => hmac.mac(message),
};

/**
 * @param {Call} call
 * @param {Uint8Array<ArrayBuffer>} message
 * @returns {Promise<number>} nanoseconds per call
 */
async function measureCall(call, message) {
  const start = performance.now();
  let callCount = 0;
  do {
    for (let remaining = message.length > 10_000 ? 1 : 200; remaining > 0; remaining--, callCount++) {
      const result = call(message);
      if (result instanceof Promise) await result;
    }
  } while (performance.now() - start < ROUND_MILLISECONDS);
  return (1e6 * (performance.now() - start)) / callCount;
}

const messages = Object.values(LENGTHS).map((length) => new Uint8Array(length).fill(7));
const rows = Object.entries(calls).map(([name, call]) => ({ name, call, times: messages.map(() => Infinity) }));
for (let round = 0; round < ROUND_COUNT; round++) {
  for (const { call, times } of rows) {
    for (const [index, message] of messages.entries()) {
      times[index] = Math.min(times[index], await measureCall(call, message));
    }
  }
}
const lines = rows.map(({ name, times }) => [name, ...times.map((time) => Math.round(time).toLocaleString("en"))]);
const table = [["Nanoseconds", ...Object.keys(LENGTHS)], ["---", "--:", "--:", "--:"], ...lines];
console.log(table.map((cells) => `| ${cells.join(" | ")} |`).join("\n"));
