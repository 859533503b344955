import type { Player, Scenario } from 'gradewright';
import { type Filled, leaveUntilSaved, logIn, register } from './forms.ts';
import { type Chance, lost, openMainMenu } from './menus.ts';
import { NEIGHBOURS, NEWCOMER, PLAYER, rowsOf, type User, UserFile } from './user-file.ts';

/** For shared work that is only preparation, and no evidence for the check that asks. */
export const QUIETLY = { evidence: false };
const ABSOLUTE_PATH = /"(?:[A-Za-z]:[\\/]|\/(?:Users|home)\/)[^"]*"/;

export interface Registration {
  player: Player;
  form: Filled;
  /** The files that the program needed before it would register anyone. */
  startFiles: Record<string, string>;
  saved?: { name: string; text: string };
  /** Whether the row was there as soon as the form was done. */
  savedAtOnce: boolean;
}

function fileNamesIn(t: Scenario): string[] {
  const named = [...t.sourceText.matchAll(/["']((?:[\w-]+\/)*[\w-]+\.(?:txt|csv|dat))["']/gi)].map(
    ([, name = '']) => name,
  );
  const likely = named.filter((name) => /user/i.test(name) && !/te?mp/i.test(name));
  return [...new Set([...likely, ...(likely.length > 0 ? [] : named), 'users.txt'])];
}

export async function registerNewcomer(
  t: Scenario,
  title: string,
  startFiles: Record<string, string>,
): Promise<Registration> {
  const player = await openMainMenu(t, title, startFiles);
  const form = await register(player, NEWCOMER);
  const find = (): Registration['saved'] => {
    const found = Object.entries(player.files()).filter(([, text]) => rowsOf(text, NEWCOMER).length > 0);
    const [name, text] = found.find(([each]) => /users\.txt$/i.test(each)) ?? found[0] ?? [];
    return name && text ? { name, text } : undefined;
  };
  const savedAtOnce = find() !== undefined;
  await t.attempt(() => leaveUntilSaved(player, NEWCOMER));
  return { player, form, startFiles, saved: find(), savedAtOnce };
}

/** One registration, which also shows how this program spells its file. */
export async function registration(t: Scenario): Promise<Registration> {
  const first = await t.attempt(() => registerNewcomer(t, 'Register a new user', {}));
  if (first.value?.saved) return first.value;
  const [name = ''] = fileNamesIn(t);
  const second = await t.attempt(() =>
    registerNewcomer(t, `Register a new user, with an empty ${name}`, { [name]: '' }),
  );
  if (second.value?.saved)
    t.note(`The program works only if ${name} already exists, so the grader supplied an empty one.`);
  const best = second.value?.saved ? second.value : (first.value ?? second.value);
  if (!best) throw first.problem;
  return best;
}

/** A file on the student's own computer cannot be planted or read here. */
export function checkFileIsReachable(t: Scenario): void {
  const path = ABSOLUTE_PATH.exec(t.sourceText)?.[0];
  if (path) t.unsure(`The program keeps its users at ${path}, which exists only on its author's computer.`);
}

/** The program's own spelling of its file, or where registration is broken, the usual one that its login accepts. */
export async function userFile(t: Scenario): Promise<UserFile> {
  const saved = (await t.attempt(() => t.once(registration, QUIETLY))).value?.saved;
  const learned = saved && UserFile.learn(saved.name, saved.text);
  const usual = fileNamesIn(t).flatMap((name) => [',', ', '].map((separator) => UserFile.usual(name, separator)));
  for (const file of learned ? [learned, ...usual] : usual) {
    const { value } = await t.attempt(async () =>
      logIn(await openMainMenu(t, 'Log in', file.holding(aroundPlayer())), PLAYER.email),
    );
    if (value?.place === 'game menu') return file;
  }
  return learned ?? (usual[0] as UserFile);
}

export function aroundPlayer([before, after]: [User, User] = NEIGHBOURS, player: User = PLAYER): User[] {
  return [before, player, after];
}

/** Opens the main menu with these users on file. */
export async function openWith(
  t: Scenario,
  title: string,
  users: User[],
  chance?: Chance,
): Promise<{ player: Player; file: UserFile }> {
  const file = await t.once(userFile, QUIETLY);
  return { player: await openMainMenu(t, title, file.holding(users), chance), file };
}

async function wayIn(t: Scenario): Promise<'login' | 'register'> {
  const byLogin = await t.attempt(async () =>
    logIn((await openWith(t, 'Log in', aroundPlayer())).player, PLAYER.email),
  );
  if (byLogin.value?.place === 'game menu' && byLogin.value.asked.length > 0) return 'login';
  const byRegistering = await t.attempt(() => t.once(registration));
  if (byRegistering.value?.form.place === 'game menu') return 'register';
  if (byLogin.problem && byRegistering.problem)
    throw byLogin.problem.isUnsure ? byLogin.problem : byRegistering.problem;
  return (byRegistering.value?.player ?? t).unsure(
    'Neither logging in nor registering led to a game menu that the grader could read.',
  );
}

export interface Seat {
  player: Player;
  file: UserFile;
  user: User;
  /** The other users on file. */
  others: User[];
  /** All that was printed on the way to the game menu. */
  welcome: string;
}

/** Reaches the game menu by whichever of logging in and registering works, so that a fault in one costs only itself. */
export async function sitDown(
  t: Scenario,
  title: string,
  users: User[] = aroundPlayer(),
  chance?: Chance,
): Promise<Seat> {
  const others = users.filter((user) => user !== PLAYER);
  const byLogin = (await t.once(wayIn, QUIETLY)) === 'login';
  const { player, file } = await openWith(t, title, byLogin ? users : others, chance);
  const { place, text } = await (byLogin ? logIn(player, PLAYER.email) : register(player, PLAYER));
  if (place !== 'game menu') lost(player);
  return { player, file, others, welcome: text, user: byLogin ? PLAYER : { ...PLAYER, bankRoll: NEWCOMER.bankRoll } };
}
