/** A problem that the user can fix. The command line prints the message alone and exits with status 2. */
export class GradewrightError extends Error {
  override name = 'GradewrightError';
}

/** One whose cause lies in a file. */
export class FileError extends GradewrightError {
  readonly file: string;

  constructor(file: string, cause: string) {
    super(`${file}: ${cause}`);
    this.file = file;
  }
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission was denied',
  EPERM: 'permission was denied',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'part of the path is a file, not a folder',
  EEXIST: 'a file of that name is in the way',
  ENOSPC: 'the disk is full',
  EROFS: 'the disk is read-only',
};

/** The cause of any thrown value, in plain words where the system's are cryptic. */
export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return SYSTEM_CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? error.message;
}

/** Something that must be installed before anything can be graded. */
export class MissingTool extends GradewrightError {}
