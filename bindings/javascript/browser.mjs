import init from "./generated/bindings.js";

await init();

export * from "./api.mjs";
