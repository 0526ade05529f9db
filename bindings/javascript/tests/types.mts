// The type checker must accept this file, with each error that it expects.
import { type KeyConfig, Keyring, VerificationError, derive } from "aes-round-mac";

const config: KeyConfig = { id: 1, algorithm: "smac256", secret: new ArrayBuffer(32) };
using key = derive(config.algorithm, config.secret, Buffer.from("context"));
export const tag: Uint8Array<ArrayBuffer> = key.mac(new DataView(new ArrayBuffer(1)));
export const keyId: number = new Keyring(tag, 1, [config]).verify([tag], "signature");
export const valid: boolean[] | undefined = new VerificationError().valid;

// @ts-expect-error: a string is not bytes
key.mac("text");
// @ts-expect-error: fields are an array
key.macFields(tag);
// @ts-expect-error: verification returns nothing to test
if (key.verify(tag, tag)) key.free();
