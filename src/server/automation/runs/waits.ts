import { addAbortListener } from 'node:events';
import { inBackground } from '../../platform/log.ts';

/** An execution stays in memory for this long, since the next answer often follows at once. */
const LINGER_MS = 1000;
/** A new execution has this long to find the answers that it missed, before a time that has passed may overtake them. */
const CATCH_UP_MS = 2000;
/** A laptop's sleep stops timers, so the clock is read again this often. */
const LOOK_EVERY_MS = 10_000;
const ASK_AGAIN_MS = 100;

/**
 * Knows which tasks of one execution work and which only wait, ends their waits for a time in the order of those
 * times, and says when the execution can be dropped from memory.
 */
export class Waits {
  /** Whether the engine has nothing left to begin beside these tasks. On this machine it begins them at once. */
  isAllBegun: (count: number) => Promise<boolean> = async () => true;
  /** For each task that has begun and not ended, by its key: how many waits it is in. */
  readonly #tasks = new Map<string, number>();
  /** Earliest first. */
  readonly #times: { at: number; release: () => void }[] = [];
  readonly #began = Date.now();
  readonly #onIdle: (wakeAt: number | undefined) => void;
  #working = 0;
  #holds = 0;
  #changes = 0;
  #changedAt = 0;
  #timer: NodeJS.Timeout | undefined;

  /** `onIdle` gets the earliest time that a task waits for. */
  constructor(onIdle: (wakeAt: number | undefined) => void) {
    this.#onIdle = onIdle;
  }

  /** Counts a task as working until `outcome` settles, except during its waits. */
  async track<T>(key: string, outcome: Promise<T>): Promise<T> {
    this.#count(key, 0);
    try {
      return await outcome;
    } finally {
      this.#count(key, undefined);
    }
  }

  /** `event` must be stored, and must wake the run if it comes while that is parked. */
  async during<T>(key: string, event: Promise<T>): Promise<T> {
    const add = (step: number) => this.#tasks.has(key) && this.#count(key, (this.#tasks.get(key) ?? 0) + step);
    add(1);
    try {
      return await event;
    } finally {
      add(-1);
    }
  }

  async until(key: string, at: number, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const time = { at, release: resolve };
    this.#times.splice(this.#times.findLastIndex((other) => other.at <= at) + 1, 0, time);
    using _listening = addAbortListener(signal, () => {
      if (this.#times.includes(time)) this.#times.splice(this.#times.indexOf(time), 1);
      reject(signal.reason);
    });
    await this.during(key, promise);
  }

  /** Keeps the execution in memory until the result is disposed. */
  hold(): Disposable {
    this.#holds++;
    return { [Symbol.dispose]: () => void (this.#holds--, this.#onChange()) };
  }

  #count(key: string, waits: number | undefined): void {
    this.#working += Number(waits === 0) - Number(this.#tasks.get(key) === 0);
    if (waits === undefined) this.#tasks.delete(key);
    else this.#tasks.set(key, waits);
    this.#onChange();
  }

  #onChange(): void {
    this.#changes++;
    this.#changedAt = performance.now();
    this.#arm();
  }

  get #onlyWaits(): boolean {
    return this.#working === 0 && this.#tasks.size > 0;
  }

  get #msUntilDue(): number {
    const at = this.#times[0]?.at ?? Infinity;
    return (this.#onlyWaits ? at : Math.max(at, this.#began + CATCH_UP_MS)) - Date.now();
  }

  get #msUntilIdle(): number {
    const mayPark = this.#onlyWaits && this.#holds === 0 && this.#msUntilDue > LINGER_MS;
    return mayPark ? this.#changedAt + LINGER_MS - performance.now() : Infinity;
  }

  #arm(soonestMs = 0): void {
    clearTimeout(this.#timer);
    const delay = Math.max(Math.min(this.#msUntilDue, this.#msUntilIdle), soonestMs);
    if (delay < Infinity) this.#timer = setTimeout(() => inBackground(this.#look()), Math.min(delay, LOOK_EVERY_MS));
  }

  async #look(): Promise<void> {
    const changes = this.#changes;
    const isCaughtUp = Date.now() >= this.#began + CATCH_UP_MS;
    if (this.#msUntilDue <= 0 && isCaughtUp) return this.#times.shift()?.release();
    if (this.#msUntilDue > 0 && this.#msUntilIdle > 0) return this.#arm();

    const isAtRest = await this.isAllBegun(this.#tasks.size).catch(() => false);
    if (changes !== this.#changes) return;
    if (!isAtRest) return this.#arm(isCaughtUp ? LINGER_MS : ASK_AGAIN_MS);
    if (this.#msUntilDue <= 0) return this.#times.shift()?.release();
    // If the run cannot be stored as parked, it stays in memory and its times must still come.
    this.#arm(LOOK_EVERY_MS);
    this.#onIdle(this.#times[0]?.at);
  }
}
