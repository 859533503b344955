import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { reasonOf } from '../../core/errors.ts';
import { useStore } from '../hooks/context.ts';
import { Button, ConfirmForm, Scroller } from '../parts/controls.tsx';
import type { DeskServices } from '../store/transport.ts';

const MAX_SHOWN = 100_000;

interface Played {
  session?: string;
  output: string;
  ending?: string;
}

interface Playing {
  student: string;
  /** The program starts as it did for this check. Any other text gives the main program. */
  check: string;
}

/** A button, and the terminal that it opens. There are neither where no desk could run the program. */
export function usePlaying(
  what: Playing,
  label: string = 'Play the program',
): [button: VNode | undefined, terminal: VNode | false] {
  const { desk } = useStore().transport;
  const [round, setRound] = useState(0);
  return [
    desk && <Button onPress={() => setRound(round + 1)}>{label}</Button>,
    desk !== undefined && round > 0 && <Terminal key={round} desk={desk} what={what} onClose={() => setRound(0)} />,
  ];
}

function Terminal({ desk, what, onClose }: { desk: DeskServices; what: Playing; onClose(): void }): VNode {
  const [printed, setPrinted] = useState<[text: string, tone?: string][]>([]);
  const [hasEnded, setEnded] = useState(false);
  const [frame, line] = [useRef<HTMLDivElement>(null), useRef<HTMLInputElement>(null)];
  // Lines that are typed ahead wait their turn.
  const { current: run } = useRef<{ session?: string; last: Promise<unknown> }>({ last: Promise.resolve() });
  const print = (text: string, tone?: string): void => setPrinted((before) => [...before, [text, tone]]);
  const show = async (reply: Promise<Played>): Promise<void> => {
    const { session, output, ending }: Played = await reply.catch((error: unknown) => ({
      output: '',
      ending: reasonOf(error),
    }));
    run.session = ending ? undefined : (session ?? run.session);
    print(output.slice(-MAX_SHOWN));
    if (ending) print(`\n${ending}`, 'muted');
    setEnded(ending !== undefined);
  };
  const type = (text: string | undefined): void => {
    run.last = run.last.then(() => {
      if (!run.session) return undefined;
      print(`${text ?? ''}\n`, 'given');
      return show(desk.ask('type', { session: run.session, line: text }));
    });
  };
  const send = (): void => {
    const input = line.current as HTMLInputElement;
    type(input.value);
    input.value = '';
  };
  useLayoutEffect(() => {
    const stop = (): void =>
      void run.last.then(() => run.session && desk.ask('stop', { session: run.session })).catch(() => undefined);
    run.last = show(desk.ask('play', what));
    line.current?.focus();
    addEventListener('pagehide', stop);
    return () => {
      removeEventListener('pagehide', stop);
      stop();
    };
  }, []);
  useLayoutEffect(() => {
    const screen = frame.current?.querySelector('.screen');
    screen?.scrollTo(0, screen.scrollHeight);
  }, [printed]);
  return (
    <div class="terminal card" ref={frame}>
      <Scroller class="screen" label="The program">
        <pre role="log">
          {printed.length === 0 ? (
            <span class="muted">Starting…</span>
          ) : (
            printed.map(([text, tone]) => <span class={tone}>{text}</span>)
          )}
        </pre>
      </Scroller>
      <ConfirmForm onConfirm={send}>
        {/* Not disabled: the focus would leave it, and the next keys would go to the mark. */}
        <input ref={line} name="line" aria-label="Type to the program" spellcheck={false} readOnly={hasEnded} />
        <button type="submit">Send</button>
        <Button onPress={() => type(undefined)}>End input</Button>
        <Button onPress={onClose}>Close</Button>
      </ConfirmForm>
    </div>
  );
}
