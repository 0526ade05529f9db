// Writes `generated/`. `npm pack` runs this.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string[]} options
 * @param {NodeJS.ProcessEnv} [environment]
 * @returns {string} the standard output
 */
function runCargo([subcommand, ...options], environment = {}) {
  return execFileSync("cargo", [subcommand, "--locked", ...options], {
    cwd: import.meta.dirname,
    env: { ...process.env, ...environment },
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    maxBuffer: Infinity,
  });
}

const messages = runCargo(
  ["build", "--release", "--target", "wasm32-unknown-unknown", "--message-format", "json-render-diagnostics"],
  { RUSTFLAGS: process.env.RUSTFLAGS ?? "-C target-feature=+simd128" },
);
/** @type {string[]} */
const artifacts = messages.trim().split("\n").flatMap((line) => JSON.parse(line).filenames ?? []);
const outputDirectory = join(import.meta.dirname, "generated");
rmSync(outputDirectory, { recursive: true, force: true });
runCargo(["run", "-p", "bindgen", ...artifacts.filter((path) => path.endsWith(".wasm")), outputDirectory]);
