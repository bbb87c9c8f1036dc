import assert from 'node:assert/strict';
import { stat } from 'node:fs/promises';
import { after, test } from 'node:test';
import { ROOT, startBrowser } from './browser.js';

/** @import { TestContext } from 'node:test' */

const browser = await startBrowser();
after(() => browser.stop());

/** The rig has asked for a one-shot and a loop, and there has been no gesture.
 * @param {TestContext} t */
async function openRig(t, query = '') {
  const { page, errors, firstLog } = await browser.open(`/tests/web/page/index.html${query}`);
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return { page, before: JSON.parse(await firstLog) };
}

/** Running, and quiet. @param {TestContext} t */
async function startRig(t, query = '') {
  const { page } = await openRig(t, query);
  await page.mouse.click(5, 5);
  await page.evaluate(async () => {
    await rig.until(() => rig.sound.context.state === 'running');
    rig.sound.stopAll();
  });
  return page;
}

/** The tone's own slope is under 0.008 a frame, and a start without a ramp may jump by 0.5. */
const MAX_STEP = 0.012;

test('the WebAssembly is within 750 kB', async (t) => {
  const { size } = await stat(`${ROOT}/build/web/site/module/earshot.wasm`);
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 750000, `${size} bytes`);
});

test('sound starts on the first gesture, without the one-shots from before it', async (t) => {
  const { page, before } = await openRig(t);
  assert.deepEqual([before.state, before.played_frames, before.peak], ['suspended', 0, 0]);
  await page.mouse.click(5, 5);
  const now = await page.evaluate(async ({ early, loop }) => {
    await rig.playing(loop);
    const heard = await rig.listen();
    return { heard, end: await rig.ending(early), stats: await rig.sound.stats() };
  }, before);
  assert.ok(now.heard.left > 0.1);
  assert.ok(now.stats.played_frames >= now.heard.frames);
  assert.ok(Math.abs(now.stats.peak - now.heard.left) < 0.01, 'only the loop was ever heard');
  assert.equal(now.stats.vector_target, 'WASM');
  assert.match(now.end.reason, /stopped|finished/);
});

test('a source on the right is louder on the right, and follows a move', async (t) => {
  const page = await startRig(t);
  const [right, left] = await page.evaluate(async () => {
    const tone = await rig.playing(rig.sound.playSoundAt('tone', { x: 3, y: 0, z: 0 }));
    const first = await rig.listen();
    rig.sound.updateSoundPosVel(tone, { x: -3, y: 0, z: 0 });
    return [first, await rig.listen()];
  });
  assert.ok(right.right > 0.2 && right.right > 2 * right.left, JSON.stringify(right));
  assert.ok(left.left > 0.2 && left.left > 2 * left.right, JSON.stringify(left));
});

// At this pitch the stream uses up all its read-ahead in the long stall, unless ticks go on.
for (const stallMs of [500, 3000]) {
  test(`a stream has no gap while the page stalls for ${stallMs} ms`, async (t) => {
    const page = await startRig(t);
    const { heard, stats, rateHz } = await page.evaluate(async (ms) => {
      await rig.sound.loadSoundFile('river', '/demo/sounds/river.ogg');
      await rig.playing(rig.sound.playSound({ name: 'river', loop: true, pitch: 1.5 }));
      await rig.listen();
      for (const end = performance.now() + ms; performance.now() < end;);
      const { sampleRate } = rig.sound.context;
      return { heard: await rig.take(), stats: await rig.sound.stats(), rateHz: sampleRate };
    }, stallMs);
    assert.ok(heard.frames > 0.8 * rateHz * stallMs / 1000, `${heard.frames} frames`);
    assert.ok(heard.longestGapFrames < 4, `a gap of ${heard.longestGapFrames} frames`);
    assert.equal(stats.underruns, 0);
  });
}

for (const cause of ['mute', 'suspension', 'a hidden tab']) {
  test(`after ${cause}, one-shots are dropped and loops ramp back in`, async (t) => {
    const page = await startRig(t);
    const result = await page.evaluate(async (way) => {
      const { sound } = rig;
      /** @param {boolean} isSilent */
      async function set(isSilent) {
        if (way === 'mute') sound.setMuted(isSilent);
        else if (way === 'suspension') await (isSilent ? sound.context.suspend() : sound.resume());
        else rig.setHidden(isSilent);
      }
      await sound.loadSoundFile('music', '/demo/sounds/music.ogg');
      const music = await rig.playing(sound.playSound({ name: 'music', gain: 0.001 }));
      const loop = await rig.playing(sound.playSound({ name: 'tone', loop: true }));
      const steady = await rig.listen();
      const shots = [await rig.playing(sound.playSound('beep'))];
      await set(true);
      const silent = await rig.listen();
      shots.push(sound.playSound('beep'));
      await rig.pass(0.1);
      await rig.take();
      await set(false);
      await rig.playing(loop);
      await rig.pass(0.2);
      return {
        steady, silent, back: await rig.take(), music: await sound.soundInfo(music),
        ends: await Promise.all(shots.map(rig.ending)),
      };
    }, cause);
    assert.equal(result.silent.left, 0);
    assert.ok(Math.abs(result.back.left - result.steady.left) < 0.01, JSON.stringify(result));
    assert.ok(result.back.largestStep < MAX_STEP, `a step of ${result.back.largestStep}`);
    assert.deepEqual(result.ends.map((end) => end.reason), ['stopped', 'stopped']);
    assert.equal(result.music.state, 'playing');
    assert.ok(result.music.position_seconds > 0.7, 'the music kept time');
  });
}

for (const rateHz of [22050, 96000]) {
  test(`a file keeps its length in a context at ${rateHz} Hz`, async (t) => {
    const page = await startRig(t, `?rate=${rateHz}`);
    const { length, heard, end } = await page.evaluate(async () => {
      rig.sound.loadSoundGraph('short', 'seconds = 0.5\nnodes.out = { type = "sine", hz = 100 }');
      await rig.listen();
      const ending = await rig.ending(rig.sound.playSound({ name: 'short', gain: 0.5 }));
      await rig.pass(0.1);
      return { length: await rig.sound.soundLength('short'), heard: await rig.take(), end: ending };
    });
    assert.equal(length, 0.5);
    assert.equal(end.reason, 'finished');
    assert.ok(Math.abs(heard.loudFrames / rateHz - 0.5) < 0.02, `${heard.loudFrames} frames`);
  });
}

test('bad input spoils only its own sound', async (t) => {
  const page = await startRig(t);
  const result = await page.evaluate(async () => {
    const { sound } = rig;
    sound.loadSoundData('grüße', new TextEncoder().encode('no audio in here'));
    sound.loadSoundGraph('broken', '[nodes');
    const refused = await sound.loadSoundFile('gone', '/gone.ogg').catch(String);
    const shape = await (async () => sound.playSoundAt('tone', JSON.parse('null')))().catch(String);
    const bad = ['grüße', 'broken', 'nothing', { name: 'tone', gain: NaN }].map(sound.playSound);
    const ends = await Promise.all(bad.map(rig.ending));
    await rig.playing(sound.playSound('tone'));
    return { refused, shape, ends, messages: rig.messages, heard: await rig.listen() };
  });
  assert.deepEqual(result.ends.map((end) => end.reason),
    ['cannot_decode', 'cannot_decode', 'not_found', 'bad_argument']);
  assert.match(result.refused ?? '', /404/);
  assert.match(String(result.shape), /TypeError/);
  assert.ok(result.messages.some((text) => text.startsWith('error: grüße: ')),
    String(result.messages));
  assert.ok(result.messages.some((text) => text.startsWith('error: broken: line 1')));
  assert.ok(result.heard.left > 0.2);
});

test('a sound finds a door, and the page is told of its way and its surroundings', async (t) => {
  const page = await startRig(t);
  const [info, around] = await page.evaluate(async () => {
    const { sound, earshot: { materials, faces } } = rig;
    sound.setMaterials([materials.air, { ...materials.wool, faces: faces.plus_z }]);
    sound.resetBlocks(0);
    sound.setBlocks({ x: -70, y: -50, z: 2 }, { x: 140, y: 100, z: 1 }, Uint8Array.of(1));
    sound.setBlock({ x: 4, y: 0, z: 2 }, 0);
    const tone = sound.playSoundAt('tone', { x: 0, y: 0, z: 5 });
    await rig.playing(tone);
    return [await sound.soundInfo(tone), await sound.surroundings()];
  });
  assert.ok(Number(info.direction?.x) > 0.3 && info.occlusion.treble < 0.7, JSON.stringify(info));
  assert.ok(around.sky > 0.5 && around.reverb.level === 0, JSON.stringify(around));
});

test('a wall of blocks lowers a sound until it is dug away', async (t) => {
  const page = await startRig(t);
  const [walled, open] = await page.evaluate(async () => {
    const { sound, earshot: { materials } } = rig;
    sound.setReverb({ level: 0 });
    sound.setBlocks({
      origin: { x: -8, y: -8, z: 2 }, size: { x: 17, y: 17, z: 1 },
      palette: [materials.air, materials.stone], cells: new Uint8Array(17 * 17).fill(1),
    });
    await rig.playing(sound.playSoundAt('tone', { x: 0, y: 0, z: 4 }));
    const first = await rig.listen();
    for (let i = 0; i < 17 * 17; ++i) {
      sound.setBlock({ x: i % 17 - 8, y: Math.floor(i / 17) - 8, z: 2 }, 0);
    }
    await rig.pass(0.7);
    return [first, await rig.listen()];
  });
  assert.ok(walled.left > 0 && open.left > 1.5 * walled.left, `${walled.left}, ${open.left}`);
});

test('every other call reaches the engine with its arguments in place', async (t) => {
  const page = await startRig(t);
  const result = await page.evaluate(async () => {
    const { sound } = rig;
    const place = { x: 1, y: 2, z: 3 };
    await sound.loadSoundFile('fire', '/demo/sounds/fire.ogg');
    sound.addSoundToGroup('fire', 'hearth');
    sound.preload('hearth');
    sound.setGroupLimit('hearth', { max_instances: 1, when_full: 'refuse' });
    sound.addBus('house', 'ambient');
    sound.setBusGain('house', 0.5);
    sound.setBusMuted('house', true);
    sound.setBusAcoustics('house', false);
    sound.pauseBus('house');
    sound.duckBus('music', 'house', { depth_db: 6 });
    sound.setListenerGain(0.75);
    sound.setUnderwater(false);
    const fire = sound.playSoundAt({ name: 'hearth', bus: 'house' }, place);
    const second = await rig.ending(sound.playSound('hearth'));
    sound.pauseSound(fire);
    sound.setSoundGain(fire, 0.25);
    sound.setSoundPitch(fire, 2);
    sound.setSoundLoop(fire, true);
    sound.setSoundCone(fire, { inner_degrees: 90 });
    sound.setSoundOcclusion(fire, { gain: 0.5 });
    sound.seekSound(fire, 1);
    const motor = await rig.playing(sound.playSound('motor'));
    const audible = await sound.audibleSounds();
    sound.setSoundParameter(motor, 'load', 1);
    sound.sendSoundEvent(motor, 'honk');
    const next = sound.crossfade(motor, 'tone', 0.05);
    const reasons = [second.reason, (await rig.ending(motor)).reason];
    sound.fadeSound(next, 20, 0);
    reasons.push((await rig.ending(next)).reason);
    const answers = {
      sounds: await sound.listSounds(), bus: await sound.busInfo('house'),
      noBus: await sound.busInfo('none'), gain: await sound.listenerGain(),
      noLength: await sound.soundLength('motor'),
    };
    await sound.close();
    const closed = await sound.stats().catch(String);
    return { ...answers, audible, reasons, closed, messages: rig.messages };
  });
  assert.deepEqual(result.audible.map(({ name, bus, heard_gain, direction }) =>
    [name, bus, heard_gain, direction]), [['motor', 'sfx', 0.75, null]]);
  assert.match(result.messages[0], /^(warning|error): /);
  assert.deepEqual(result.reasons, ['refused', 'faded', 'faded']);
  assert.deepEqual(
    result.sounds.map(({ file, bus, state, position, gain, pitch, loop, position_seconds }) =>
      [file, bus, state, position, gain, pitch, loop, position_seconds]),
    [['fire', 'house', 'paused', { x: 1, y: 2, z: 3 }, 0.25, 2, true, 1]]);
  assert.deepEqual(result.bus,
    { parent: 'ambient', gain: 0.5, muted: true, paused: true, acoustics: false });
  assert.deepEqual([result.noBus, result.gain, result.noLength], [null, 0.75, null]);
  assert.equal(result.messages.length, 1, String(result.messages));
  assert.match(result.messages[0], /honk/);
  assert.match(String(result.closed), /closed/);
});
