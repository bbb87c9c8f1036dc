// The audio thread. `process` only mixes; all that may allocate is in the message handlers.

import { Instance, TO_PAGE } from './instance.js';
import { Pacer } from './pacer.js';

/** @import { Message } from './instance.js' */
/**
 * @typedef {object} Batch Some of the page's calls.
 * @property {Message} calls
 * @property {number} cost Roughly, how many calls it holds.
 * @property {number} stored How many sounds the page had given the Worker by then.
 * @property {boolean} isSuspended Whether `process` has stopped being called.
 */

const MAX_RENDER_FRAMES = 1024;

class EarshotProcessor extends AudioWorkletProcessor {
  /** @type {Batch[]} */
  #batches = [];
  #pacer = new Pacer();
  #stored = 0;
  #isSuspended = false;
  #isClosed = false;
  #coastedAtMs = 0;
  /** @type {MessagePort | undefined} */
  #worker;
  #instance;

  /** @param {{processorOptions: {module: WebAssembly.Module, config: Message}}} options */
  constructor({ processorOptions: { module, config } }) {
    super();
    this.#instance = new Instance(module, (channel, message) => {
      if (channel === TO_PAGE) this.port.postMessage(message, [message.buffer]);
      else this.#worker?.postMessage({ request: message, stored: this.#stored }, [message.buffer]);
    });
    this.#instance.deliver('create', config);
    this.port.onmessage = this.#guarded((data) => this.#onPage(data));
  }

  /** Tells the page of a failure, which it would not otherwise see from a message handler.
   * @template Data @param {(data: Data) => void} handler */
  #guarded(handler) {
    return (/** @type {MessageEvent} */ event) => {
      try {
        if (!this.#isClosed) handler(event.data);
      } catch (error) {
        this.#isClosed = true;
        this.port.postMessage(String(error));
      }
    };
  }

  /** @param {Batch | MessagePort | 'close'} data */
  #onPage(data) {
    if (data === 'close') {
      this.#isClosed = true;
    } else if ('calls' in data) {
      this.#batches.push(data);
      this.#pacer.arrive(data.cost);
      if (this.#runCalls()) this.#instance.exports.tick();
    } else {
      this.#worker = data;
      data.onmessage = this.#guarded((message) => this.#onWorker(message));
      data.postMessage('tick');
    }
  }

  /** A worklet has no timers and the page may stall, so ticks bounce off the Worker.
   * @param {Message | 'tick'} data */
  #onWorker(data) {
    if (data !== 'tick') return this.#instance.deliver('receive', data);
    this.#pacer.tick();
    this.#runCalls();
    this.#coast();
    this.#instance.exports.tick();
    this.#worker?.postMessage('tick');
  }

  #runCalls() {
    let hasRun = false;
    for (let batch; this.#pacer.mayRun && (batch = this.#batches.shift()); hasRun = true) {
      this.#coast();
      // Even a short suspension must leave no half-played ramp behind.
      if (this.#isSuspended && !batch.isSuspended) this.#instance.exports.coast(0.02);
      this.#isSuspended = batch.isSuspended;
      this.#pacer.spend(batch.cost);
      this.#stored = batch.stored;
      this.#instance.deliver('call', batch.calls);
    }
    return hasRun;
  }

  #coast() {
    const nowMs = Date.now();
    if (this.#isSuspended) this.#instance.exports.coast((nowMs - this.#coastedAtMs) / 1000);
    this.#coastedAtMs = nowMs;
  }

  /** @param {Float32Array[][]} _inputs @param {Float32Array[][]} outputs */
  process(_inputs, outputs) {
    if (this.#isClosed) return false;
    const left = outputs[0][0];
    const right = outputs[0][1];
    for (let done = 0; done < left.length;) {
      const frames = Math.min(left.length - done, MAX_RENDER_FRAMES);
      let at = this.#instance.exports.render(frames) >>> 2;
      const samples = this.#instance.samples;
      for (const end = done + frames; done < end; ++done) {
        left[done] = samples[at++];
        right[done] = samples[at++];
      }
    }
    return true;
  }
}

registerProcessor('earshot', EarshotProcessor);
