/** Beyond a page's steady rate, this many calls run in a tick. */
const SPARE_COST = 1024;
/** The steady rate is a mean over about this many ticks, and no backlog takes much longer. */
const TICKS = 16;

/** Spreads a burst of calls over ticks, so that it never holds up a block, but keeps up with a page
 * that always makes many. Costs count calls, roughly. */
export class Pacer {
  #backlog = 0;
  #arrived = 0;
  #steady = 0;
  #allowance = SPARE_COST;

  /** @param {number} cost */
  arrive(cost) {
    this.#backlog += cost;
    this.#arrived += cost;
  }

  tick() {
    this.#steady += (this.#arrived - this.#steady) / TICKS;
    this.#arrived = 0;
    this.#allowance = Math.max(SPARE_COST + this.#steady, this.#backlog / TICKS);
  }

  get mayRun() { return this.#allowance > 0; }

  /** @param {number} cost */
  spend(cost) {
    this.#backlog -= cost;
    this.#allowance -= cost;
  }
}
