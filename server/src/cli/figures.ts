import { type Estimate, fixed, type Rate } from '../calibration/index.ts';

const LABEL_WIDTH = 18;

export function row(label: string, figure: string): string {
  return `  ${label.padEnd(LABEL_WIDTH)}: ${figure}`;
}

/** `25.0%  (1 of 4; 95% interval 4.6% to 69.9%)` */
export function describeRate({ value, interval, count, total }: Rate, meaning = ''): string {
  if (value === null || interval === null) return 'n/a';
  const share = `${count} of ${total} ${meaning}`.trim();
  return `${percent(value).padEnd(7)}(${share}; 95% interval ${percent(interval.low)} to ${percent(interval.high)})`;
}

export function describeScore({ value, interval }: Estimate): string {
  if (value === null || interval === null) return 'n/a';
  return `${score(value).padEnd(7)}(95% interval ${score(interval.low)} to ${score(interval.high)})`;
}

export function percent(value: number | null): string {
  return value === null ? 'n/a' : `${fixed(value * 100, 1)}%`;
}

export function score(value: number | null): string {
  return value === null ? 'n/a' : fixed(value, 4);
}
