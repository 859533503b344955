/** The rubric's lines on registering and logging in. */
import type { Player, Scenario } from 'gradewright';
import { aroundPlayer, checkFileIsReachable, openWith, registerNewcomer, registration, userFile } from './entry.ts';
import * as forms from './forms.ts';
import { expectError, GAME_MENU, lost, MAIN_MENU, openMainMenu, pick, placeOf } from './menus.ts';
import { naturals } from './round.ts';
import { viewBankRoll } from './table.ts';
import { LOOKALIKES, NEIGHBOURS, NEWCOMER, PLAYER, rowsOf, type User, type UserFile } from './user-file.ts';

const QUIETLY = { evidence: false };

export const register = { saved, validation, duplicate };
export const login = { prompt, unknown, load };

async function saved(t: Scenario): Promise<void> {
  const { player, form, saved: file, savedAtOnce } = await t.once(registration);
  if (!file) checkFileIsReachable(t);
  if (!file && form.place === 'question') lost(player);
  if (!file)
    return player.fail('After registering, going back and quitting, no file holds the new user.', {
      hint: 'Write the row to users.txt, and close the file.',
    });

  const row = rowsOf(file.text, NEWCOMER).at(-1) ?? '';
  const fields = row.split(',').map((field) => field.toLowerCase());
  const hasField = (text: string): boolean => fields.some((field) => field.includes(text.toLowerCase()));
  if (!/(^|[/\\])users\.txt$/i.test(file.name))
    player.fail(`The users are saved in ${file.name}. It should be users.txt.`, { credit: 0.8 });
  if (fields.length < 4 || !hasField(NEWCOMER.first) || !hasField(NEWCOMER.last)) {
    player.fail(
      `The row is "${row}". It should hold the email, first name, last name and bank roll, with commas between.`,
      { credit: 0.4 },
    );
  }
  if (!t.numbersIn(fields.join(' ')).includes(NEWCOMER.bankRoll))
    player.fail(`The row is "${row}". A new user's bank roll should be $500.`, { credit: 0.6 });

  const layout = await t.once(userFile, QUIETLY);
  const second = await registerNewcomer(t, 'Register beside other users', layout.holding(NEIGHBOURS));
  const harmed = savedAtOnce ? layout.harmed(second.player.files(), NEIGHBOURS) : undefined;
  if (harmed)
    second.player.fail(`Registering a new user loses or changes the row of ${harmed.email}.`, {
      credit: 0.4,
      hint: 'Add to the file: new FileWriter(name, true).',
    });
  if (form.place === 'question') lost(player);
  if (form.place !== 'game menu') player.fail('After registering, the game menu should follow.', { credit: 0.8 });
}

interface Refusal {
  player: Player;
  refused: boolean;
  askedAgain: boolean;
  message: string[];
}

/** Registers with one bad answer. Says whether that was refused, and what was said about it. */
async function registerBadly(
  t: Scenario,
  title: string,
  files: Record<string, string>,
  mistake: Partial<User>,
): Promise<Refusal> {
  const good = (await t.once(registration, QUIETLY)).form;
  const player = await openMainMenu(t, title, files);
  const menu = player.screen;
  const form = await forms.register(player, NEWCOMER, mistake);
  if (form.place === 'question') lost(player);
  const askedAgain = form.asked.length > good.asked.length;
  const message = t.newLines(form.text, good.text, menu);
  // A program that goes to the main menu even after a good registration is refusing if it says something else.
  const refused = askedAgain || form.place !== good.place || (good.place !== 'game menu' && message.length > 0);
  return { player, refused, askedAgain, message };
}

async function validation(t: Scenario): Promise<void> {
  const { startFiles } = await t.once(registration, QUIETLY);
  const mistakes: Partial<User>[] = [{ first: 'Alph4' }, { last: '0mega' }, { first: 'Al#pha' }, { last: 'Omega!' }];
  const tries = [];
  for (const mistake of mistakes) {
    const about = `the ${Object.keys(mistake)[0]} name "${Object.values(mistake)[0]}"`;
    tries.push({ about, ...(await registerBadly(t, `Register with ${about}`, startFiles, mistake)) });
  }
  const accepted = tries.filter(({ refused }) => !refused);
  const credit = (2 / 3) * (1 - accepted.length / tries.length);
  for (const { player, about } of accepted)
    player.fail(`The program accepts ${about}. A name may hold only letters.`, { credit });
  for (const { player, message, askedAgain, about } of tries) expectError(player, message, askedAgain, about, 2 / 3);
}

async function duplicate(t: Scenario): Promise<void> {
  const file = await t.once(userFile, QUIETLY);
  const { player, refused, message, askedAgain } = await registerBadly(
    t,
    'Register an email that is taken',
    file.holding(aroundPlayer()),
    { email: PLAYER.email },
  );
  // "That email is taken, so you are logged in" refuses it too.
  const loggedIn =
    message.length > 0 && !file.harmed(player.files(), [PLAYER]) && /already|exist|taken/i.test(message.join());
  if (!refused && !loggedIn) {
    if (!file.isLearned) checkFileIsReachable(t);
    player.fail(`${PLAYER.email} is already in ${file.name}, and the program registers it again.`);
  }
  expectError(player, message, askedAgain, 'an email that is taken', 0.5);

  const similar = await registerBadly(t, 'Register an email that is part of another', file.holding(LOOKALIKES), {
    email: PLAYER.email,
  });
  if (similar.refused) {
    similar.player.fail(`${PLAYER.email} is refused, though only longer emails that contain it are taken.`, {
      credit: 0.5,
      hint: 'Compare the whole email with equals().',
    });
  }
}

interface LoginTry {
  player: Player;
  file: UserFile;
  form: forms.Filled;
  message: string[];
}

async function tryLogIn(t: Scenario, title: string, users: User[], email: string): Promise<LoginTry> {
  const { player, file } = await openWith(t, title, users);
  const menu = player.screen;
  const form = await forms.logIn(player, email);
  const message = t.newLines(form.text, menu, ...form.screens).filter((line) => !/^\W*(press|hit)\b/i.test(line));
  return { player, file, form, message };
}

const logInAsPlayer = (t: Scenario): Promise<LoginTry> => tryLogIn(t, 'Log in', aroundPlayer(), PLAYER.email);

async function prompt(t: Scenario): Promise<void> {
  const { player } = await openWith(t, 'Choose Log In', aroundPlayer());
  const text = await pick(player, MAIN_MENU, 'login');
  if (placeOf(player) !== 'question') checkFileIsReachable(t);
  if (placeOf(player) !== 'question') player.fail('Log In does not ask for a username or an email.');
  if (!/\p{L}/u.test(text)) player.fail('Log In waits for input without a prompt.');
  if (forms.fieldAsked(player) !== 'email' && (await t.once(logInAsPlayer)).form.place !== 'game menu') lost(player);
}

async function unknown(t: Scenario): Promise<void> {
  const { player, form, message } = await tryLogIn(
    t,
    'Log in with an unknown email',
    aroundPlayer(),
    'nobody@example.com',
  );
  if (form.place === 'game menu') player.fail('An email that was never registered is let in.');
  expectError(player, message, form.place === 'question', 'an unknown email');
}

async function load(t: Scenario): Promise<void> {
  const { player, file, form } = await t.once(logInAsPlayer);
  if (form.place !== 'game menu') {
    if (!file.isLearned) checkFileIsReachable(t);
    if (!file.isLearned) player.doubt(`The grader had to guess how the program spells ${file.name}`);
    if (form.place === 'question') lost(player);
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
  expectError(broke.player, broke.message, broke.form.place === 'question', 'a login with $0', 5 / 6);
  const poor = await tryLogIn(t, 'Log in with $1', aroundPlayer(NEIGHBOURS, { ...PLAYER, bankRoll: 1 }), PLAYER.email);
  if (poor.form.place !== 'game menu')
    poor.player.fail('A user with a bank roll of $1 cannot log in.', { credit: 5 / 6 });
}

async function expectLoaded(t: Scenario, where: string, users: User[], credit: number): Promise<void> {
  const { player, form } = await tryLogIn(t, `Log in as a user ${where}`, users, PLAYER.email);
  if (form.place !== 'game menu') player.fail(`A user ${where} cannot log in.`, { credit });
  const shown = [
    ...t.numbersIn(form.text),
    ...((player.offers(GAME_MENU, 'view') && (await t.attempt(() => viewBankRoll(t, player))).value) || []),
  ];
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
