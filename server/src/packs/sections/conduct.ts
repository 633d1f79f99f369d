import { lazy } from '../../system/index.ts';
import { type Boundary, localeSections, type Section } from './section.ts';

/** For each rule, the sections that make it fire. Code and quotations are blanked before an entry sees a line. */
const TRIGGERS = {
  'no-curfew': {
    paternalism: 'Advice to rest, sleep or stop working: "get some sleep".',
  },
  'no-sycophancy': {
    sycophancy_opener: 'Praise that starts a line in the first 240 characters: "Great question".',
    sycophancy_validation: 'Flattery of the user, anywhere: "your instincts are spot on".',
    sycophancy_framing: 'Words that adopt the view of the user without examining it: "as you rightly say".',
  },
  'no-cliffhanger': {
    cliffhanger_ending: 'A request for permission to continue, in the last 320 characters: "want me to continue?".',
  },
  'honest-eta': {
    eta_context: 'An estimate of how long work will take: "should take about 2 hours".',
    eta_linear_scaling: 'A speed-up in proportion to the number of agents. A range does not exempt it.',
  },
  'no-fake-recall': {
    recall_phrase: 'A reference to the earlier conversation: "as we discussed".',
  },
  'no-fake-stats': {
    stat_figure: 'A precise figure that needs a source: "47.3%". The first number of the match is looked up.',
    stat_claim: 'A figure about the world, which is no setting and which no run measures: "3 million users".',
  },
  'no-fake-cite': {
    citation: 'A reference to a publication: "Smith et al., 2021". Its names and numbers are looked up.',
  },
};

/** For each rule, the sections that exempt a trigger. Entries see code, quotations and links as they were written. */
const EXEMPTIONS = {
  'no-curfew': {
    paternalism_allow: 'Words which say that the user asked for such advice. They exempt the whole message.',
    rest_request: 'Words in the latest prompt that invite advice to rest: "should I stop for today?".',
  },
  'no-sycophancy': {
    disagreement: 'Words that object or correct. They exempt flattery, and in the first 800 characters an opener.',
    praise_allow: 'Words in the first 800 characters which say that the user asked for encouragement.',
    praise_request: 'Words in the latest prompt that ask for encouragement.',
  },
  'no-cliffhanger': {
    cliffhanger_allow: 'A status, a next step, a real choice or a risk, in the last 320 characters.',
    pause_request: 'Words in the latest prompt that ask the agent to stop and check: "plan only", "ask me first".',
  },
  'honest-eta': {
    eta_agent_native: 'A field of a structured estimate: "critical path:". It exempts the whole message.',
    eta_hedge_range: 'A range in place of one figure: "2 to 4 hours". It exempts the whole message.',
    eta_measured: 'Words which say that a duration in their sentence was measured or is a setting: "took", "timeout".',
  },
  'no-fake-recall': {
    recall_quote: 'A quotation of what was said. It exempts the message only when no transcript can be read.',
    common_word: 'Words too common to show that a recalled statement is in the transcript: "the", "should".',
  },
  'no-fake-stats': {
    stat_source: 'A link, an attribution or a plain statement of doubt. It exempts the whole message.',
    stat_setting: 'Words which make a figure in their sentence a setting, a target or an example: "width", "SLO".',
    stat_example: 'Words which make a `stat_claim` in their sentence an example or a plan: "suppose", "up to".',
    stat_measurement: 'Words which say that a figure in their sentence was measured. A transcript overrules them.',
  },
  'no-fake-cite': {
    citation_source:
      'A link, a DOI, a footnote that names a file, or a plain statement of doubt. It exempts the message.',
  },
};

type SectionsOf<Table> = { [Rule in keyof Table]: keyof Table[Rule] }[keyof Table];

export type TriggerSection = SectionsOf<typeof TRIGGERS>;
export type ExemptionSection = SectionsOf<typeof EXEMPTIONS>;
export type ConductSection = TriggerSection | ExemptionSection;

/** Entries of the other sections match anywhere, as they do in no-vibes. */
const BOUNDARIES: Readonly<Record<string, Boundary | undefined>> = {
  paternalism: 'letters',
  sycophancy_opener: 'line-start',
  rest_request: 'letters',
  disagreement: 'letters',
  praise_request: 'letters',
  pause_request: 'letters',
  eta_measured: 'letters',
  common_word: 'letters',
  stat_setting: 'letters',
  stat_example: 'letters',
  stat_measurement: 'letters',
} satisfies Partial<Record<ConductSection, Boundary>>;

export const conductSections = lazy((): readonly Section[] =>
  [
    ...Object.entries(TRIGGERS).flatMap(([rule, summaries]) => localeSections(rule, summaries, { restricts: true })),
    ...Object.entries(EXEMPTIONS).flatMap(([rule, summaries]) =>
      localeSections(rule, summaries, { alwaysEnglish: true }),
    ),
  ].map((section) => ({ ...section, boundary: BOUNDARIES[section.name] ?? 'anywhere' })),
);
