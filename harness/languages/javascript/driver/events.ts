import { crashWith, reportEnd } from './wire.ts';

type Emit = (event: string, ...args: unknown[]) => boolean;

/** Hears a process event around the program's own listeners, which can neither see the host's nor remove them. */
function around(name: string, hear: (emit: () => boolean, ...args: unknown[]) => boolean): void {
  const emit = process.emit as Emit;
  const heard: Emit = (event, ...args) => {
    const pass = (): boolean => emit.call(process, event, ...args);
    return event === name ? hear(pass, ...args) : pass();
  };
  Object.assign(process, { emit: heard });
}

/** Node is not about to exit while `keepsGoing` finds more to do, so the program hears nothing of those times. */
export function whenIdle(keepsGoing: () => boolean): void {
  around('beforeExit', (emit) => keepsGoing() || emit());
}

/** Keeps an error of the host's own from the program's listeners. */
export function hide(own: Error): void {
  for (const name of ['uncaughtException', 'unhandledRejection'])
    around(name, (emit, error) => error === own || emit());
}

/** An error is a crash only if the program has no listener of its own for it. */
export function reportCrashes(): void {
  around('uncaughtException', (emit, error) => {
    try {
      return emit() || crashWith(error);
    } catch (second) {
      return crashWith(second);
    }
  });
}

/** The grader ends the process once it hears of the exit, which spares Node its slow way out. */
export function reportExit(): void {
  let isCalled = false;
  const { exit } = process;
  process.exit = (...status) => {
    isCalled = true;
    return exit(...status);
  };
  around('exit', (emit, given) => {
    try {
      emit();
    } catch (error) {
      crashWith(error);
    }
    const status = Number(process.exitCode ?? given ?? 0) & 0xff;
    reportEnd(status === 0 && !isCalled ? { kind: 'finished' } : { kind: 'exit', status });
    return true;
  });
}
