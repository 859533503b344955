/** What one run of a program may use. */
export interface Limits {
  cpuSeconds: number;
  /** Time spent neither computing nor waiting for input. Time that a busy machine keeps it waiting is not counted. */
  wallSeconds: number;
  memoryMegabytes: number;
  outputKilobytes: number;
  fileMegabytes: number;
  diskMegabytes: number;
  threads: number;
  processes: number;
  /** For the build, once per submission. */
  compileSeconds: number;
}

export type LimitName = keyof Limits;

export const DEFAULT_LIMITS: Limits = {
  cpuSeconds: 2,
  wallSeconds: 5,
  memoryMegabytes: 256,
  outputKilobytes: 256,
  fileMegabytes: 8,
  diskMegabytes: 32,
  threads: 64,
  processes: 16,
  compileSeconds: 20,
};
