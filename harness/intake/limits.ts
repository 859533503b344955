const MEGABYTE = 2 ** 20;

/** Far above what a course brings, and low enough that a submission fits in memory. */
export const LIMITS = {
  /** The files, unpacked. */
  bytes: 100 * MEGABYTE,
  /** The archives that hold them. A tar counts both as it came and unpacked. */
  archiveBytes: 220 * MEGABYTE,
  files: 5_000,
  /** Counts what is dropped too, as a zipped `node_modules` must still be listed. */
  zipEntries: 100_000,
  zipDepth: 4,
  folderDepth: 40,
  exportEntries: 500_000,
  siblings: 50,
  siblingBytes: MEGABYTE,
} as const;

export const TOO_LARGE = `it unpacks to more than the limit of ${LIMITS.bytes / MEGABYTE} MB`;

export function formatCount(count: number): string {
  return count.toLocaleString('en-US');
}

/** What one submission may still use. It is shared by the zips inside, so that nesting cannot multiply it. */
export class Allowance {
  bytes: number = LIMITS.bytes;
  archiveBytes: number = LIMITS.archiveBytes;
  files: number = LIMITS.files;
  zipEntries: number = LIMITS.zipEntries;

  countItem(): void {
    this.files -= 1;
    if (this.files < 0)
      throw new Error(`it holds more than the limit of ${formatCount(LIMITS.files)} files and folders`);
  }

  /** Takes nothing when it refuses, so that one huge inner zip does not cost the others their turn. */
  takeBytes(bytes: number): void {
    if (bytes > this.bytes) throw new Error(TOO_LARGE);
    this.bytes -= bytes;
  }

  takeArchiveBytes(bytes: number): void {
    if (bytes > this.archiveBytes) throw new Error(TOO_LARGE);
    this.archiveBytes -= bytes;
  }
}
