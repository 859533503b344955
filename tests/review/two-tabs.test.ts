/**
 * Two markers press seeded random keys and buttons, while the desk is killed and started. The test keeps its own account
 * of what each typed and confirmed, and of what each was shown before replacing it.
 */
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { clickButton, expectText, press } from '../html/visit.ts';
import { atDesk, RIGHT, soon } from './desk.ts';

const STUDENTS = 3;
const OPENINGS = ['Nice work', 'Fine', 'Poor', 'Zero loops', 'Solid', 'Clear'];
const QUOTED = /\d+ \/ 15, “[^”]*”/g;

const inWords = ({ score, comment }) => `${score} / 15, “${comment}”`;

class Marker {
  /** By student. */
  drafts = new Map();

  constructor(name, page, account, random) {
    Object.assign(this, { name, page, account, random });
  }

  pick(choices) {
    return choices[Math.floor(this.random() * choices.length)];
  }

  async student() {
    return (await this.page.innerText('#item-id')).split(' ')[0];
  }

  async fields() {
    return {
      score: Number(await this.page.inputValue('[name=score]')),
      comment: await this.page.inputValue('[name=comment]'),
    };
  }

  /** Every comment is different, so each mark can be traced. */
  async write() {
    const draft = {
      score: Math.floor(this.random() * 16),
      comment: `${this.pick(OPENINGS)} ${this.name} ${++this.account.count}`,
    };
    await this.page.fill('[name=comment]', '');
    await press(this.page, 'Escape');
    await this.page.keyboard.type(`${draft.score}${draft.comment}`);
    this.drafts.set(await this.student(), draft);
  }

  async move() {
    if (this.random() < 0.5) await press(this.page, 'Escape', this.pick(['ArrowUp', 'ArrowDown']));
    else await this.page.click(this.pick(['#previous', '#next']));
  }

  async confirm() {
    const student = await this.student();
    if (!this.drafts.has(student)) await this.write();
    const mark = { ...this.drafts.get(student), student, by: this.name };
    const way = this.pick(['key', 'button', 'full']);
    if (way === 'full') mark.score = 15;
    if (way === 'key') await press(this.page, 'Escape', 'Enter');
    else await clickButton(this.page, way === 'full' ? 'Full marks' : 'Give mark');
    const choice = await this.choose(['Replace with mine', 'Replace with mine', 'Keep theirs', 'Cancel']);
    if (choice !== 'Cancel') this.drafts.delete(student);
    if (choice !== 'Cancel' && choice !== 'Keep theirs') this.account.confirmed.push(mark);
  }

  async choose(choices) {
    const dialog = this.page.locator('dialog:has(.clashes)');
    let choice: string | undefined;
    // It asks again if yet another mark has come meanwhile.
    while (await dialog.isVisible()) {
      const [theirs, mine] = (await dialog.innerText()).match(QUOTED);
      choice = this.pick(choices);
      await clickButton(dialog, choice);
      this.account.choices.push({ choice, theirs, mine });
    }
    return choice;
  }

  /** A mark that lost a race waits in the messages. */
  async settleRefusal() {
    const button = this.page.locator('.state').getByRole('button', { name: 'Choose…' });
    if (!(await button.isVisible())) return false;
    await button.click();
    await this.choose(['Replace with mine', 'Keep theirs']);
    return true;
  }

  async expectDraftInView() {
    const draft = this.drafts.get(await this.student());
    if (draft) expect(await this.fields()).toEqual(draft);
  }
}

async function markAtRandom(seed, steps) {
  const random = seedrandom(seed);
  const { open, stop, start, file, read } = await atDesk(Array(STUDENTS).fill(RIGHT));
  const account = { count: 0, confirmed: [], choices: [] };
  const markers = [];
  for (const name of ['Ann', 'Ben']) markers.push(new Marker(name, await open('review.html', name), account, random));
  let [isUp, restarts] = [true, 0];
  const toggleDesk = async () => {
    await (isUp ? stop() : start());
    [isUp, restarts] = [!isUp, restarts + Number(!isUp)];
  };
  for (let step = 0; step < steps; step++) {
    const marker = markers[Math.floor(random() * 2)];
    const reload = () => isUp && marker.page.reload();
    const hear = () => marker.page.waitForTimeout(400);
    const own = [
      'write',
      'write',
      'move',
      'move',
      'confirm',
      'confirm',
      'confirm',
      'confirm',
      'settleRefusal',
      'settleRefusal',
    ];
    await marker.pick([...own.map((name) => () => marker[name]()), reload, hear, toggleDesk])();
    await marker.expectDraftInView();
  }
  if (!isUp) await toggleDesk();
  for (const marker of markers) {
    await soon(async () => !(await marker.settleRefusal()) && marker.page.innerText('#unsaved')).toBe(
      'All marks saved',
    );
    await expectText(marker.page, '#unsaved', 'All marks saved');
  }

  const { marks, replaced = [] } = file();
  const stored = [...replaced, ...marks].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const gist = ({ student, by, ...mark }) => `${student} ${by} ${inWords(mark)}`;
  const wasChosen = (wanted) =>
    account.choices.some((made) => Object.entries(wanted).every(([name, value]) => made[name] === value));
  expect(account.confirmed.map(gist)).toEqual(expect.arrayContaining(stored.map(gist)));
  for (const [at, mark] of account.confirmed.entries()) {
    const isStored = stored.map(gist).includes(gist(mark));
    const isGivenUp = wasChosen({ choice: 'Keep theirs', mine: inWords(mark) });
    const isRedone = account.confirmed
      .slice(at + 1)
      .some(({ student, by }) => student === mark.student && by === mark.by);
    expect(isStored || isGivenUp || isRedone, `${gist(mark)} is lost`).toBe(true);
  }
  for (const [at, mark] of stored.entries()) {
    const next = stored.slice(at + 1).find(({ student }) => student === mark.student);
    if (next && next.by !== mark.by)
      expect(
        wasChosen({ choice: 'Replace with mine', theirs: inWords(mark), mine: inWords(next) }),
        `${gist(mark)} was replaced unseen`,
      ).toBe(true);
  }
  for (const { student, score } of marks)
    await soon(() => JSON.parse(read(`results/${student}.json`)).score).toBe(30 + score);
  // The walk must have met what it is for.
  expect([restarts, account.choices.length, replaced.length].map((count) => count > 1)).toEqual([true, true, true]);
}

test('every confirmed mark is kept or knowingly replaced, and no other appears', () => markAtRandom('one', 90));
