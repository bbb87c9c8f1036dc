// Draws the world around the player, and the map of all of it.

import { AIR, KINDS, noise, SIDE, World } from './world.js';

/** @import { Emitter, Emitters } from './emitters.js' */
/** @import { Player } from './player.js' */
/** @typedef {CanvasRenderingContext2D} Pen */

const TILE_PX = 22;
const WALL_PX = 9;
const COLOURS = { crowd: '#ffc94d', near: '#6cc4ff', far: '#66788c' };
const DOT_RADIUS_PX = { crowd: 3, near: 2.4, far: 2 };

/** @param {HTMLCanvasElement} canvas */
const penOf = (canvas) => /** @type {Pen} */ (canvas.getContext('2d'));

/** @param {number} kind @param {number} light */
const shade = (kind, light) => `rgb(${KINDS[kind].colour.map((c) => Math.round(c * light))})`;

/** @param {Pen} pen @param {number} x @param {number} y @param {number} radius */
function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Rows go from far to near, so that a wall hides the ground behind it.
 * @param {Pen} pen @param {World} world @param {number} x @param {number} z */
function drawColumn(pen, world, x, z) {
  const [left, top] = [(x - 0.5) * TILE_PX, (-z - 0.5) * TILE_PX];
  const wall = world.at(x, 1, z);
  const grain = 0.95 + 0.1 * noise(x, z);
  if (wall === AIR) {
    const shadow = world.at(x - 1, 1, z) === AIR ? 1 : 0.8;
    pen.fillStyle = shade(world.at(x, 0, z), grain * shadow * (world.hasRoof(x, z) ? 0.42 : 1));
    pen.fillRect(left, top, TILE_PX, TILE_PX);
    return;
  }
  pen.fillStyle = shade(wall, 0.58 * grain);
  pen.fillRect(left, top - WALL_PX, TILE_PX, TILE_PX + WALL_PX);
  pen.fillStyle = shade(wall, grain);
  pen.fillRect(left, top - WALL_PX, TILE_PX - 1, TILE_PX - 1);
}

/** @param {Pen} pen @param {Emitter} emitter @param {number} seconds */
function drawNamed(pen, { x, z, label, shown, handle }, seconds) {
  const [left, top] = [x * TILE_PX, -z * TILE_PX];
  pen.fillStyle = pen.strokeStyle = COLOURS[shown];
  if (shown === 'crowd') {
    const phase = (seconds / 1.5 + handle * 0.37) % 1;
    pen.globalAlpha = 1 - phase;
    circle(pen, left, top, 7 + 18 * phase);
    pen.stroke();
    pen.globalAlpha = 1;
  }
  circle(pen, left, top, 6);
  pen.fill();
  const width = Math.min(pen.measureText(label).width, 180);
  pen.fillStyle = '#10161ddd';
  pen.beginPath();
  pen.roundRect(left - width / 2 - 7, top - 31, width + 14, 20, 6);
  pen.fill();
  pen.fillStyle = '#e9eff5';
  pen.fillText(label, left, top - 17, width);
}

/** @param {Pen} pen @param {Player} player */
function drawPlayer(pen, { x, z, target }) {
  pen.strokeStyle = '#ffffffa0';
  pen.strokeRect((target.x - 0.5) * TILE_PX, (-target.z - 0.5) * TILE_PX, TILE_PX, TILE_PX);
  pen.translate(x * TILE_PX, -z * TILE_PX);
  pen.fillStyle = '#fff';
  circle(pen, 0, 0, 8);
  pen.fill();
  // Headphones.
  pen.strokeStyle = pen.fillStyle = '#ff6b5e';
  pen.lineWidth = 2.5;
  pen.beginPath();
  pen.arc(0, 0, 9.5, Math.PI, 0);
  pen.stroke();
  for (const left of [-12, 7]) pen.fillRect(left, -3, 5, 9);
}

/** @param {HTMLCanvasElement} canvas @param {World} world @param {Player} player
 * @param {Emitters} emitters @param {number} seconds */
export function drawView(canvas, world, player, emitters, seconds) {
  const { clientWidth: width, clientHeight: height } = canvas;
  // Whole pixels to a tile leave no seams between tiles.
  const scale = Math.ceil(devicePixelRatio);
  if (canvas.width !== width * scale) canvas.width = width * scale;
  if (canvas.height !== height * scale) canvas.height = height * scale;
  const pen = penOf(canvas);
  pen.reset();
  pen.scale(scale, scale);
  pen.translate(Math.round(width / 2 - player.x * TILE_PX),
    Math.round(height / 2 + player.z * TILE_PX));

  const [across, down] = [width, height].map((px) => Math.ceil(px / TILE_PX / 2) + 1);
  const [column, row] = [Math.round(player.x), Math.round(player.z)];
  for (let z = row + down; z >= row - down; --z) {
    for (let x = column - across; x <= column + across; ++x) {
      if (World.contains(x, z)) drawColumn(pen, world, x, z);
    }
  }
  for (const { x, z, shown } of emitters.scattered) {
    if (Math.abs(x - column) > across || Math.abs(z - row) > down) continue;
    pen.fillStyle = COLOURS[shown];
    circle(pen, x * TILE_PX, -z * TILE_PX, DOT_RADIUS_PX[shown]);
    pen.fill();
  }
  pen.font = '600 12px system-ui, sans-serif';
  pen.textAlign = 'center';
  pen.lineWidth = 1.5;
  for (const emitter of emitters.named) drawNamed(pen, emitter, seconds);
  drawPlayer(pen, player);
}

/** @param {HTMLCanvasElement} canvas @param {World} world @param {Player} player
 * @param {Emitters} emitters */
export function drawMap(canvas, world, player, emitters) {
  const pen = penOf(canvas);
  const scale = canvas.width / SIDE;
  const image = pen.createImageData(canvas.width, canvas.height);
  for (let at = 0; at < image.data.length; at += 4) {
    const x = Math.floor(at / 4 % canvas.width / scale);
    const z = SIDE - 1 - Math.floor(at / 4 / canvas.width / scale);
    const { colour } = KINDS[world.at(x, 1, z) || world.at(x, 0, z)];
    for (let part = 0; part < 3; ++part) image.data[at + part] = 0.45 * colour[part];
    image.data[at + 3] = 255;
  }
  pen.putImageData(image, 0, 0);
  /** @param {{x: number, z: number}} place @param {string} colour @param {number} px */
  const mark = ({ x, z }, colour, px) => {
    pen.fillStyle = colour;
    pen.fillRect((x + 0.5) * scale - px / 2, (SIDE - 0.5 - z) * scale - px / 2, px, px);
  };
  for (const dot of emitters.scattered) {
    mark(dot, COLOURS[dot.shown], dot.shown === 'far' ? 1.4 : 3);
  }
  for (const dot of emitters.named) mark(dot, COLOURS[dot.shown], 6);
  mark(player, '#fff', 7);
}
