import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, test } from 'node:test';
import { ROOT, startBrowser } from './browser.js';

const browser = await startBrowser();
after(() => browser.stop());

test('the demo scatters 10,000 emitters, takes files, and obeys its sliders and keys', async () => {
  const { page, errors } = await browser.open('/demo/index.html');
  /** @param {string} id */
  const count = async (id) => Number((await page.innerText(`#${id}`)).replaceAll(',', ''));
  const total = () => page.evaluate(() => ['crowd', 'near', 'far'].reduce((sum, id) =>
    sum + Number(document.getElementById(id)?.textContent?.replaceAll(',', '')), 0));
  /** @param {() => Promise<boolean>} isMet */
  async function until(isMet) {
    for (const end = Date.now() + 30000; !await isMet(); await page.waitForTimeout(50)) {
      assert.ok(Date.now() < end, `timed out: ${isMet}`);
    }
  }
  await until(async () => await total() > 0);
  const placed = await total();

  await page.click('#scatter');
  await until(async () => await total() === placed + 10000 && await count('near') > 0);
  await until(async () => await count('crowd') > 8 && await count('crowd') < 60);
  assert.match(await page.innerText('#peak-text'), /dB/);
  if (process.env.EARSHOT_SCREENSHOT) {
    await page.waitForTimeout(3000);
    await page.screenshot({ path: process.env.EARSHOT_SCREENSHOT });
  }

  await page.click('#scatter');
  const name = '<img src=x>.ogg';
  await page.setInputFiles('#files', [
    { name, mimeType: 'audio/ogg', buffer: Buffer.from('no audio in here') },
    { name: 'mine.ogg', mimeType: 'audio/ogg', buffer: await readFile(`${ROOT}/sounds/fire.ogg`) },
  ]);
  await until(async () => (await page.innerText('#messages')).includes(name));
  assert.equal(await page.locator('img').count(), 0);
  await until(async () => await total() === placed + 1);

  const isSilent = async () => await page.innerText('#peak-text') === 'silent';
  for (const bus of ['music', 'ambient']) await page.fill(`input[name=${bus}]`, '0');
  await until(isSilent);
  // Placing and digging, and then walking, each make a sound.
  for (const keys of [['KeyE', 'KeyQ'], ['KeyS', 'KeyW']]) {
    await until(async () => {
      for (const key of keys) await page.keyboard.press(key, { delay: 200 });
      return !await isSilent();
    });
    await until(isSilent);
  }
  assert.deepEqual(errors, []);
});
