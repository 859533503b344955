/** Makes a program from a lab's logic, right or with a known fault, in a random style. So nobody has to label it. */
import { A_WRONG_ANSWER, SOMETHING_ELSE } from '../../harness/wording/asker.ts';
import { number } from './bench.ts';
import { COMMON, LANGUAGES } from './labs.ts';

const isMessage = (fact) => fact.name && !fact.value && !fact.list;

/** Each takes a run's right facts, and the lab's other messages. */
const FAULTS = {
  none: (facts) => facts,
  logic: (facts) => facts,
  swapped: (facts, messages) => {
    const [one, other] = facts.filter(({ value }) => value);
    if (other)
      return facts.map((each) =>
        each === one ? { ...one, value: other.value } : each === other ? { ...other, value: one.value } : each,
      );
    return facts.map((each) =>
      isMessage(each) ? { name: messages[(messages.indexOf(each.name) + 1) % messages.length] } : each,
    );
  },
  missing: (facts) => facts.slice(1),
  missingElse: (facts, messages) =>
    messages.length > 1 && facts.at(-1).name !== messages.at(-1) ? [...facts, { name: messages.at(-1) }] : facts,
  nothing: (facts) => facts.map((each, at) => (at === 0 && each.value ? { ...each, value: 'None' } : each)),
  debugOnly: ([first, ...rest]) =>
    Number(first.value) ? [{ name: 'debug', value: first.value }, { ...first, value: '0' }, ...rest] : [first, ...rest],
  flat: (facts) => (facts[0].drawn ? [{ drawn: facts.map(({ drawn }) => drawn.trim()).join('') }] : facts),
};

export function referenceStyle(lab, language) {
  return { language, choice: () => 0, layout: 0, order: Object.keys(lab.inputs), fault: 'none', between: ' ' };
}

export function randomStyle(lab, course, luck) {
  const choices = new Map();
  const isOwn = luck.has(0.15);
  const names = Object.keys(lab.inputs);
  return {
    language: luck.has(0.07) ? luck.within(0, LANGUAGES.length - 1) : course,
    choice: (name) => choices.get(name) ?? choices.set(name, isOwn && luck.has(0.7) ? 2 : luck.within(0, 1)).get(name),
    layout: luck.within(0, 6),
    order: luck.has(0.25) ? luck.shuffled(names) : names,
    fault: luck.has(0.5) ? 'none' : luck.oneOf(['logic', 'logic', ...Object.keys(FAULTS).slice(1)]),
    between: luck.oneOf([' ', ', ', '\n', ' - ']),
    ...Object.fromEntries(
      [
        'banner',
        'pauseFirst',
        'pauseLater',
        'again',
        'echo',
        'bye',
        'joins',
        'reversesRows',
        'commas',
        'promptsAbove',
      ].map((name) => [name, luck.has(0.2)]),
    ),
    debugs: luck.has(0.08),
  };
}

export function linesOf(given) {
  return Object.values(given).flatMap((each) => (Array.isArray(each) ? [each.length, ...each] : each));
}

export function makeProgram(lab, style) {
  const word = (name) =>
    (lab.words[name] ?? COMMON[name] ?? [name, name, name])[style.language]
      .split('|')
      .at(lab.words[name] ? style.choice(name) : 0);
  for (const name of Object.keys(lab.words)) word(name);
  const messages = Object.keys(lab.words).filter((name) => /^(leap|common|under|normal|over|zero)$/.test(name));
  const factsFor = (given) => FAULTS[style.fault](lab.solve(given, style.fault === 'logic'), messages);
  /** What each line that it has printed is, for whoever answers questions. */
  const meanings = new Map();
  const lineOf = (fact) => {
    if (fact.drawn) return fact.drawn;
    if (isMessage(fact)) return [word(fact.name), `${word(fact.name)}.`, `>> ${word(fact.name)}!`][style.layout % 3];
    const shown =
      fact.list?.join(style.between) ??
      (style.commas && style.language > 0 ? fact.value.replace('.', ',') : fact.value);
    const label = word(fact.name);
    return [
      `${label}: ${shown}`,
      `${label}=${shown}`,
      `${label} ${word('is')} ${shown}.`,
      `${label.toUpperCase()} ..... ${shown}`,
      `${shown} (${label})`,
      `${label}:\n${shown}`,
      `| ${label} -> ${shown} |`,
    ][style.layout];
  };
  function* program(say) {
    const ask = (text) => say(style.promptsAbove ? `${text}\n` : `${text}: `);
    if (style.banner) say(`==========\n${word('banner')}\n==========\n`);
    if (style.pauseFirst) yield ask(word('pause'));
    const given = {};
    if (style.joins && style.order.length > 1) {
      const parts = (yield ask(style.order.map(word).join(` ${word('and')} `))).split(' ');
      for (const [at, name] of style.order.entries()) given[name] = number(parts[at]);
    } else
      for (const name of style.order) {
        if (name === 'scores') {
          const count = number(yield ask(word('count')));
          given.scores = style.joins ? (yield ask(word(name))).split(' ').map(number) : [];
          while (!style.joins && given.scores.length < count)
            given.scores.push(number(yield ask(`${word(name)} ${given.scores.length + 1}`)));
        } else given[name] = name === 'text' ? yield ask(word(name)) : number(yield ask(word(name)));
      }
    if (style.pauseLater) yield ask(`${word('pause')}...`);
    if (style.echo) say(`${word('echo')} ${Object.values(given).flat().join(', ')}\n`);
    if (style.debugs) say(`tmp ${String(Object.values(given)).length * 1000 + 7}\n`);
    const facts = factsFor(given);
    for (const fact of style.reversesRows && !facts[0]?.drawn ? facts.toReversed() : facts) {
      const [first, second] = lineOf(fact).split('\n');
      for (const line of [first, `${first} / ${second}`]) meanings.set(line, fact);
      say(`${lineOf(fact)}\n`);
    }
    if (style.again && (yield ask(word('again'))) !== 'n') yield* program(say);
    if (style.bye) say(`${word('bye')}\n`);
  }
  const isRight = (given) => JSON.stringify(factsFor(given)) === JSON.stringify(lab.solve(given, false));
  return { program, isRight, meanings, word, style };
}

/** What a person who knows both programs would answer. */
export function answerTruly({ text, choices }, student, reference, quantities) {
  if (text.startsWith('Are all')) {
    const all = [...choices, ...quantities.map(({ name }) => name), ...[...reference.meanings.keys()]];
    const isTrue = ([, own, suggested]) =>
      answerTruly(
        { text: own, choices: /\? → (yes|no)$/.test(`${own} → ${suggested}`) ? choices : all.slice(2) },
        student,
        reference,
        quantities,
      ) === suggested;
    return [...text.matchAll(/^(.*) → (.*)$/gm)].every(isTrue) ? 'yes' : 'no';
  }
  const order = /for the reference's (.*), in that order/.exec(text)?.[1];
  if (order)
    return String(order.match(/\p{L}+(?=:)/gu)) === String(student.style.order.map(reference.word)) ? 'yes' : 'no';
  // No lab lets a program leave an answer out, or give it in another form.
  if (choices.includes('no')) return 'no';
  const fact = student.meanings.get(/^The program printed "(.*)"\. /.exec(text)[1]);
  if (!fact || fact.name === 'debug') return SOMETHING_ELSE;
  if (fact.value === 'None') return A_WRONG_ANSWER;
  const own = reference.word(fact.name);
  if (isMessage(fact)) return /What is the|that line give/.test(text) ? SOMETHING_ELSE : own;
  return /Which answer|What is that/.test(text)
    ? SOMETHING_ELSE
    : quantities.find(({ label }) => label.text.includes(own)).name;
}
