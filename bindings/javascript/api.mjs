// The public names. They work once the module is instantiated, which each entry point does on import.
export { Key, Keyring, Stream, derive, getAlgorithms, getBackend } from "./generated/bindings.js";
export { VerificationError } from "./support.mjs";
