import { createSoundManager } from '../module/earshot.js';
import { Emitters, loadSounds } from './emitters.js';
import { acceptFiles, addControls, byId, showHand, showMessage, showStats } from './panel.js';
import { Player } from './player.js';
import { drawMap, drawView } from './view.js';
import { World } from './world.js';

const SURVEY_MS = 150;
const MAX_FRAME_SECONDS = 0.1;

/** @param {string} id */
const canvas = (id) => /** @type {HTMLCanvasElement} */ (byId(id));

async function main() {
  const sound = await createSoundManager({ log: showMessage });
  await loadSounds(sound);
  const world = new World();
  sound.setBlocks(world.blocks());
  const player = new Player(world, sound);
  const emitters = new Emitters(sound);

  addControls(sound);
  const scatter = byId('scatter');
  const invitation = scatter.textContent;
  scatter.onclick = () => {
    if (emitters.scattered.length > 0) emitters.clear();
    else emitters.scatter(world);
    scatter.textContent = emitters.scattered.length > 0 ? 'Clear the emitters' : invitation;
  };
  acceptFiles((file) => file.arrayBuffer().then((bytes) => {
    sound.loadSoundData(file.name, bytes);
    emitters.place(file.name, player.x, player.z);
  }, () => showMessage(`${file.name}: cannot be read`)));

  byId('curtain').textContent = 'Click or press a key to start the sound';
  let lastSeconds = 0;
  /** @param {number} nowMs */
  function frame(nowMs) {
    const seconds = nowMs / 1000;
    player.update(Math.min(seconds - lastSeconds, MAX_FRAME_SECONDS));
    lastSeconds = seconds;
    emitters.update(seconds);
    drawView(canvas('view'), world, player, emitters, seconds);
    showHand(player.held);
    byId('curtain').hidden = sound.context.state === 'running';
    frameRequest = requestAnimationFrame(frame);
  }
  let frameRequest = requestAnimationFrame(frame);

  try {
    for (;;) {
      await emitters.askLevels();
      showStats(await sound.stats(), emitters.all.filter(({ shown }) => shown === 'near').length);
      drawMap(canvas('map'), world, player, emitters);
      await new Promise((resolve) => setTimeout(resolve, SURVEY_MS));
    }
  } finally {
    cancelAnimationFrame(frameRequest);
  }
}

main().catch((error) => {
  Object.assign(byId('curtain'), { hidden: false, textContent: String(error) });
});
