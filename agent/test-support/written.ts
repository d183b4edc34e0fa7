// Numbers, durations and rates as people write them, each with the value that the writer means.
import { Decimal } from 'decimal.js';
import fc from 'fast-check';

const Exact = Decimal.clone({ precision: 60 });
const grouped = (whole, mark) => String(whole).replace(/\B(?=(\d{3})+$)/g, mark);

const STYLES = [
  (whole, part) => `${whole}.${part}`,
  (whole, part) => `${whole},${part}`,
  (whole, part) => `${grouped(whole, ',')}.${part}`,
  (whole, part) => `${grouped(whole, '.')},${part}`,
  (whole, part) => `${grouped(whole, ' ')}.${part}`,
  (whole, part) => new Exact(`${whole}.${part}`).toExponential(),
];
const whole = fc.oneof(fc.nat(9), fc.nat(2_000_000));
const count = fc.oneof(fc.integer({ min: 1, max: 30 }), fc.integer({ min: 1, max: 9000 }));

const writtenWhole = fc
  .tuple(count, fc.constantFrom('', ',', ' ', '_'))
  .map(([number, mark]) => ({ text: grouped(number, mark), value: new Exact(number) }));

export const writtenAmount = fc.oneof(
  writtenWhole,
  fc
    .tuple(whole, fc.stringMatching(/^\d{0,5}[1-9]$/), fc.constantFrom(...STYLES))
    .map(([units, part, style]) => ({
      text: style(units, part),
      value: new Exact(`${units}.${part}`),
    })),
);

const period = fc.constantFrom(['hour', 1], ['day', 24], ['week', 168], ['month', 720]);

export const writtenDuration = fc.oneof(
  fc.tuple(writtenWhole, period).map(([{ text, value }, [unit, hours]]) => ({
    text: `${text} ${unit}s`,
    hours: value.times(hours),
  })),
  fc
    .tuple(fc.integer({ min: 1, max: 9 }), count, fc.constantFrom(' and ', ', ', ' '))
    .map(([months, days, gap]) => ({
      text: `${months} months${gap}${days} days`,
      hours: months * 720 + days * 24,
    })),
);

export const writtenRate = fc
  .tuple(
    writtenAmount,
    fc.constantFrom(' EVR', ' evr', ''),
    fc.constantFrom(' per ', '/', ' a ', ' every '),
    fc.option(period),
  )
  .map(([{ text, value }, coin, per, every]) => ({
    text: every ? `${text}${coin}${per}${every[0]}` : `${text} EVR`,
    value,
    hours: every?.[1] ?? 1,
  }));
