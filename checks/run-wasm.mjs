// Runs a WebAssembly program. A panic traps, which makes node fail.
import { readFileSync } from "node:fs";

const host = {
  milliseconds: () => performance.now(),
  /** @type {(start: number, len: number) => void} */
  print_line: (start, len) => console.log(Buffer.from(memory.buffer, start, len).toString()),
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });
const { main, memory } = /** @type {{ main: () => number, memory: WebAssembly.Memory }} */ (instance.exports);
process.exitCode = main();
