// A real desk behind the real server, and a feed for it to fetch.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = process.env.SHIWAKE ?? inProject("target/release/shiwake");
export const [MONDAY, TUESDAY] = ["monday", "tuesday"].map((day) =>
  inProject(`examples/days/${day}.csv`),
);

/** An empty desk. `cleanUp` is given what must be run at the end. */
export function newDesk(cleanUp) {
  const folder = mkdtempSync(join(tmpdir(), "shiwake-desk-"));
  const path = join(folder, "news.desk");
  const run = (action, ...rest) =>
    execFileSync(BINARY, ["desk", action, path, ...rest, "-q"], { encoding: "utf8" });
  let server;
  const stop = async () => server?.kill() && (await once(server, "exit"));
  cleanUp(async () => {
    await stop();
    rmSync(folder, { recursive: true });
  });
  run("init");
  return {
    folder,
    settings: join(path, "desk.toml"),
    run,
    stop,
    rows: (...flags) =>
      run("list", ...flags, "--format", "jsonl")
        .split("\n")
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
    /** Starts the server, or starts it again, and gives its address. */
    async serve() {
      await stop();
      server = spawn(BINARY, ["desk", "serve", path, "--lang", "en", "-q"], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      return (await once(createInterface(server.stdout), "line"))[0];
    },
  };
}

/** Serves a file on loopback, and gives its address. */
export async function serveFile(path, cleanUp) {
  const server = createServer((_, response) => response.end(readFileSync(path)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  cleanUp(() => server.close());
  return `http://127.0.0.1:${server.address().port}/news.csv`;
}
