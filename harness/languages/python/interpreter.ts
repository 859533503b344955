import { dirname, join } from 'node:path';
import { execaSync } from 'execa';
import { GradewrightError } from '../../core/errors.ts';
import { findOnPath } from '../../core/find-on-path.ts';

const DESCRIBE =
  'import json,os,sys; print(json.dumps([sys.executable, os.path.realpath(sys.executable), sys.version.split()[0], sys.prefix, sys.base_prefix]))';

export interface Python {
  executable: string;
  version: string;
  toolchain: string[];
}

let found: Python | undefined;

/** Asks Python where it really is, since the command on PATH is often a version manager's stand-in. */
export function findPython(): Python {
  for (const name of ['python3', 'python', 'py']) {
    if (found) break;
    const command = findOnPath(name);
    const answer = command ? execaSync(command, ['-I', '-X', 'utf8', '-c', DESCRIBE], { reject: false }) : undefined;
    if (!answer || answer.failed) continue;
    const [executable, real, version, ...prefixes] = JSON.parse(answer.stdout) as [string, string, string, ...string[]];
    const folders = prefixes.flatMap((prefix) =>
      ['bin', 'lib', 'lib64', 'pyvenv.cfg'].map((part) => join(prefix, part)),
    );
    // A link elsewhere is not in the sandbox. A virtual environment's is, and Python knows the environment by it.
    const isVirtual = prefixes[0] !== prefixes[1];
    found = {
      executable: isVirtual ? executable : real,
      version,
      toolchain: [...new Set([dirname(real), ...folders])],
    };
  }
  if (found) return found;
  throw new GradewrightError(
    'This assignment needs Python 3, and none was found. Install it from python.org, or with `sudo apt install python3`.',
  );
}
