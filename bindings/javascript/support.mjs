// What the WebAssembly module imports. `src/convert.rs` declares it.

export class VerificationError extends Error {
  /**
   * @param {string} message
   * @param {boolean[]} [valid]
   */
  constructor(message, valid) {
    super(message);
    this.name = "VerificationError";
    this.valid = valid;
  }
}

/**
 * @param {unknown} value
 * @returns {Uint8Array | undefined} a view of its bytes, if it has any
 */
export function viewBytes(value) {
  if (value instanceof Uint8Array) return value;
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  // Unlike `instanceof`, this recognises the buffers of other realms.
  const isBuffer = /^\[object (Shared)?ArrayBuffer\]$/.test(Object.prototype.toString.call(value));
  return isBuffer ? new Uint8Array(/** @type {ArrayBuffer} */ (value)) : undefined;
}

/**
 * Fills `destination` from `offset` on. Throws a `TypeError` if the buffer of `source` is detached.
 *
 * @param {Uint8Array} source
 * @param {number} offset
 * @param {Uint8Array} destination
 * @returns {void}
 */
export function copyBytes(source, offset, destination) {
  const { length } = destination;
  destination.set(length === source.length ? source : source.subarray(offset, offset + length));
}
