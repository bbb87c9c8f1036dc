// One instance of the WebAssembly module. It uses nothing that a worklet lacks.

/**
 * @typedef {'create' | 'call' | 'receive' | 'store' | 'serve'} Entry What reads the inbox.
 * @typedef {Record<Entry, () => void> & {
 *   memory: WebAssembly.Memory, _initialize(): void, inbox(words: number): number, tick(): void,
 *   coast(seconds: number): void, render(frames: number): number }} Exports
 * @typedef {Float64Array<ArrayBuffer>} Message
 */

export const TO_PAGE = 0;
const NOT_SUPPORTED = 52; // WASI's ENOSYS.

export class Instance {
  /**
   * @param {WebAssembly.Module} module
   * @param {(channel: number, message: Message) => void} send
   */
  constructor(module, send) {
    const memory = () => this.exports.memory.buffer;
    /** @type {Record<string, (...numbers: number[]) => number | void>} */
    const provided = {
      send: (channel, at, words) => send(channel, new Float64Array(memory(), at, words).slice()),
      emscripten_notify_memory_growth: () => {
        this.samples = new Float32Array(memory());
      },
      // A worklet has no finer clock.
      clock_time_get: (_clock, _precision, at) => {
        new DataView(memory()).setBigUint64(at, BigInt(Date.now()) * 1000000n, true);
        return 0;
      },
      environ_sizes_get: (countAt, bytesAt) => {
        for (const at of [countAt, bytesAt]) new DataView(memory()).setUint32(at, 0, true);
        return 0;
      },
      environ_get: () => 0,
    };
    // The C library also asks for files, which nothing here opens.
    /** @type {Record<string, WebAssembly.ModuleImports>} */
    const imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module)) {
      (imports[from] ??= {})[name] = provided[name] ?? (() => NOT_SUPPORTED);
    }
    /** @type {Exports} */
    this.exports = /** @type {Exports} */ (new WebAssembly.Instance(module, imports).exports);
    /** The whole memory, renewed when it grows so that reading audio makes no new view. */
    this.samples = new Float32Array(memory());
    this.exports._initialize();
  }

  /** @param {Entry} entry @param {Float64Array} message */
  deliver(entry, message) {
    const at = this.exports.inbox(message.length);
    new Float64Array(this.exports.memory.buffer, at, message.length).set(message);
    this.exports[entry]();
  }
}
