import { once } from 'node:events';
import { createServer, request as sendRequest } from 'node:http';
import { connect } from 'node:net';
import { pipeline } from 'node:stream';
import { FAKE_HOSTNAME } from './browser.js';

const PATH = '/club/odwar/';
const LOOPBACK = '127.0.0.1';

/**
 * A reverse proxy in front of a host. It serves plain http under a name and a sub-path, so its pages are not a secure
 * context. It also simulates network failures for one client, identified by its user agent.
 */
export class Proxy {
  #sockets = new Map();
  #blockedUserAgents = new Set();

  constructor(host) {
    this.host = host;
  }

  async start() {
    const isRejected = ({ url, headers }) =>
      !url.startsWith(PATH) || this.#blockedUserAgents.has(headers['user-agent']);
    const getUpstreamPath = ({ url }) => url.slice(PATH.length - 1);
    this.http = createServer((request, response) => {
      if (isRejected(request)) return response.writeHead(502).end();
      const { method, headers } = request;
      sendRequest({ host: LOOPBACK, port: this.host.port, path: getUpstreamPath(request), method, headers })
        .on('response', (upstreamResponse) =>
          pipeline(
            upstreamResponse,
            response.writeHead(upstreamResponse.statusCode, upstreamResponse.headers),
            () => {},
          ),
        )
        .on('error', () => (response.headersSent ? response.destroy() : response.writeHead(502).end()))
        .end();
    });
    this.http.on('upgrade', (request, clientSocket) => {
      if (isRejected(request)) return clientSocket.destroy();
      const socket = connect({ host: LOOPBACK, port: this.host.port, noDelay: true });
      const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}\r\n`);
      socket.write(`GET ${getUpstreamPath(request)} HTTP/1.1\r\n${headers.join('')}\r\n`);
      this.#sockets.set(clientSocket, request.headers['user-agent']);
      pipeline(clientSocket, socket, clientSocket, () => this.#sockets.delete(clientSocket));
    });
    await once(this.http.listen(0, LOOPBACK), 'listening');
    this.url = `http://${FAKE_HOSTNAME}:${this.http.address().port}${PATH}`;
    return this;
  }

  /** Drops a client's connections, and rejects new ones until `reconnect`. */
  disconnect(userAgent) {
    this.#blockedUserAgents.add(userAgent);
    for (const [socket, owner] of this.#sockets) if (owner === userAgent) socket.destroy();
  }

  /** Stops forwarding on a client's open sockets without closing them, as when a phone changes its network. */
  stall(userAgent) {
    for (const [socket, owner] of this.#sockets) if (owner === userAgent) socket.unpipe().cork();
  }

  reconnect(userAgent) {
    this.#blockedUserAgents.delete(userAgent);
  }

  async stop() {
    for (const socket of this.#sockets.keys()) socket.destroy();
    this.http.close().closeAllConnections();
    await this.host.remove();
  }
}
