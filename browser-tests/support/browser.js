import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };
/** Chromium resolves this name to the loopback address, but does not treat it as a secure context. */
export const FAKE_HOSTNAME = 'club.test';

/** The path in the environment variable `variable`, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)));
  const path = process.env[variable] ?? onPath.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`no ${names.at(-1)} on the PATH; install it, or set ${variable}`);
  return path;
}

/** Starts the faster headless shell, unless `full` is set. */
export function launchBrowser({ full = false } = {}) {
  const executablePath = findProgram('CHROMIUM', full ? ['chromium'] : ['chromium-headless-shell', 'chromium']);
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--no-proxy-server',
    `--host-resolver-rules=MAP ${FAKE_HOSTNAME} 127.0.0.1`,
  ];
  return chromium.launch({ executablePath, args });
}
