// A worklet that listens to the manager's output on the audio thread, where a stall cannot reach.

class Tap extends AudioWorkletProcessor {
  #heard = Tap.#nothing();
  #quietFrames = 0;
  #last = 0;

  static #nothing() {
    return { frames: 0, left: 0, right: 0, longestGapFrames: 0, largestStep: 0, loudFrames: 0 };
  }

  constructor() {
    super();
    this.port.onmessage = () => {
      this.port.postMessage(this.#heard);
      this.#heard = Tap.#nothing();
      this.#quietFrames = this.#last = 0;
    };
  }

  /** @param {Float32Array[][]} inputs */
  process([[left = new Float32Array(), right]]) {
    const heard = this.#heard;
    left.forEach((sample, i) => {
      heard.left = Math.max(heard.left, Math.abs(sample));
      heard.right = Math.max(heard.right, Math.abs(right[i]));
      this.#quietFrames = Math.abs(sample) < 1e-6 ? this.#quietFrames + 1 : 0;
      heard.longestGapFrames = Math.max(heard.longestGapFrames, this.#quietFrames);
      heard.largestStep = Math.max(heard.largestStep, Math.abs(sample - this.#last));
      if (this.#quietFrames === 0) ++heard.loudFrames;
      this.#last = sample;
    });
    heard.frames += left.length;
    return true;
  }
}

registerProcessor('tap', Tap);
