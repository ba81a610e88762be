// Builds the app that needs no installation into build/static.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

process.chdir(import.meta.dirname);
const folder = "build/static";

/** Names a file after its content, so that no cache mixes two versions. */
function write(name, content) {
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 10);
  const hashed = name.replace(".", `-${hash}.`);
  writeFileSync(join(folder, hashed), content);
  return hashed;
}

function go(...words) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  return execFileSync("go", words, { env, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

function bundle(entry, options) {
  const common = { bundle: true, minify: true, target: "es2022", logLevel: "warning", write: false, outdir: folder };
  return buildSync({ entryPoints: [entry], ...common, ...options }).outputFiles;
}

// No search spends its time in these packages. Without inlining there, the module is half a megabyte smaller.
const own = ["app", "compose", "format", "games/replay", "render", "rules/compile", "run"].map(
  (path) => `../internal/${path}`,
);
const others = [
  "archive",
  "codeberg.org",
  "crypto",
  "encoding/gob",
  "encoding/xml",
  "fmt",
  "go",
  "go.yaml.in",
  "golang.org",
  "image",
  "math/big",
  "net",
  "os",
  "regexp",
];
const noInlining = [...own, ...others].map((path) => `-gcflags=${path}/...=-l`);

go("build", "-trimpath", "-ldflags=-s -w", ...noInlining, "-o", "build/kelpie.wasm", "../cmd/kelpie-wasm");
const module = gzipSync(readFileSync("build/kelpie.wasm"), { level: 9 });
const runtime = readFileSync(join(go("env", "GOROOT"), "lib/wasm/wasm_exec.js"), "utf8");
const [worker] = bundle("src/static/worker.ts", { banner: { js: runtime } });

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
const built = {
  module: write("kelpie.wasm.gz", module),
  moduleBytes: module.length,
  worker: write("worker.js", worker.contents),
};
let page = readFileSync("src/static/index.html", "utf8");
for (const file of bundle("src/static/main.tsx", { format: "esm", define: { built: JSON.stringify(built) } })) {
  const name = `app${extname(file.path)}`;
  page = page.replace(name, write(name, file.contents));
}
writeFileSync(join(folder, "index.html"), page);
copyFileSync("../internal/app/server/app/icon.svg", join(folder, "icon.svg"));
