// Serves the built site and this folder's page scripts to headless Chromium.

import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { AddressInfo } from 'node:net' */

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** @type {Record<string, string>} */
const TYPES = {
  '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.wasm': 'application/wasm',
};

/** Page scripts import the module by its place in the sources. @param {string} path */
function fileOf(path) {
  if (path.startsWith('/tests/')) return join(ROOT, path);
  return join(ROOT, 'build/web/site', path.replace(/^\/src\/web/, ''));
}

export async function startBrowser() {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://localhost');
    response.setHeader('Content-Type', TYPES[extname(pathname)] ?? 'audio/ogg');
    readFile(fileOf(pathname)).then((bytes) => response.end(bytes),
      () => response.writeHead(404).end());
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', () => resolve(null)));
  const { port } = /** @type {AddressInfo} */ (server.address());
  const browser = await chromium.launch({
    executablePath: process.env.EARSHOT_CHROMIUM ?? '/usr/bin/chromium',
    args: ['--autoplay-policy=document-user-activation-required'],
  });
  return {
    version: browser.version(),
    /** @param {string} path @param {{width: number, height: number}} viewport */
    async open(path, viewport = { width: 1200, height: 680 }) {
      const page = await browser.newPage({ viewport });
      /** @type {Error[]} */
      const errors = [];
      page.on('pageerror', (error) => errors.push(error));
      /** @type {Promise<string>} */
      const firstLog = new Promise((resolve, reject) => {
        page.on('console', (message) => message.type() === 'log' && resolve(message.text()));
        page.on('pageerror', reject);
      });
      await page.goto(`http://127.0.0.1:${port}${path}`);
      return { page, errors, firstLog };
    },
    async stop() {
      await browser.close();
      server.close();
    },
  };
}
