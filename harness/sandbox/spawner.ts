/**
 * The first process of a sandbox that is used again. It says `ready`. For each order on its stdin it starts a process
 * on the three pipes, says `started`, waits for it, ends every other process, and says the exit status.
 */
export interface Spawner {
  command: string[];
  env?: Record<string, string>;
  /** The first thing to type to it. */
  opening?: string;
  /** `stdin` is the pipe of that name, or a file. */
  order(command: string[], env: Record<string, string>, stdin: string): string;
}

export const PIPES = { input: '/pipes/input', output: '/pipes/output', errors: '/pipes/errors' };

/** Starts any command. `wrapper` makes a setting that processes inherit, so it is run once and left out of each command. */
export function shellSpawner(wrapper: string[] = []): Spawner {
  const quoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;
  return {
    command: [...wrapper, 'sh', '-s'],
    // As any other process, it would end all of the user's.
    opening: '[ $$ = 1 ] || exit 1; echo ready\n',
    order: (whole, env, stdin) => {
      const command = whole.slice(wrapper.every((word, at) => whole[at] === word) ? wrapper.length : 0);
      const settings = Object.entries(env).map(([name, value]) => `export ${quoted(`${name}=${value}`)};`);
      const connect = `exec 3>&1 <${stdin} >${PIPES.output} 2>${PIPES.errors}; echo started >&3;`;
      // Waiting for the empty subshell also collects those that were killed.
      const sweep = 'while kill -9 -1; do (:); done 2>&-;';
      return `(${connect} ${settings.join(' ')} exec ${command.map(quoted).join(' ')} 3>&-); s=$?; ${sweep} echo $s\n`;
    },
  };
}
