// The page's end of the threads: it batches calls, and sorts what comes back.

import { event as readEvent } from './answers.js';
import { config as configValues } from './specs.js';
import { Reader, Writer } from './wire.js';

/** @import * as Api from './earshot.js' */
/** @import { Value } from './wire.js' */

const [ANSWER, EVENT] = [0, 1];
const COST_PER_BATCH = 256;
const SEVERITIES = /** @type {const} */ (['info', 'warning', 'error']);
const MAX_EVENTS = 262144;

export class Link {
  /** @type {Api.SoundEvent[]} */
  events = [];
  droppedEvents = 0;
  #calls = new Writer();
  #cost = 0;
  #stored = 0;
  #isSuspended = false;
  #lastQuestion = 0;
  /** @type {Map<number, {answer: (from: Reader) => void, reject: (error: Error) => void}>} */
  #questions = new Map();
  /** @type {Error | null} */
  #closedBy = null;
  #worker;
  #log;

  /** @param {AudioContext} context @param {Api.Config} config */
  static async open(context, config) {
    if (!context.audioWorklet) throw new Error('Earshot needs a page on https or localhost');
    const url = config.wasm_url ?? new URL('earshot.wasm', import.meta.url);
    const [response] = await Promise.all([
      fetch(url), context.audioWorklet.addModule(new URL('worklet.js', import.meta.url))]);
    if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
    const module = await WebAssembly.compile(await response.arrayBuffer());

    const { port1, port2 } = new MessageChannel();
    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    worker.postMessage({ module, worklet: port1 }, [port1]);
    await new Promise((resolve, reject) => {
      worker.onmessage = resolve;
      worker.onerror = () => reject(new Error("Earshot's Worker did not start"));
    });
    const settings = new Writer().put(configValues(config, context.sampleRate)).take();
    const node = new AudioWorkletNode(context, 'earshot', {
      numberOfInputs: 0, outputChannelCount: [2], processorOptions: { module, config: settings },
    });
    node.port.postMessage(port2, [port2]);
    return new Link(node, worker, config.log ?? ((text) => console.warn(`earshot: ${text}`)));
  }

  /** @param {AudioWorkletNode} node @param {Worker} worker
   * @param {(text: string, severity: Api.Severity) => void} log */
  constructor(node, worker, log) {
    this.node = node;
    this.#worker = worker;
    this.#log = log;
    node.port.onmessage = ({ data }) => {
      if (typeof data === 'string') this.#fail(data);
      else this.#receive(new Reader(data));
    };
    node.onprocessorerror = () => this.#fail('the mixer failed');
    worker.onerror = (event) => this.#fail(event.message);
  }

  /** @param {Value[]} call A name and its arguments. */
  send(call, cost = 1) {
    if (this.#closedBy) return;
    if (this.#cost === 0) queueMicrotask(() => this.flush());
    this.#calls.put(call);
    this.#cost += cost;
    if (this.#cost >= COST_PER_BATCH) this.flush();
  }

  /**
   * @template Answer
   * @param {string} name @param {Value[]} values @param {(from: Reader) => Answer} read
   * @returns {Promise<Answer>}
   */
  ask(name, values, read, cost = 1) {
    return new Promise((resolve, reject) => {
      if (this.#closedBy) return reject(this.#closedBy);
      this.#questions.set(++this.#lastQuestion, { answer: (from) => resolve(read(from)), reject });
      this.send([name, this.#lastQuestion, ...values], cost);
    });
  }

  flush() {
    if (this.#cost === 0) return;
    const calls = this.#calls.take();
    const batch = { calls, cost: this.#cost, stored: this.#stored, isSuspended: this.#isSuspended };
    this.#cost = 0;
    this.node.port.postMessage(batch, [calls.buffer]);
  }

  /** Gives the Worker a copy of a sound, and returns its key. @param {Uint8Array} bytes */
  store(bytes) {
    const message = new Writer().put([this.#stored + 1, bytes]).take();
    this.#worker.postMessage(message, [message.buffer]);
    return ++this.#stored;
  }

  /** @param {boolean} isSilenced @param {boolean} isSuspended */
  setSilenced(isSilenced, isSuspended) {
    this.flush();
    this.#isSuspended = isSuspended;
    this.send(['setSilenced', isSilenced]);
    this.flush();
  }

  close(reason = new Error('the sound manager is closed')) {
    this.#closedBy ??= reason;
    for (const { reject } of this.#questions.values()) reject(reason);
    this.#questions.clear();
    this.node.port.postMessage('close');
    this.node.port.onmessage = null;
    this.node.disconnect();
    this.#worker.terminate();
  }

  /** @param {string} cause */
  #fail(cause) {
    const message = `sound has stopped: ${cause}`;
    this.close(new Error(message));
    this.#log(message, 'error');
  }

  /** @param {Reader} from */
  #receive(from) {
    while (!from.isDone) {
      const kind = from.number();
      if (kind === ANSWER) {
        const question = from.number();
        this.#questions.get(question)?.answer(from);
        this.#questions.delete(question);
      } else if (kind === EVENT) {
        this.events.push(readEvent(from));
      } else {
        // A log that throws must not lose the rest of the message.
        const severity = SEVERITIES[from.number()];
        const text = from.text();
        queueMicrotask(() => this.#log(text, severity));
      }
    }
    const excess = this.events.length - MAX_EVENTS;
    if (excess > 0) this.droppedEvents += this.events.splice(0, excess).length;
  }
}
