// Prints the mixing cost against PannerNodes. Usage: node tests/web/bench.js, after a build.

import { startBrowser } from './browser.js';

const browser = await startBrowser();
try {
  const { page } = await browser.open('/tests/web/page/index.html');
  const rows = await page.evaluate(async (path) => {
    /** @type {typeof import('./page/mixing_cost.js')} */
    const { measure } = await import(path);
    return measure();
  }, '/tests/web/page/mixing_cost.js');
  console.log(`Chromium ${browser.version}: ms to mix one second of 256 voices`);
  for (const { pitch, earshot, tenfold, ...panners } of rows) {
    const others = Object.entries(panners).map(([motion, ms]) =>
      `${motion} ${ms.toFixed(1)} (${(ms / earshot).toFixed(1)}x)`);
    console.log(`pitch ${pitch}: Earshot ${earshot.toFixed(1)}; PannerNodes ${others.join(', ')}`);
    console.log(`  ten times the voices: ${(tenfold / earshot).toFixed(1)}x the time`);
  }
} finally {
  await browser.stop();
}
