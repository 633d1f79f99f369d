import type { Estimate, Rate } from '../../../server/src/lsp/protocol.ts';
import { html, type Html } from './html.ts';

interface RateRow {
  readonly name: string;
  readonly meaning: string;
  readonly rate: Estimate | Rate;
  /** A figure to compare with, drawn as a tick. */
  readonly baseline?: Estimate;
}

/** Rates on one scale from 0 to 100%, each a dot on the bar of its interval. */
export function rateTable(rows: readonly RateRow[]): Html {
  return html`<table class="rates">
    <thead>
      <tr>
        <th></th>
        <th class="number">Rate</th>
        <th>
          <div class="scale"><span>0</span><span>50%</span><span>100%</span></div>
        </th>
        <th class="number">95% interval</th>
        <th class="number">Count</th>
      </tr>
    </thead>
    <tbody>
      ${rows.map(rateRow)}
    </tbody>
  </table>`;
}

export function percent(fraction: number | null): string {
  return fraction === null ? 'n/a' : `${(100 * fraction).toFixed(1)}%`;
}

function rateRow({ name, meaning, rate, baseline }: RateRow): Html {
  const { value, interval } = rate;
  return html`<tr>
    <th scope="row">${name}<small>${meaning}</small></th>
    <td class="number figure">${percent(value)}</td>
    <td class="plot">${value === null ? html`<small>Nothing was measured</small>` : plot(rate, baseline)}</td>
    <td class="number">${interval !== null && `${percent(interval.low)} – ${percent(interval.high)}`}</td>
    <td class="number">${'count' in rate && `${rate.count} of ${rate.total}`}</td>
  </tr>`;
}

function plot({ value, interval }: Estimate, baseline: Estimate | undefined): Html {
  const across = (style: string, from: number, to: number) =>
    html`<line class="${style}" x1="${percent(from)}" x2="${percent(to)}" y1="10" y2="10" />`;
  const tick = (at: number) => html`<line class="baseline" x1="${percent(at)}" x2="${percent(at)}" y1="0" y2="20" />`;
  return html`<svg aria-hidden="true">
    ${across('track', 0, 1)} ${interval !== null && across('interval', interval.low, interval.high)}
    ${typeof baseline?.value === 'number' && tick(baseline.value)}
    <circle cx="${percent(value)}" cy="10" r="5" />
  </svg>`;
}
