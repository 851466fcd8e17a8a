import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Proxy } from './proxy.js';
import { StaticHost } from './static-host.js';

const DEBUG_BUILD = fileURLToPath(new URL('../../target/debug/odwar', import.meta.url));
/** Absolute, since some tests run it in another directory. */
export const PROGRAM = resolve(process.env.ODWAR ?? DEBUG_BUILD);
/** The static site's directory, if the site is under test. */
export const SITE = process.env.ODWAR_SITE;

/** Serves the app under test on a free port. */
export const startServer = () => (SITE ? new StaticHost(SITE) : new Server()).start();

/** Starts `odwar host` behind a proxy of its own. */
export const startHost = async () => new Proxy(await new Host().start()).start();

/** Starts `odwar host` with no proxy. Its loopback address is a secure context, which a service worker requires. */
export async function startDirectHost(extraArguments = []) {
  const host = await Object.assign(new Host(), { extraArguments }).start();
  return { host, url: host.url, stop: () => host.remove() };
}

/** `odwar serve`. */
class Server {
  port = 0;

  get command() {
    return ['serve', '--no-open', '--port', String(this.port)];
  }

  async start() {
    const options = { stdio: ['ignore', 'pipe', 'pipe'] };
    this.process = spawn(PROGRAM, this.command, options);
    this.log = '';
    this.process.stderr.on('data', (text) => (this.log += text));
    await once(this.process, 'spawn');
    for await (const line of createInterface({ input: this.process.stdout })) {
      this.url = line;
      this.port = Number(new URL(line).port);
      return this;
    }
    throw new Error(`the server printed no address: ${this.log}`);
  }

  async stop(signal) {
    if (this.process.exitCode !== null || this.process.signalCode !== null) return;
    this.process.kill(signal);
    await once(this.process, 'exit');
  }
}

/** `odwar host`. After a restart it has the same port and data directory. */
class Host extends Server {
  extraArguments = [];
  data = mkdtempSync(join(tmpdir(), 'odwar-host-'));

  get command() {
    return ['host', '--listen', `127.0.0.1:${this.port}`, '--data', this.data, ...this.extraArguments];
  }

  async remove() {
    await this.stop('SIGKILL');
    rmSync(this.data, { recursive: true });
  }
}
