// Starting the Chromium that is installed, without its own background traffic.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

/** The browser in the variable `name`, or the first of `commands` on the PATH. */
export function findBrowser(name, ...commands) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    commands.map((command) => join(folder, command)),
  );
  const path = process.env[name] || onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`Put ${commands[0]} on PATH, or set ${name} to the browser.`);
  return path;
}

export function launchChromium() {
  const executablePath = findBrowser("CHROMIUM", "chromium");
  const args = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
  ];
  return chromium.launch({ executablePath, args });
}
