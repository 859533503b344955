import type { Sandbox } from './bubblewrap.ts';
import { type Contained, type Launch, launch } from './launch.ts';
import { CAN_LIST_CHILDREN } from './processes.ts';
import { ReusedSandbox } from './reused.ts';
import type { Spawner } from './spawner.ts';
import { CAN_FILTER_CALLS } from './system-calls.ts';

/** Lends out sandboxes that are used again. Where it cannot, each run gets a new one. */
export class SandboxPool {
  readonly #spawner: () => Spawner;
  /** By what a sandbox shows and allows. */
  readonly #idle = new Map<string, ReusedSandbox[]>();
  #isOpen = CAN_FILTER_CALLS && CAN_LIST_CHILDREN;

  constructor(spawner: () => Spawner) {
    this.#spawner = spawner;
  }

  /** A run that ends with `FORBIDDEN_CALL` has shown nothing, and must be made again with `launch`. */
  async launch(request: Launch): Promise<Contained> {
    const { sandbox } = request;
    if (!sandbox || !this.#isOpen) return launch(request);
    const key = keyOf(request, sandbox);
    const idle = this.#idle.get(key) ?? [];
    this.#idle.set(key, idle);
    const reused = idle.pop() ?? (await ReusedSandbox.start(request, sandbox, this.#spawner()).catch(() => undefined));
    if (!reused) this.#isOpen = false;
    try {
      if (reused?.isAlive) return reused.run(request, () => void (this.#isOpen ? idle.push(reused) : reused.close()));
    } catch {
      // A new sandbox meets the same fault, if the fault is the run's.
    }
    await reused?.close();
    return launch(request);
  }

  async close(): Promise<void> {
    this.#isOpen = false;
    await Promise.all([...this.#idle.values()].flatMap((idle) => idle.splice(0).map((reused) => reused.close())));
  }
}

function keyOf({ toolchain, runtime, limits, reservesAddresses }: Launch, { secrets }: Sandbox): string {
  const { cpuSeconds, wallSeconds, ...kernelLimits } = limits;
  return JSON.stringify([toolchain, runtime, kernelLimits, reservesAddresses, secrets.length]);
}
