import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { defineConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const library = gzipSync(readFileSync("generated/knightsat_wasm_bg.wasm"), { level: 9 });

export default defineConfig({
  plugins: [viteSingleFile()],
  define: { PACKED_LIBRARY: JSON.stringify(library.toString("base64")) },
  build: { modulePreload: false, reportCompressedSize: false },
});
