// The cases that run both under Node.js and in a browser, which has no `assert`.
import { Key, Keyring, VerificationError, derive, getAlgorithms, getBackend } from "aes-round-mac";
import vectors from "../algorithms.json" with { type: "json" };

const encode = (text) => new TextEncoder().encode(text);
const decode = (hex) => Uint8Array.fromHex(hex);
const flipBit = (bytes) => bytes.with(bytes.length - 1, bytes.at(-1) ^ 1);
const serialize = (value) => JSON.stringify(value, (_, item) => (item instanceof Uint8Array ? item.toHex() : item));

function assertEqual(actual, expected) {
  if (serialize(actual) !== serialize(expected)) throw new Error(`${serialize(actual)} is not ${serialize(expected)}`);
}

function assertThrows(call, type, pattern = /./) {
  try {
    call();
  } catch (error) {
    if (error instanceof type && pattern.test(error.message)) return error;
    throw error;
  }
  throw new Error(`no ${type.name} from ${call}`);
}

const [secret, context, message] = [decode(vectors.secret), encode(vectors.context), decode(vectors.message)];
const fields = vectors.fields.map(decode);
const empty = new Uint8Array();
const smac = derive("smac256", secret, context);
const smacKeyring = new Keyring(context, 2, [{ id: 2, algorithm: "smac256", secret }]);

const forEachAlgorithm = (check) => () => {
  for (const known of vectors.cases) {
    using key = derive(known.algorithm, secret, context);
    check(key, decode(known.nonce), decode(known.tag), known);
  }
};

export const cases = {
  "the build has simd128, and the vectors cover every algorithm"() {
    assertEqual(getBackend(), "shuffle");
    assertEqual(getAlgorithms(), vectors.cases.map((known) => known.algorithm));
  },

  messages: forEachAlgorithm((key, nonce, tag, known) => {
    assertEqual([key.name, key.nonceLength, key.tagLength], [known.algorithm, nonce.length, tag.length]);
    assertEqual(key.mac(message, nonce), tag);
    assertEqual(new Key(` ${key.name.toUpperCase()} `, decode(known.key)).mac(message, nonce), tag);
    key.verify(message, tag, nonce);
    for (const invalidTag of [flipBit(tag), tag.subarray(1), Uint8Array.of(...tag, 0), empty]) {
      assertThrows(() => key.verify(message, invalidTag, nonce), VerificationError);
    }
    assertThrows(() => key.verify(message, tag, secret), VerificationError, /the nonce has 32/);
    assertThrows(() => key.mac(message, secret), RangeError, /the nonce has 32/);
  }),

  "messages of several chunks": forEachAlgorithm((key, nonce) => {
    for (const length of [16_384, 16_385, 32_768, 40_001]) {
      const long = new Uint8Array(length).map((_, index) => index % 251);
      // A batch copies its messages whole.
      const [tag] = key.macBatch([long], [nonce]);
      assertEqual(key.mac(long, nonce), tag);
      key.verify(long, tag, nonce);
      assertThrows(() => key.verify(flipBit(long), tag, nonce), VerificationError);
      assertThrows(() => key.verify(long, tag, secret), VerificationError, /the nonce has 32/);
    }
  }),

  fields: forEachAlgorithm((key, nonce, _, known) => {
    assertEqual(key.macFields(fields, nonce), known.fields_tag);
    key.verifyFields(fields, decode(known.fields_tag), nonce);
    assertThrows(() => key.verifyFields(fields.slice(1), decode(known.fields_tag), nonce), VerificationError);
    using stream = key.start(nonce);
    for (const field of fields) stream.updateField(field);
    assertEqual(stream.hexDigest(), known.fields_tag);
  }),

  streams: forEachAlgorithm((key, nonce, tag) => {
    using stream = key.start(nonce);
    stream.update(message.subarray(0, 200));
    if (nonce.length > 0) {
      assertThrows(() => stream.copy(), RangeError, /repeat the nonce/);
    } else {
      stream.copy().update(secret);
      assertEqual(stream.copy().digest(), stream.digest());
    }
    stream.update(message.subarray(200));
    assertEqual([stream.digest(), stream.digest()], [tag, tag]);
    stream.verify(tag);
    assertThrows(() => stream.verify(flipBit(tag)), VerificationError);
    if (nonce.length > 0) assertThrows(() => stream.update(empty), RangeError, /ends at its first digest/);
  }),

  batches: forEachAlgorithm((key) => {
    const messages = Array.from({ length: 9 }, (_, index) => message.subarray(0, 33 * index));
    const nonces = messages.map((_, index) => new Uint8Array(key.nonceLength).fill(index));
    const tags = key.macBatch(messages, nonces);
    assertEqual(tags, messages.map((item, index) => key.mac(item, nonces[index])));
    key.verifyBatch(messages, tags, nonces);
    const invalidTags = tags.with(2, empty).with(5, flipBit(tags[5]));
    const { valid } = assertThrows(() => key.verifyBatch(messages, invalidTags, nonces), VerificationError, /2 of 9/);
    assertEqual(valid, messages.map((_, index) => index !== 2 && index !== 5));
  }),

  signatures: forEachAlgorithm((_key, nonce, _tag, { id, algorithm, signature }) => {
    using keyring = new Keyring(context, id, [{ id, algorithm, secret }]);
    const bytes = Uint8Array.fromBase64(signature, { alphabet: "base64url" });
    for (const form of [signature, bytes, keyring.sign(fields)]) assertEqual(keyring.verify(fields, form), id);
    assertEqual([keyring.primaryId, keyring.sign(fields) === signature], [id, nonce.length === 0]);
    for (const invalid of [flipBit(bytes), `${signature}=`, "", "\ud800"]) {
      assertThrows(() => keyring.verify(fields, invalid), VerificationError);
    }
  }),

  "a configuration loads, and its errors show no secret"() {
    const key = { id: 2, algorithm: "smac256", secret: vectors.secret };
    const json = JSON.stringify({ context: vectors.context, primaryId: 2, keys: [key] });
    const toml = `\ufeffcontext = "${vectors.context}"\r\nprimary_id = 2\r\n[[keys]]\r\nid = 2\r\n`
      .concat(`algorithm = "smac256"\r\nsecret = "${vectors.secret}"`);
    for (const [load, text] of [[Keyring.fromJson, json], [Keyring.fromToml, toml]]) {
      assertEqual(load(text).sign(fields), smacKeyring.sign(fields));
      const error = assertThrows(() => load(text.replace("0405", '04"05')), RangeError, /line/);
      assertEqual(error.message.includes("010203"), false);
    }
  },

  "every binary type is its bytes"() {
    const { buffer } = message.slice(0, 64);
    assertEqual(smac.mac(buffer), smac.mac(message.subarray(0, 64)));
    for (const view of [new DataView(buffer, 8, 16), new Float64Array(buffer, 8, 2), new Int8Array(buffer, 8, 16)]) {
      assertEqual(smac.mac(view), smac.mac(message.subarray(8, 24)));
    }
  },

  "other types are rejected"() {
    const detached = new Uint8Array(8);
    detached.buffer.transfer();
    const calls = [
      (value) => smac.mac(value),
      (value) => smac.mac(message, value),
      (value) => smac.verify(message, value),
      (value) => smac.macFields([value]),
      (value) => smac.macBatch([value]),
      (value) => smac.start().update(value),
      (value) => new Key("hmac-sha256", value),
      (value) => derive("lemac", value, context),
      (value) => derive("lemac", secret, value),
      (value) => new Keyring(context, 1, [{ id: 1, algorithm: "lemac", secret: value }]),
    ];
    for (const call of calls) {
      for (const value of [vectors.secret, "", 32, null, [1, 2], { length: 32 }, detached]) {
        assertThrows(() => call(value), TypeError);
      }
    }
    for (const value of [message, "", new Set(fields), undefined]) assertThrows(() => smacKeyring.sign(value), TypeError);
    for (const id of [-1, 0.5, 2 ** 32, "1", NaN]) assertThrows(() => new Keyring(context, id, []), TypeError);
    assertThrows(() => new Keyring(context, 1, [null]), TypeError);
    assertThrows(() => derive(7, secret, context), TypeError, /name must be a string/);
    assertThrows(() => smacKeyring.verify(fields, undefined), TypeError);
  },

  "invalid values and limits are named"() {
    const mebibyte = new Uint8Array(1 << 20);
    assertThrows(() => derive("md5", secret, context), RangeError, /unknown MAC/);
    assertThrows(() => derive("lemac", empty, context), RangeError, /at least 16/);
    assertThrows(() => smac.verifyBatch([message], []), RangeError, /tags has length 0/);
    assertThrows(() => smac.macFields(Array.from({ length: 257 }, () => mebibyte)), RangeError, /fields has over 268435456 bytes/);
    assertThrows(() => smac.macBatch(Array(2 ** 20 + 1)), RangeError, /messages has over 1048576 items/);
    assertThrows(() => Keyring.fromJson(" ".repeat(5 << 20)), RangeError, /text has over 4194304/);
  },

  "exceptions leak no stack, and a freed key throws"() {
    const key = derive("smac256", secret, context);
    const detached = new Uint8Array(8);
    detached.buffer.transfer();
    for (let count = 0; count < 20_000; count++) assertThrows(() => key.mac(detached), TypeError);
    assertEqual(key.mac(message), smac.mac(message));
    key.free();
    assertThrows(() => key.mac(message), Error);
  },
};
