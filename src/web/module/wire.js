// Messages between threads are arrays of doubles. Bytes are a count, then padded to whole words.
// The other side of this is wasm/wire.hpp.

/** @typedef {number | boolean | string | Uint8Array} Value */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export class Writer {
  #words = new Float64Array(1024);
  #bytes = new Uint8Array(this.#words.buffer);
  #used = 0;

  /** @param {Value[]} values */
  put(values) {
    for (const value of values) {
      if (typeof value === 'string') {
        this.#putText(value);
      } else if (value instanceof Uint8Array) {
        const at = this.#reserve(value.length);
        this.#bytes.set(value, at);
        this.#commit(value.length);
      } else {
        this.#reserve(0);
        this.#words[this.#used++] = Number(value);
      }
    }
    return this;
  }

  /** Returns the message, and starts anew. */
  take() {
    const message = this.#words.slice(0, this.#used);
    this.#used = 0;
    return message;
  }

  /** Most text is short ASCII, for which the encoder costs more than the rest of a call.
   * @param {string} text */
  #putText(text) {
    const at = this.#reserve(3 * text.length);
    let length = 0;
    for (; length < text.length && text.charCodeAt(length) < 128; ++length) {
      this.#bytes[at + length] = text.charCodeAt(length);
    }
    if (length < text.length) length = encoder.encodeInto(text, this.#bytes.subarray(at)).written;
    this.#commit(length);
  }

  /** Makes room for a word and these bytes, and returns where they go. @param {number} bytes */
  #reserve(bytes) {
    const needed = this.#used + 1 + Math.ceil(bytes / 8);
    if (needed > this.#words.length) {
      const larger = new Float64Array(Math.max(needed, 2 * this.#words.length));
      larger.set(this.#words);
      this.#words = larger;
      this.#bytes = new Uint8Array(larger.buffer);
    }
    return 8 * (this.#used + 1);
  }

  /** @param {number} bytes */
  #commit(bytes) {
    this.#words[this.#used] = bytes;
    this.#used += 1 + Math.ceil(bytes / 8);
  }
}

export class Reader {
  #words;
  #at = 0;

  /** @param {Float64Array} words */
  constructor(words) {
    this.#words = words;
  }

  get isDone() {
    return this.#at >= this.#words.length;
  }

  number() {
    return this.#words[this.#at++];
  }

  flag() {
    return this.number() !== 0;
  }

  /** @template Entry @param {() => Entry} read */
  optional(read) {
    return this.flag() ? read() : null;
  }

  /** @template Entry @param {() => Entry} read */
  list(read) {
    return Array.from({ length: this.number() }, read);
  }

  text() {
    const length = this.number();
    const bytes = new Uint8Array(this.#words.buffer, 8 * this.#at, length);
    this.#at += Math.ceil(length / 8);
    return decoder.decode(bytes);
  }
}
