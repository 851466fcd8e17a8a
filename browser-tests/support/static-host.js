import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';

const PATH = '/some/where/';
/** WebAssembly's media type is omitted, as it is on some hosts. */
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A minimal static host: one directory under a sub-path, with no header but the media type. */
export class StaticHost {
  port = 0;
  /** By path: a function that rewrites the file's text before it is served. */
  rewrites = {};
  requestedPaths = new Set();

  constructor(directory) {
    this.directory = directory;
  }

  async start() {
    this.http = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, this.url);
      const path = pathname.slice(PATH.length) || 'index.html';
      const bytes = pathname.startsWith(PATH) && (await readFile(join(this.directory, path)).catch(() => null));
      if (!bytes) return response.writeHead(404).end();
      this.requestedPaths.add(path);
      response.writeHead(200, { 'Content-Type': TYPES[extname(path)] ?? 'application/octet-stream' });
      response.end(this.rewrites[path]?.(bytes.toString()) ?? bytes);
    });
    await once(this.http.listen(this.port, '127.0.0.1'), 'listening');
    this.port = this.http.address().port;
    this.url = `http://127.0.0.1:${this.port}${PATH}`;
    return this;
  }

  async stop() {
    if (!this.http.listening) return;
    this.http.close().closeAllConnections();
    await once(this.http, 'close');
  }
}
