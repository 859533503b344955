/** The rubric's lines on logging in. */
import type { Player, Scenario } from 'gradewright';
import { aroundPlayer, checkFileIsReachable, openWith } from './entry.ts';
import { expectError, personSays, SAYS_NO, waitingAt } from './errors.ts';
import * as forms from './forms.ts';
import { lost, MAIN_MENU, pick, placeOf } from './menus.ts';
import { naturals } from './round.ts';
import { viewBankRoll } from './table.ts';
import { LOOKALIKES, NEIGHBOURS, PLAYER, type User, type UserFile } from './user-file.ts';

interface LoginTry {
  player: Player;
  file: UserFile;
  form: forms.Filled;
  message: string[];
}

async function tryLogIn(t: Scenario, title: string, users: User[], email: string): Promise<LoginTry> {
  const { player, file } = await openWith(t, title, users);
  const menu = player.screen;
  const mayPlay = users.some((user) => user.email === email && user.bankRoll > 0);
  const form = await forms.logIn(player, email, mayPlay ? 'let in' : 'refused');
  const message = t.newLines(form.text, menu, ...form.screens);
  return { player, file, form, message };
}

const logInAsPlayer = (t: Scenario): Promise<LoginTry> => tryLogIn(t, 'Log in', aroundPlayer(), PLAYER.email);

export async function prompt(t: Scenario): Promise<void> {
  const { player } = await openWith(t, 'Choose Log In', aroundPlayer());
  const text = await pick(player, MAIN_MENU, 'login', forms.LOG_IN);
  if (placeOf(player) !== 'question') checkFileIsReachable(t);
  if (placeOf(player) !== 'question') player.fail('Log In does not ask for a username or an email.');
  if (!/\p{L}/u.test(text)) player.fail('Log In waits for input without a prompt.');
  if (!forms.namesEmail(player) && (await t.once(logInAsPlayer)).form.asked.length === 0) lost(player);
}

export async function unknown(t: Scenario): Promise<void> {
  const { player, form, message } = await tryLogIn(
    t,
    'Log in with an unknown email',
    aroundPlayer(),
    'nobody@example.com',
  );
  if (form.place === 'game menu') player.fail('An email that was never registered is let in.');
  expectError(player, message, waitingAt(player), 'an unknown email');
  if (message.length === 0 || SAYS_NO.test(message.join('\n'))) return;
  // Where a registered user is told just the same, the text may be no error at all.
  const known = (await t.attempt(() => t.once(logInAsPlayer))).value?.form.text ?? '';
  const question = `For an unknown email the program prints "${message.join(' ').trim()}", as it does for a registered one. Is that an error message?`;
  if (t.newLines(message.join('\n'), known).length === 0 && !personSays(player, question))
    player.fail('After an unknown email, the program shows no error message.');
}

export async function load(t: Scenario): Promise<void> {
  const { player, file, form } = await t.once(logInAsPlayer);
  if (form.place !== 'game menu') {
    if (!file.isLearned) checkFileIsReachable(t);
    if (form.place === 'question') lost(player);
    if (!file.isLearned)
      player.unsure(`${PLAYER.email} cannot log in, but the grader had to guess how the program spells ${file.name}.`);
    player.fail(`${PLAYER.email} is in ${file.name}, and cannot log in.`);
  }
  const arrangements: [string, User[], number][] = [
    ['between other users', aroundPlayer(), 1 / 3],
    ['last in the file', [...NEIGHBOURS, PLAYER], 2 / 3],
    ...(file.isLearned
      ? [['first in the file', [PLAYER, ...NEIGHBOURS], 2 / 3] satisfies [string, User[], number]]
      : []),
    [
      'beside emails that contain theirs',
      [...LOOKALIKES, PLAYER, ...LOOKALIKES.map((user) => ({ ...user, email: `x${user.email}` }))],
      2 / 3,
    ],
  ];
  for (const [where, users, credit] of arrangements) await expectLoaded(t, where, users, credit);

  const broke = await tryLogIn(t, 'Log in with $0', aroundPlayer(NEIGHBOURS, { ...PLAYER, bankRoll: 0 }), PLAYER.email);
  if (broke.form.place === 'game menu')
    broke.player.fail('A user with a bank roll of $0 is let in. They should be told that they can no longer play.', {
      credit: 2 / 3,
    });
  expectError(broke.player, broke.message, waitingAt(broke.player), 'a login with $0', 5 / 6);
  const poor = await tryLogIn(t, 'Log in with $1', aroundPlayer(NEIGHBOURS, { ...PLAYER, bankRoll: 1 }), PLAYER.email);
  if (poor.form.place !== 'game menu')
    poor.player.fail('A user with a bank roll of $1 cannot log in.', { credit: 5 / 6 });
}

async function expectLoaded(t: Scenario, where: string, users: User[], credit: number): Promise<void> {
  const { player, form } = await tryLogIn(t, `Log in as a user ${where}`, users, PLAYER.email);
  if (form.place !== 'game menu') player.fail(`A user ${where} cannot log in.`, { credit });
  const shown = [...t.numbersIn(form.text), ...((await t.attempt(() => viewBankRoll(t, player))).value ?? [])];
  if (shown.includes(PLAYER.bankRoll)) return;
  const other = users.find(({ bankRoll }) => shown.includes(bankRoll));
  const hint = other?.email.includes(PLAYER.email)
    ? 'Compare the whole email with equals(), not with contains() or startsWith().'
    : undefined;
  if (other) player.fail(`Logging in as ${PLAYER.email} loads the bank roll of ${other.email}.`, { credit, hint });
  // View Bank Roll may be what is broken. A win that is saved shows what was loaded.
  const [win] = await naturals(t);
  if (win && win.file.amounts(win.player.files(), win.user).at(-1) === PLAYER.bankRoll + win.due) return;
  if (!shown.some((amount) => amount > 12 || amount === 0))
    player.unsure('The grader could not see which bank roll was loaded.');
  player.fail(`${PLAYER.email} has $${PLAYER.bankRoll} on file, and starts with another amount.`, { credit });
}
