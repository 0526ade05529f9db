// The JavaScript side of `bindings/tests/test_interop.py`, which defines the requests and the responses.
import { json } from "node:stream/consumers";
import { Keyring, VerificationError } from "aes-round-mac";

function respond({ config, fields: numbers, signature }) {
  using keyring = Keyring.fromJson(JSON.stringify(config));
  const fields = numbers.map((field) => Uint8Array.from(field));
  try {
    return signature === undefined ? keyring.sign(fields) : keyring.verify(fields, signature);
  } catch (error) {
    if (error instanceof VerificationError) return null;
    throw error;
  }
}

console.log(JSON.stringify((await json(process.stdin)).map(respond)));
