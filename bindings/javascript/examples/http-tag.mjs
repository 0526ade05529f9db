// A client of the `http-tag` service, whose wire format is in the repository's `examples/README.md`.
import { Key, derive } from "aes-round-mac";

const encoder = new TextEncoder();

/**
 * The key of a service that runs with `--mac name`.
 *
 * @param {string} name
 * @param {Uint8Array} secret
 * @returns {Key}
 */
export function createKey(name, secret) {
  const key = derive(name, secret, encoder.encode("http-tag v1"));
  if (key.name !== "hmac-sha256") return key;
  key.free();
  return new Key(name, secret);
}

/**
 * Like `new Request(address, init)`, with the headers that `http-tag` checks. The address is absolute.
 *
 * @param {Key} key
 * @param {string | URL} address
 * @param {RequestInit} [init]
 * @param {string} [keyId]
 * @returns {Promise<Request>}
 */
export async function signRequest(key, address, init, keyId = "1") {
  const url = new URL(address);
  // Drops a `?` without a query, which some clients send and others do not.
  url.search ||= "";
  const request = new Request(url, init);
  const { headers, method } = request;
  const timestamp = String(Math.floor(Date.now() / 1000));
  // Random, so that neither several pages nor a reload can repeat it.
  const nonce = crypto.getRandomValues(new Uint8Array(key.nonceLength));

  using stream = key.start(nonce);
  for (const field of [method, url.pathname + url.search, timestamp]) stream.updateField(encoder.encode(field));
  stream.update(await request.clone().arrayBuffer());

  headers.set("x-key-id", keyId);
  headers.set("x-timestamp", timestamp);
  if (nonce.length > 0) headers.set("x-nonce", nonce.toHex());
  headers.set("x-tag", stream.hexDigest());
  return request;
}
