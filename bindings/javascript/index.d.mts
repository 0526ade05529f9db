export type { Bytes, KeyConfig } from "./generated/bindings.js";
export { Key, Keyring, Stream, derive, getAlgorithms, getBackend } from "./generated/bindings.js";

/** A tag or a signature is invalid. */
export class VerificationError extends Error {
  /** After `verifyBatch`, the result of each message. */
  readonly valid: boolean[] | undefined;
}
