/**
 * Labs to make programs from. A run's answer is a list of facts: a value under a name, a message, or a drawn row.
 * Each text is in English, Spanish and German: first the reference's words, then others that a student might choose.
 */
const value = (name, shown) => ({ name, value: String(shown) });
const message = (name) => ({ name });
const money = (name, amount) => value(name, amount.toFixed(2));
const range = (count) => Array.from({ length: count }, (_, at) => at + 1);
const sum = (all) => all.reduce((a, b) => a + b, 0);
const WORDS = ['garden', 'level', 'window', 'pencil', 'orange', 'basket', 'river', 'yellow', 'planet', 'market'];

export const LANGUAGES = ['en', 'es', 'de'];

export const LABS = [
  {
    name: 'temperature',
    inputs: { celsius: (luck) => 5 * luck.within(-12, 30) },
    solve: ({ celsius }, fault) =>
      [value('fahrenheit', fault ? Math.abs(celsius) * 1.8 + 32 : (celsius * 9) / 5 + 32)].map((each) =>
        value(each.name, Math.round(Number(each.value))),
      ),
    words: {
      celsius: ['Celsius|Degrees C|Temperature', 'Celsius|Grados|Temperatura', 'Celsius|Grad|Temperatur'],
      fahrenheit: ['Fahrenheit|F|Converted', 'Fahrenheit|F|Convertido', 'Fahrenheit|F|Umgerechnet'],
    },
  },
  {
    name: 'bill',
    inputs: { price: (luck) => 4 * luck.within(3, 400), percent: (luck) => luck.within(5, 25) },
    solve: ({ price, percent }, fault) => {
      const tip = (price * percent) / 100;
      return [money('tip', fault ? Math.floor(tip) : tip), money('total', price + tip)];
    },
    words: {
      price: ['Price|Price of the meal|Bill', 'Precio|Precio de la comida|Cuenta', 'Preis|Preis des Essens|Rechnung'],
      percent: ['Percent|Percent to add|Rate', 'Porcentaje|Porcentaje extra|Tasa', 'Prozent|Prozentsatz|Anteil'],
      tip: ['Tip|Tip amount|Gratuity', 'Propina|Propina sugerida|Extra', 'Trinkgeld|Trinkgeld dazu|Aufschlag'],
      total: ['Total|Grand total|To pay', 'Total|Importe total|A pagar', 'Gesamt|Gesamtbetrag|Zu zahlen'],
    },
  },
  {
    name: 'scores',
    inputs: { scores: (luck) => range(luck.within(2, 6)).map(() => luck.within(-20, 99)) },
    solve: ({ scores }, fault) => [
      value('lowest', Math.min(...scores, ...(fault ? [0] : []))),
      value('highest', Math.max(...scores)),
      money('average', sum(scores) / scores.length),
    ],
    words: {
      count: ['How many|Count|Size', 'Cantidad|Cuántos|Tamaño', 'Anzahl|Wie viele|Menge'],
      scores: ['Score|Next score|Points', 'Nota|Otra nota|Puntos', 'Punkte|Nächste Punkte|Wert'],
      lowest: ['Lowest|Min|Worst', 'Mínimo|Nota mínima|Peor', 'Minimum|Min|Schlechteste'],
      highest: ['Highest|Max|Best', 'Máximo|Nota máxima|Mejor', 'Maximum|Max|Beste'],
      average: ['Average|Mean|Typical', 'Promedio|Promedio final|Media', 'Durchschnitt|Durchschnittswert|Mittel'],
    },
  },
  {
    name: 'leap',
    inputs: { year: (luck) => luck.oneOf([100, 100, 4, 1, 400]) * luck.within(3, 25) + luck.oneOf([1600, 2000]) },
    solve: ({ year }, fault) => [
      message(year % 4 === 0 && (year % 100 || (year % 400 === 0 && !fault)) ? 'leap' : 'common'),
    ],
    words: {
      year: ['Year|Which year|Date', 'Año|Qué año|Fecha', 'Jahr|Welches Jahr|Datum'],
      leap: [
        'It is a leap year|Yes, leap year|366 days',
        'Es bisiesto|Sí, año bisiesto|Año largo',
        'Es ist ein Schaltjahr|Ja, Schaltjahr|Langes Jahr',
      ],
      common: [
        'It is not a leap year|No, not a leap year|Common year',
        'No es bisiesto|No, año no bisiesto|Año común',
        'Es ist kein Schaltjahr|Nein, kein Schaltjahr|Normales Jahr',
      ],
    },
  },
  {
    name: 'weight',
    inputs: { kilos: (luck) => luck.within(42, 110), centimetres: (luck) => luck.within(150, 199) },
    solve: ({ kilos, centimetres }, fault) => {
      const index = kilos / (centimetres / 100) ** 2;
      return [money('index', index), message(index < 18.5 ? 'under' : index < (fault ? 29 : 25) ? 'normal' : 'over')];
    },
    words: {
      kilos: ['Weight|Weight in kg|Mass', 'Peso|Peso en kg|Masa', 'Gewicht|Gewicht in kg|Masse'],
      centimetres: ['Height|Height in cm|Length', 'Altura|Altura en cm|Talla', 'Größe|Größe in cm|Länge'],
      index: ['BMI|Your BMI|Index', 'IMC|Tu IMC|Índice', 'BMI|Dein BMI|Index'],
      under: [
        'Underweight|You are underweight|Too light',
        'Delgado|Estás delgado|Muy ligero',
        'Untergewicht|Du hast Untergewicht|Zu leicht',
      ],
      normal: [
        'Normal|You are in the normal range|Just right',
        'Normal|Estás normal|Muy bien',
        'Normalgewicht|Du hast Normalgewicht|Genau richtig',
      ],
      over: [
        'Overweight|You are overweight|Too heavy',
        'Sobrepeso|Tienes sobrepeso|Muy pesado',
        'Übergewicht|Du hast Übergewicht|Zu schwer',
      ],
    },
  },
  {
    name: 'division',
    inputs: { top: (luck) => luck.within(20, 500), bottom: (luck) => (luck.has(0.3) ? 0 : luck.within(3, 19)) },
    solve: ({ top, bottom }, fault) =>
      bottom === 0
        ? [message('zero')]
        : [value('quotient', Math[fault ? 'round' : 'floor'](top / bottom)), value('remainder', top % bottom)],
    words: {
      top: ['Dividend|The dividend|Top', 'Dividendo|El dividendo|Arriba', 'Dividend|Der Dividend|Oben'],
      bottom: ['Divisor|The divisor|Bottom', 'Divisor|El divisor|Abajo', 'Divisor|Der Divisor|Unten'],
      quotient: ['Quotient|Whole quotient|Goes', 'Cociente|Cociente entero|Cabe', 'Quotient|Ganzer Quotient|Passt'],
      remainder: ['Remainder|Mod|Left', 'Resto|Resto final|Sobra', 'Rest|Restwert|Übrig'],
      zero: [
        'Cannot divide by zero|You cannot divide by zero|Impossible',
        'No se divide por cero|Error, no se divide por cero|Imposible',
        'Nicht durch Null teilen|Bitte nicht durch Null teilen|Unmöglich',
      ],
    },
  },
  {
    name: 'divisors',
    inputs: { whole: (luck) => luck.within(4, 90) },
    solve: ({ whole }, fault) => [
      {
        name: 'divisors',
        list: range(whole).filter(
          (each) => whole % each === 0 && !(fault && each * each === whole) && !(fault && each === 3),
        ),
      },
    ],
    words: {
      whole: ['Number|Which number|N', 'Número|Qué número|N', 'Zahl|Welche Zahl|N'],
      divisors: ['Divisors|All divisors|Factors', 'Divisores|Sus divisores|Factores', 'Teiler|Alle Teiler|Faktoren'],
    },
  },
  {
    name: 'reverse',
    inputs: {
      text: (luck) =>
        range(luck.within(1, 3))
          .map(() => luck.oneOf(WORDS))
          .join(' '),
    },
    solve: ({ text }, fault) => [
      value('reversed', (fault ? text.split(' ') : [text]).map((each) => [...each].reverse().join('')).join(' ')),
    ],
    words: {
      text: ['Text|Some text|Say something', 'Texto|Un texto|Escribe algo', 'Text|Ein Text|Schreib etwas'],
      reversed: [
        'Reversed|Reversed text|Backwards',
        'Invertido|Texto invertido|Al revés',
        'Rückwärts|Text rückwärts|Umgedreht',
      ],
    },
  },
  {
    name: 'stairs',
    inputs: { rows: (luck) => luck.within(2, 9) },
    solve: ({ rows }, fault) =>
      range(fault ? Math.min(rows, 5) : rows).map((row) => ({ drawn: ' '.repeat(rows - row) + '*'.repeat(row) })),
    words: { rows: ['Rows|How many rows|Size', 'Filas|Cuántas filas|Tamaño', 'Zeilen|Wie viele Zeilen|Größe'] },
  },
];

export const COMMON = {
  banner: [
    'Welcome to my program, lab 3',
    'Bienvenido a mi programa, práctica 3',
    'Willkommen zu meinem Programm, Blatt 3',
  ],
  pause: ['Press Enter to go on', 'Pulsa Intro para seguir', 'Weiter mit der Eingabetaste'],
  again: ['Again? (y/n)', '¿Otra vez? (s/n)', 'Noch einmal? (j/n)'],
  echo: ['You typed', 'Has escrito', 'Eingegeben'],
  bye: ['Goodbye!', '¡Adiós!', 'Tschüss!'],
  and: ['and', 'y', 'und'],
  is: ['is', 'es', 'ist'],
};
