import type { VNode } from 'preact';
import { plural } from '../../core/printable.ts';
import type { ShownRun } from '../../report/html/page-data.ts';

const MAX_ROLLS = 60;

export function RunView({ run }: { run: ShownRun }): VNode {
  return (
    <>
      {run.dice?.length ? <Rolls rolls={run.dice} /> : null}
      {run.conversation.length > 0 && <ConsoleText run={run} />}
      {run.ending && <p class="callout">{run.ending}</p>}
      <FilesOfRun run={run} />
    </>
  );
}

export function ConsoleText({ run }: { run: ShownRun }): VNode {
  return (
    <pre>
      {run.conversation.map(({ output, input, gap }) => [
        output,
        input !== undefined && [<TypedInput input={input} />, '\n'],
        gap && <Gap amount={gap} />,
      ])}
    </pre>
  );
}

/** Marked as in a transcript, so that it does not depend on colour. */
export function TypedInput({ input }: { input: string }): VNode {
  return <kbd class="typed">«{input}»</kbd>;
}

function Gap({ amount }: { amount: string }): VNode {
  return <span class="gap">{amount} left out</span>;
}

function Rolls({ rolls }: { rolls: number[][] }): VNode {
  return (
    <p class="dice">
      <span class="muted">Dice</span>
      {rolls.slice(0, MAX_ROLLS).map((roll) => (
        <span class="roll">
          {roll.map((face) => (
            <span class="die">{face}</span>
          ))}
        </span>
      ))}
      {rolls.length > MAX_ROLLS && `and ${rolls.length - MAX_ROLLS} more`}
    </p>
  );
}

function FilesOfRun({ run: { filesBefore = {}, filesAfter, filesLeftOut } }: { run: ShownRun }): VNode {
  const before = new Map(Object.entries(filesBefore));
  const after = new Map(Object.entries(filesAfter ?? {}));
  return (
    <>
      {[...new Set([...before.keys(), ...after.keys()])].map((name) => (
        <div class="pair" key={name}>
          <FileAt name={name} when="before" text={before.get(name)} />
          {filesAfter && (
            <FileAt
              name={name}
              when={before.get(name) === after.get(name) ? 'after (unchanged)' : 'after'}
              text={after.get(name)}
            />
          )}
        </div>
      ))}
      {filesLeftOut > 0 && <Gap amount={plural(filesLeftOut, 'file')} />}
    </>
  );
}

function FileAt({ name, when, text }: { name: string; when: string; text: string | undefined }): VNode {
  return (
    <figure>
      <figcaption>
        <code>{name}</code> {when}
      </figcaption>
      <pre>{text || <span class="muted">{text === undefined ? '(no such file)' : '(empty)'}</span>}</pre>
    </figure>
  );
}
