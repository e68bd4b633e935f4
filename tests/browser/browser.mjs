// Starting the browsers that are installed, without their own background traffic.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

/** The browser in the variable `name`, or the first of `commands` on the PATH. */
function findBrowser(name, ...commands) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    commands.map((command) => join(folder, command)),
  );
  const path = process.env[name] || onPath.find((path) => existsSync(path));
  if (!path) throw new Error(`Put ${commands[0]} on PATH, or set ${name} to the browser.`);
  return path;
}

const chromiumOptions = () => ({
  executablePath: findBrowser("CHROMIUM", "chromium"),
  args: [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    // Chromium refuses to start its sandbox as root.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ],
});

export const launchChromium = () => chromium.launch(chromiumOptions());

/** Playwright cannot drive a stock Firefox, so what runs in both browsers uses Puppeteer. */
export function launchEither(name) {
  if (name === "Chromium") return puppeteer.launch(chromiumOptions());
  return puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser("FIREFOX", "firefox-esr", "firefox"),
  });
}
