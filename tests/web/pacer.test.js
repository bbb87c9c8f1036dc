import assert from 'node:assert/strict';
import { test } from 'node:test';

import { Pacer } from '../../src/web/module/pacer.js';

/** The calls run in each tick, and those left at the end. @param {number[]} arrivals */
function pace(arrivals) {
  const pacer = new Pacer();
  let waiting = 0;
  const runs = arrivals.map((calls) => {
    pacer.arrive(calls);
    pacer.tick();
    waiting += calls;
    let run = 0;
    for (; run < waiting && pacer.mayRun; ++run) pacer.spend(1);
    waiting -= run;
    return run;
  });
  return { runs, waiting };
}

test('a page that keeps up 3,000 calls a tick is served without lag', () => {
  assert.equal(pace(Array(60).fill(3000)).waiting, 0);
});

test('a burst of 10,000 calls is spread over ticks', () => {
  const { runs, waiting } = pace([10000, ...Array(9).fill(0)]);
  assert.ok(Math.max(...runs) < 2000);
  assert.equal(waiting, 0);
});
