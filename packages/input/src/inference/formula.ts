/** A length or a bound that follows from earlier numbers, such as n - 1 or n * m. */
export interface Formula {
  form: keyof typeof FORMS;
  names: string[];
  plus: number;
}

interface Form {
  value(x: number, y: number): number;
  source(x: string, y: string): string;
}

const FORMS = {
  same: { value: (x) => x, source: (x) => x },
  negative: { value: (x) => -x, source: (x) => `-${x}` },
  double: { value: (x) => 2 * x, source: (x) => `2 * ${x}` },
  pairs: { value: (x) => (x * (x - 1)) / 2, source: (x) => `(${x} * (${x} - 1)) / 2` },
  orderedPairs: { value: (x) => x * (x - 1), source: (x) => `${x} * (${x} - 1)` },
  square: { value: (x) => x * x, source: (x) => `${x} * ${x}` },
  power: { value: (x) => 2 ** x, source: (x) => `2 ** ${x}` },
  sum: { value: (x, y) => x + y, source: (x, y) => `${x} + ${y}` },
  product: { value: (x, y) => x * y, source: (x, y) => `${x} * ${y}` },
} satisfies Record<string, Form>;

export function formula(name: string, plus = 0, form: Formula['form'] = 'same'): Formula {
  return { form, names: [name], plus };
}

export function evaluate({ form, names: [x, y], plus }: Formula, numberOf: (name: string) => unknown): number {
  return (FORMS[form] as Form).value(Number(numberOf(x)), y === undefined ? 0 : Number(numberOf(y))) + plus;
}

export function formulaSource({ form, names, plus }: Formula, labelOf: (name: string) => string): string {
  const [x, y] = names.map(labelOf);
  const rest = plus === 0 ? '' : plus > 0 ? ` + ${plus}` : ` - ${-plus}`;
  return (FORMS[form] as Form).source(x, y) + rest;
}

/** Whether it is one number as it stands. */
export function isPlain({ form, plus }: Formula): boolean {
  return form === 'same' && plus === 0;
}
