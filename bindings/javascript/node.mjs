// Synchronous, so that `require` can load it too.
import { readFileSync } from "node:fs";
import { initSync } from "./generated/bindings.js";

initSync({ module: readFileSync(new URL("./generated/bindings_bg.wasm", import.meta.url)) });

export * from "./api.mjs";
