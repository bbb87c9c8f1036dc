// Mixes the same 256 circling voices with Earshot and with PannerNodes, as fast as each can.

import { Instance, TO_PAGE } from '../../../src/web/module/instance.js';
import { stats as readStats } from '../../../src/web/module/answers.js';
import * as specs from '../../../src/web/module/specs.js';
import * as values from '../../../src/web/module/values.js';
import { Reader, Writer } from '../../../src/web/module/wire.js';

/** @import { Message } from '../../../src/web/module/instance.js' */

const VOICES = 256;
const RATE_HZ = 48000;
const BLOCK_FRAMES = 128;
const TICK_FRAMES = 768;
const TICKS = 125;
const SECONDS = TICKS * TICK_FRAMES / RATE_HZ;
const GAIN = 0.05;
const ROUNDS = 7;

/** @param {number} voice */
const pitchOf = (voice) => 0.8 + 0.4 * (voice % VOICES) / VOICES;

/** @param {number} voice @param {number} tick */
function placeOf(voice, tick) {
  const [angle, radius] = [voice + tick * TICK_FRAMES / RATE_HZ, 4 + voice % 20];
  return { x: radius * Math.cos(angle), y: 0, z: radius * Math.sin(angle) };
}

/** Times all that the worklet does, and the page's writing of the calls, on this thread.
 * @param {WebAssembly.Module} module @param {ArrayBuffer} file @param {boolean} isPitched */
function timeEarshot(module, file, isPitched, count = VOICES) {
  const voices = [...Array(count).keys()];
  /** @type {Message[]} */
  const requests = [];
  let answer = new Float64Array();
  const mixer = new Instance(module, (channel, message) => {
    if (channel === TO_PAGE) answer = message;
    else requests.push(message);
  });
  const decoder = new Instance(module, (_, reply) => mixer.deliver('receive', reply));
  const out = new Writer();
  decoder.deliver('store', out.put([1, new Uint8Array(file)]).take());
  mixer.deliver('create', out.put(specs.config({ crowd: count, cluster: false }, RATE_HZ)).take());
  out.put(['loadSoundData', 'voice', 1]);
  for (const voice of voices) {
    const spec = { name: 'voice', loop: true, gain: GAIN, pitch: isPitched ? pitchOf(voice) : 1 };
    out.put(['playSoundAt', ...specs.spec(spec), ...values.vec3(placeOf(voice, 0)), 0, 0, 0]);
  }
  /** @param {number} ticks */
  function run(ticks) {
    for (let tick = 0; tick < ticks; ++tick) {
      for (const voice of voices) {
        out.put(['updateSoundPosVel', voice + 1, ...values.vec3(placeOf(voice, tick)), 0, 0, 0]);
      }
      mixer.deliver('call', out.take());
      mixer.exports.tick();
      for (const request of requests.splice(0)) decoder.deliver('serve', request);
      for (let i = 0; i < TICK_FRAMES; i += BLOCK_FRAMES) mixer.exports.render(BLOCK_FRAMES);
    }
  }
  run(20);
  const beganMs = performance.now();
  run(TICKS);
  const ms = performance.now() - beganMs;

  mixer.deliver('call', out.put(['stats', 1]).take());
  mixer.exports.tick();
  const from = new Reader(answer.slice(2));
  const { crowd } = readStats(from);
  const [, peak] = [from.number(), from.number()];
  if (crowd !== count || peak === 0) throw new Error(`only ${crowd} voices, at ${peak}`);
  return ms;
}

/** @param {PannerNode | AudioListener} owner */
function useBlockRate(owner) {
  for (const name in owner) {
    const member = Reflect.get(owner, name);
    if (member instanceof AudioParam) member.automationRate = 'k-rate';
  }
}

/** Times only the rendering. @param {AudioBuffer} buffer @param {boolean} isPitched
 * @param {AutomationRate | 'still'} motion */
async function timePanners(buffer, isPitched, motion) {
  const context = new OfflineAudioContext(2, TICKS * TICK_FRAMES, RATE_HZ);
  // Chromium pans each sample apart unless the listener is at block rate too.
  if (motion === 'k-rate') useBlockRate(context.listener);
  for (let voice = 0; voice < VOICES; ++voice) {
    const playbackRate = isPitched ? pitchOf(voice) : 1;
    const source = new AudioBufferSourceNode(context, { buffer, loop: true, playbackRate });
    const { x, z } = placeOf(voice, 0);
    const panner = new PannerNode(context,
      { panningModel: 'equalpower', refDistance: 3, positionX: x, positionZ: z });
    if (motion === 'k-rate') useBlockRate(panner);
    for (let tick = 0; motion !== 'still' && tick <= TICKS; ++tick) {
      const [place, seconds] = [placeOf(voice, tick), tick * TICK_FRAMES / RATE_HZ];
      panner.positionX.linearRampToValueAtTime(place.x, seconds);
      panner.positionZ.linearRampToValueAtTime(place.z, seconds);
    }
    source.connect(panner).connect(context.destination);
    source.start();
  }
  const beganMs = performance.now();
  const output = await context.startRendering();
  const ms = performance.now() - beganMs;
  if (output.getChannelData(0).every((sample) => sample === 0)) throw new Error('no sound');
  return ms;
}

/** Milliseconds for a second of audio: the best of the rounds, which other work disturbs least. */
export async function measure() {
  const module = await WebAssembly.compileStreaming(fetch('/module/earshot.wasm'));
  const file = await (await fetch('/demo/sounds/bird.1.ogg')).arrayBuffer();
  const buffer = await new OfflineAudioContext(1, 1, RATE_HZ).decodeAudioData(file.slice(0));
  const rows = [];
  for (const isPitched of [false, true]) {
    let tenfold = Infinity;
    const best = { earshot: Infinity, 'a-rate': Infinity, 'k-rate': Infinity, still: Infinity };
    for (let round = 0; round < ROUNDS; ++round) {
      best.earshot = Math.min(best.earshot, timeEarshot(module, file, isPitched) / SECONDS);
      tenfold = Math.min(tenfold, timeEarshot(module, file, isPitched, 10 * VOICES) / SECONDS);
      for (const motion of /** @type {const} */ (['a-rate', 'k-rate', 'still'])) {
        if (motion === 'a-rate' && round > 0) continue; // It takes seconds.
        const ms = await timePanners(buffer, isPitched, motion);
        best[motion] = Math.min(best[motion], ms / SECONDS);
      }
    }
    rows.push({ pitch: isPitched ? '0.8 to 1.2' : '1', tenfold, ...best });
  }
  return rows;
}
