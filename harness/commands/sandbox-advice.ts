import { realpathSync } from 'node:fs';
import { findOnPath } from '../core/find-on-path.ts';

/** How to get a sandbox on this machine, which has none. */
export function sandboxAdvice(): string {
  if (process.platform === 'win32')
    return 'Grade a class in WSL 2: run `wsl --install`, and in it `sudo apt install bubblewrap`. Or use Docker. See docs/how-to/install.md.';
  if (process.platform !== 'linux')
    return 'Grade a class in Docker, or in a Linux virtual machine. See docs/how-to/install.md.';
  const bwrap = findOnPath('bwrap');
  if (!bwrap) return 'Install it with `sudo apt install bubblewrap`, and run `grade doctor` again.';
  return [
    'It needs user namespaces. For a container, see docs/how-to/install.md. On Ubuntu 24.04, let AppArmor allow them:',
    `  echo 'abi <abi/4.0>, profile bwrap ${realpathSync(bwrap)} flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/bwrap`,
    '  sudo apparmor_parser --replace /etc/apparmor.d/bwrap',
  ].join('\n');
}
