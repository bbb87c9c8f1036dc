// The Worker: it keeps the sounds' bytes, decodes them, and times the worklet's ticks.

import { Instance } from './instance.js';

/** @import { Message } from './instance.js' */

const TICK_MS = 16;

/** @param {WebAssembly.Module} module @param {MessagePort} worklet */
function start(module, worklet) {
  const instance = new Instance(module, (_, reply) => worklet.postMessage(reply, [reply.buffer]));
  /** @type {{request: Message, stored: number}[]} */
  const waiting = [];
  let stored = 0;
  let tickedAtMs = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} Set while a tick is owed. */
  let timer;
  const msToTick = () => tickedAtMs + TICK_MS - performance.now();

  function tick() {
    clearTimeout(timer);
    timer = undefined;
    tickedAtMs = performance.now();
    worklet.postMessage('tick');
  }

  // Bytes come from the page and requests from the worklet, so a request may be here first.
  function serve() {
    while (waiting.length > 0 && waiting[0].stored <= stored) {
      instance.deliver('serve', waiting[0].request);
      waiting.shift();
      if (timer && msToTick() <= 0) tick(); // A long run of decoding must not hold ticks up.
    }
  }

  worklet.onmessage = ({ data }) => {
    if (data === 'tick') {
      timer = setTimeout(tick, msToTick());
    } else {
      waiting.push(data);
      serve();
    }
  };
  self.onmessage = ({ data }) => {
    instance.deliver('store', data);
    ++stored;
    serve();
  };
  self.postMessage('ready');
}

self.onmessage = ({ data }) => start(data.module, data.worklet);
