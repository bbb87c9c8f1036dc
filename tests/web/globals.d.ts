// What TypeScript's own libraries leave out: the worklet's scope, and the tests' rig.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: new (options: never) => object): void;

declare var rig: import('./page/rig.js').Rig;
