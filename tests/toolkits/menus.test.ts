import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { GAME_MENU, MAIN_MENU } from '../../assignments/dice-game/menus.ts';
import { numbersIn } from '../../harness/matching/numbers.ts';
import { isPause, yesOrNo } from '../../harness/matching/prompts.ts';
import { diceNumbers, readRoll } from '../../harness/toolkits/dice/dice.ts';
import { keyForAction, readMenu } from '../../harness/toolkits/menus/menu.ts';

const keysOf = (screen, meanings) =>
  Object.keys(meanings)
    .map(
      (name) =>
        readMenu(screen, meanings)
          ?.fits[name]?.map(({ option }) => option.key)
          .join('=') ?? '-',
    )
    .join(' ');

describe('the main menu', () => {
  test.each([
    ['1. Log In\n2. Register\n3. Quit\n> ', '1 2 3'],
    ['1) Register\n2) Login\n0) Exit\nChoose (0-2): ', '2 1 0'],
    ['1 - Log in\n2 - Sign up\n3 - Quit\n', '1 2 3'],
    ['[1] Login  [2] Register  [3] Quit\n', '1 2 3'],
    ['| 1: Log In     |\n| 2: Register   |\n| 3: Quit       |\n+----+\nChoice: ', '1 2 3'],
    ['1.Login\n2.Register\n3.Quit', '1 2 3'],
    ['1.) Login\n2.) Register\n3.) Quit', '1 2 3'],
    ['1\tLogin\n2\tRegister\n3\tQuit\n', '1 2 3'],
    ['| 1 | Login |\n| 2 | Register |\n| 3 | Quit |\n', '1 2 3'],
    ['1 -> Login\n2 -> Register\n3 -> Quit\n', '1 2 3'],
    ['1 = login, 2 = register, 3 = quit: ', '1 2 3'],
    ['1️⃣ Log In\n2️⃣ Register\n3️⃣ Quit\n', '1 2 3'],
    ['1. 🔑 Log In\n2. 📝 Register\n3. 🚪 Quit\n', '1 2 3'],
    ['1. "Log In"\n2. "Register"\n3. "Quit"\n', '1 2 3'],
    ['Option 1: Log In\nOption 2: Register\nOption 3: Quit\nEnter 1, 2 or 3: ', '1 2 3'],
    ['a) Log In\nb) Register\nc) Quit\nPick a letter: ', 'a b c'],
    ['i. Log In\nii. Register\niii. Quit\n', 'i ii iii'],
    ['(L)og in, (R)egister or (Q)uit? ', 'L R Q'],
    ['[L]ogin\n[R]egister\nE[x]it\n', 'L R x'],
    ['L - Log In\nR - Register\nQ - Quit\n', 'L R Q'],
    ['Press 1 to log in\nPress 2 to register\nPress 3 to quit\n', '1 2 3'],
    ['Enter 1 for Login, 2 for Register or 3 for Quit: ', '1 2 3'],
    ['Type "login" to sign in, "new" to register, or "bye" to quit\n', 'login new bye'],
    ['To log in, press 1\nTo register, press 2\nTo quit, press 3\n', '1 2 3'],
    ['Log In ........ 1\nRegister ...... 2\nQuit .......... 3\n', '1 2 3'],
    ['Log In (L)\nRegister (R)\nQuit (Q)\n', 'L R Q'],
    ['login - sign in\nregister - make an account\nquit - leave\n', 'login register quit'],
    ['Commands: login | register | quit\n> ', 'login register quit'],
    ['Main Menu\n* Log In\n* Register\n* Quit\nYour choice: ', 'Log In Register Quit'],
    [
      'Rules:\n1. Register first\n2. Log in each time\n3. Quit while ahead\n\n1. Log In\n2. Register\n3. Quit\n',
      '1 2 3',
    ],
    ['1. Log In\n2. Register\n3. Rules\n4. Quit\n', '1 2 4'],
    ['1. Log In\n2. Register\n3. Quit\nEnter your email: ', '- - -'],
    ['1. View Bank Roll\n2. Place the bet\n3. Roll the dice\n4. Log out\n5. Quit\n', '- - -'],
    ['Please log in or register to play.\n', '- - -'],
  ])('%j', (screen, keys) => expect(keysOf(screen, MAIN_MENU)).toBe(keys));
});

describe('the game menu', () => {
  test.each([
    ['1. View Bank Roll\n2. Place the bet\n3. Roll the dice\n4. Back to Main Menu\n', '1 2 3 4'],
    [
      '1. Roll (bet: $45)\n2. Bet from your bankroll\n3. Check balance\n4. View rules\n5. Log out\n6. Exit\n',
      '3 2 1 5',
    ],
    ['The point was 4. Roll again soon!\n1. View Bank Roll\n2. Place bet\n3. Roll\n4. Back\n', '1 2 3 4'],
    ['Die 1: 5 | Die 2: 2 | Sum: 7\nYou win\n[A] View Bank Roll\n[B] Place Bet\n[C] Roll Dice\n[D] Back\n', 'A B C D'],
    ['1. View Bank Roll    3. Roll the dice\n2. Place the bet     4. Back to Main Menu\n', '1 2 3 4'],
    [
      'Game Menu\nView Bank Roll\nPlace the bet\nRoll the dice\nBack to Main Menu\n',
      'View Bank Roll Place the bet Roll the dice Back to Main Menu',
    ],
    ['~ The Dice Game: Main Menu ~\nlogin - Log In\nregister - Register\nquit - Quit\n', '- - - -'],
  ])('%j', (screen, keys) => expect(keysOf(screen, GAME_MENU)).toBe(keys));

  test('the line of dice above a menu is not part of it', () => {
    const menu = readMenu(
      'Die 1: 5, Die 2: two\n[A] View Bank Roll\n[B] Place Bet\n[C] Roll Dice\n[D] Back\n',
      GAME_MENU,
    );
    expect(menu.lines.join()).not.toContain('Die');
  });
});

test.each([
  ['Type R to roll again: ', 'R'],
  ["Enter 'r' to roll", 'r'],
  ['1. Roll again\n2. Rules\n', '1'],
  ['You need 8 to win.\nPress 1 to roll again', '1'],
  ['You rolled a 6. Roll again by typing roll: ', 'roll'],
  ['(R)oll or (S)top? ', 'R'],
  ['[1] Roll again  [2] Rules', '1'],
  ['The point is 6. Roll again!', '-'],
  ['Roll a 6 to win again.', '-'],
])('the key to roll in %j', (screen, key) => expect(keyForAction(screen, /roll|again/i) ?? '-').toBe(key));

test.each([
  ['Press Enter to continue...', true],
  ['[ENTER] to roll', true],
  ['Hit any key', true],
  ['The point is 8, press enter to roll again', true],
  ['Type your name and press Enter', false],
  ['Enter your email (or press Enter to go back):', false],
  ['Enter an amount to bet:', false],
])('%j is a pause: %s', (line, expected) => expect(isPause(line)).toBe(expected));

test('a yes-or-no question is answered in its own words', () => {
  expect(yesOrNo('Sure? (Y/N)')).toEqual({ yes: 'Y', no: 'N' });
  expect(yesOrNo('Again? yes or no')).toEqual({ yes: 'yes', no: 'no' });
  expect(yesOrNo('Any name?')).toBeUndefined();
});

test('numbers are read as people write them', () => {
  expect(numbersIn('$1,045.00, -20 and 3,4')).toEqual([1045, 20, 3, 4]);
  expect(diceNumbers('Die 1: 5, Die #2: four ⚅ for $10')).toEqual([5, 4, 6]);
});

test('a drawing of dice is read by its pips', () => {
  const drawing = '| o   | | o o |\n|  o  | |     |\n|   o | | o o |\nTotal 7';
  expect(readRoll([3, 4], drawing, 2)).toMatchObject({ showsFaces: true, showsTotal: true });
  expect(readRoll([3, 5], drawing, 2)).toMatchObject({ showsFaces: false, showsTotal: false, hasDrawing: true });
});

test('any screen gives a menu whose keys are on it, or none', () => {
  const noise = fc.oneof(
    fc.constantFrom('1', '2.', '[3]', ') ', '\n', ' - ', 'Log In', 'Register', 'Quit', ' to ', '"'),
    fc.string({ unit: 'binary', maxLength: 4 }),
  );
  const text = fc.array(noise, { maxLength: 3 }).map((pieces) => pieces.join(''));
  const option = (label) =>
    fc
      .tuple(fc.constantFrom(...'123456789ABCXYZ'), fc.constantFrom('. ', ') ', ' - ', ': '), text)
      .map(([key, gap, tail]) => `${key}${gap}${label} ${tail}\n`);
  const screens = fc
    .tuple(text, fc.constant('\n'), option('Log In'), option('Register'), option('Quit'), text)
    .map((parts) => parts.join(''));
  let menus = 0;
  fc.assert(
    fc.property(screens, (screen) => {
      const options = readMenu(screen, MAIN_MENU)?.all ?? [];
      if (options.length > 0) menus++;
      return options.every(({ key }) => screen.includes(key));
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(menus).toBeGreaterThan(500);
});

test('options are found in any order and under any numbering', () => {
  const styles = fc.constantFrom('#. ', '#) ', '# - ', '[#] ', '#: ', '(#) ');
  const order = fc.shuffledSubarray(['Log In', 'Register', 'Quit'], { minLength: 3 });
  fc.assert(
    fc.property(
      styles,
      order,
      fc.constantFrom('123', 'ABC', 'abc', '012', '120'),
      fc.constantFrom('\n', '   '),
      (style, labels, keys, gap) => {
        const screen = `Welcome!\n${labels.map((label, at) => style.replace('#', keys[at]) + label).join(gap)}\nChoice: `;
        expect(keysOf(screen, MAIN_MENU)).toBe(
          ['Log In', 'Register', 'Quit'].map((label) => keys[labels.indexOf(label)]).join(' '),
        );
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});
