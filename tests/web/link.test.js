import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Link } from '../../src/web/module/link.js';
import { Writer } from '../../src/web/module/wire.js';

test('a page that never polls loses the oldest events, and they are counted', () => {
  const [EVENT, KEPT] = [1, 262144];
  /** @type {any} Stands in for both the worklet's node and the Worker. */
  const threads = { port: {} };
  const link = new Link(threads, threads, assert.fail);
  const message = new Writer();
  for (let handle = 1; handle <= KEPT + 3; ++handle) {
    message.put([EVENT, handle, 'finished', 'click', 0, 1]);
  }
  threads.port.onmessage({ data: message.take() });
  assert.equal(link.droppedEvents, 3);
  assert.deepEqual([link.events[0].handle, link.events.length], [4, KEPT]);
});
